package main

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

// These tests hold the decisions, and listen nowhere.
func TestListeningBeyondLoopbackTakesAFlag(t *testing.T) {
	const refused = "refused"
	for value, want := range map[string][2]string{ // without --public, and with it
		":80":           {"127.0.0.1", ""},
		"127.0.0.2:80":  {"127.0.0.2", "127.0.0.2"},
		"[::1]:80":      {"::1", "::1"},
		"LocalHost:80":  {"LocalHost", "LocalHost"},
		"0.0.0.0:80":    {refused, "0.0.0.0"},
		"[::]:80":       {refused, "::"},
		"192.0.2.1:80":  {refused, "192.0.2.1"},
		"127.0.0.1.x:0": {refused, "127.0.0.1.x"},
	} {
		for i, public := range []bool{false, true} {
			got, _, err := (&serveCommand{Public: public}).address("--http", value)
			if err != nil && strings.Contains(err.Error(), "--public") {
				got = refused
			}
			if got != want[i] {
				t.Errorf("%s with public %v: got %q, %v", value, public, got, err)
			}
		}
	}
}

func TestTheAudiencesAddress(t *testing.T) {
	for _, bad := range []serveCommand{{URL: "https://lab.test"}, {Public: true, URL: "lab.test"}, {Public: true, URL: "https://lab.test/?a"}} {
		if site, err := bad.givenURL(); err == nil {
			t.Errorf("%+v gave %v", bad, site)
		}
	}
	var own []net.Addr
	for _, ip := range []string{"127.0.0.1", "fd00::1", "192.168.1.20", "10.0.0.1"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
	}
	everywhere := &net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}
	given, _ := (&serveCommand{Public: true, URL: "https://lab.test/mq"}).givenURL()
	got := fmt.Sprint(given, networkURL("", everywhere, own), networkURL("", everywhere, own[:2]),
		networkURL("lab.test", &net.TCPAddr{IP: net.ParseIP("192.0.2.1"), Port: 80}, own))
	if want := "https://lab.test/mq/ http://192.168.1.20:8080/ <nil> http://lab.test:80/"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
