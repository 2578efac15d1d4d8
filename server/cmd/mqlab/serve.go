package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/pkg/browser"

	"github.com/mqlab/mqlab/server"
)

type serveCommand struct {
	File    string `arg:"" optional:"" help:"Open the sandbox on this scenario."`
	HTTP    string `name:"http" default:"127.0.0.1:8080" help:"The address to listen on; port 0 takes a free one."`
	Lessons string `placeholder:"DIR" help:"Add the lessons of this folder to the course."`
	NoOpen  bool   `help:"Do not open a browser."`
}

func (c *serveCommand) Run(stdout io.Writer, log *slog.Logger) error {
	host, port, err := net.SplitHostPort(c.HTTP)
	if err != nil {
		return fmt.Errorf("--http takes a host and a port, such as 127.0.0.1:8080, not %q", c.HTTP)
	}
	if host == "" {
		host = "127.0.0.1" // listening beyond loopback is never implied
	}
	_, source, err := openScene(c.File)
	if err != nil {
		return err
	}
	lessons, err := loadCourse(c.Lessons)
	if err != nil {
		return err
	}
	playground, err := server.New(server.Options{Scenario: source, Course: lessons, HostName: host, Log: log})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := listen(ctx, host, port)
	if err != nil {
		return err
	}
	url := pageURL(host, listener.Addr().(*net.TCPAddr))
	_, _ = fmt.Fprintf(stdout, "mqlab is at %s (Ctrl+C stops it)\n", url)
	if !c.NoOpen {
		// Some openers wait for the browser to close. If there is none, the printed URL serves.
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(url) }()
	}
	return playground.Serve(ctx, listener)
}

func listen(ctx context.Context, host, port string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("port %s is already in use, perhaps by another mqlab; stop that, or take a free port with --http %s",
			port, net.JoinHostPort(host, "0"))
	}
	return listener, err
}

func pageURL(host string, bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/"
}
