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
	"sync"
	"syscall"

	"github.com/pkg/browser"

	"github.com/mqlab/mqlab/server"
	"github.com/mqlab/mqlab/server/internal/course"
)

type serveCommand struct {
	File    string `arg:"" optional:"" help:"Open the sandbox on this scenario, or on the scenarios of this folder."`
	HTTP    string `name:"http" default:":8080" help:"The address to listen on. No host means 127.0.0.1, or with --public every interface; port 0 takes a free one."`
	Public  bool   `help:"Let other machines connect. There is no login and no TLS."`
	URL     string `name:"url" help:"With --public, the address that an audience's link begins with. The default is this machine's on the local network."`
	Data    string `placeholder:"DIR" help:"Keep rooms in this folder, so that they outlive the server."`
	Memory  int64  `default:"640" placeholder:"MIB" help:"The MiB of memory that sandboxes, lessons and shared rooms have between them. The default is 640."`
	Lessons string `placeholder:"DIR" help:"Add the lessons of this folder to the course."`
	NoOpen  bool   `help:"Do not open a browser."`
	liveFlags
}

func (c *serveCommand) Run(stdout io.Writer, log *slog.Logger) error {
	host, port, err := c.address("--http", c.HTTP)
	if err != nil {
		return err
	}
	options := server.Options{HostName: host, Public: c.Public, Log: log}
	if options.URL, err = c.givenURL(); err != nil {
		return err
	}
	if options.Memory, err = c.limitMemory(); err != nil {
		return err
	}
	if options.Scenes, err = readScenes(c.File); err != nil {
		return err
	}
	options.Course = sync.OnceValues(func() (course.Course, error) { return loadCourse(c.Lessons) })
	if c.Lessons != "" { // a user's lessons may be wrong, which is better said now than at the first visit
		if _, err := options.Course(); err != nil {
			return err
		}
	}
	if c.Data != "" {
		if options.Data, err = server.OpenData(c.Data); err != nil {
			return err
		}
		defer options.Data.Close()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := listen(ctx, host, port)
	if err != nil {
		return err
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)
	if options.URL == nil && !bound.IP.IsLoopback() {
		own, _ := net.InterfaceAddrs() // without them, a link takes the address of each request
		options.URL = networkURL(host, bound, own)
	}
	live, err := c.openLive(ctx, log)
	if err != nil {
		return err
	}
	defer live.close(log)
	options.Permanent, options.Routes = live.Permanent, live.Routes()
	c.announce(stdout, pageURL(host, bound), options)
	live.announce(stdout, pageURL(host, bound), c.Public)
	return live.serveBeside(ctx, func(ctx context.Context) error {
		site, err := server.New(options)
		if err != nil {
			return err
		}
		return site.Serve(ctx, listener)
	})
}

func (c *serveCommand) announce(stdout io.Writer, home string, options server.Options) {
	_, _ = fmt.Fprintf(stdout, "mqlab is at %s (Ctrl+C stops it)\n", home)
	if options.URL != nil {
		_, _ = fmt.Fprintf(stdout, "Others reach it at %s\n", options.URL)
	}
	if c.NoOpen {
		return
	}
	if c.File != "" {
		home += "sandbox/"
	}
	// Some openers wait for the browser to close. If there is none, the printed URL serves.
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	go func() { _ = browser.OpenURL(home) }()
}

func listen(ctx context.Context, host, port string) (net.Listener, error) {
	listener, err := listenIfFree(ctx, new(net.ListenConfig), host, port)
	if errors.Is(err, errPortTaken) {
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
