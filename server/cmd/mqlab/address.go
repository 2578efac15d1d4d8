package main

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/web/pages"
)

// address reads a flag's host and port. Listening beyond loopback is never implied.
func (c *serveCommand) address(flag, value string) (host, port string, err error) {
	host, port, err = net.SplitHostPort(value)
	switch {
	case err != nil:
		return "", "", fmt.Errorf("%s takes a host and a port, such as 127.0.0.1:8080, not %q", flag, value)
	case c.Public:
	case host == "":
		host = "127.0.0.1"
	case !pages.IsLoopback(host):
		return "", "", fmt.Errorf("%s %s would let other machines connect, with no login and no TLS; add --public if you mean that", flag, value)
	}
	return host, port, nil
}

// givenURL is --url, or nil.
func (c *serveCommand) givenURL() (*url.URL, error) {
	if c.URL == "" {
		return nil, nil
	}
	if !c.Public {
		return nil, errors.New("--url is for a server that others reach; add --public if you mean that")
	}
	site, err := url.Parse(strings.TrimSuffix(c.URL, "/") + "/")
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Hostname() == "" || site.RawQuery+site.Fragment != "" {
		return nil, fmt.Errorf("--url takes an address such as https://lab.example.com/, not %q", c.URL)
	}
	return site, nil
}

// networkURL guesses how others reach a listener: if it is on every interface, by the first private IPv4 address, if any.
func networkURL(host string, bound *net.TCPAddr, own []net.Addr) *url.URL {
	if !bound.IP.IsUnspecified() {
		return &url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(bound.Port)), Path: "/"}
	}
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
			return networkURL(network.IP.String(), &net.TCPAddr{IP: network.IP, Port: bound.Port}, nil)
		}
	}
	return nil
}
