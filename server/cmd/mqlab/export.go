package main

import (
	"context"
	"fmt"
	"io"

	"github.com/mqlab/mqlab/server"
)

type exportCommand struct {
	Dir      string `arg:"" help:"The folder to write; it is made if need be."`
	Scenario string `placeholder:"FILE" help:"Open the sandbox on this scenario."`
	Lessons  string `placeholder:"DIR" help:"Add the lessons of this folder to the course."`
}

func (c *exportCommand) Run(stdout io.Writer) error {
	room, source, err := openScene(c.Scenario)
	if err != nil {
		return err
	}
	lessons, err := loadCourse(c.Lessons)
	if err != nil {
		return err
	}
	site, err := server.NewSite(context.Background(), room, source, lessons)
	if err != nil {
		return err
	}
	if err := site.Write(c.Dir); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "Wrote %d files to %s. Put them on any static file host.\n", len(site), c.Dir)
	return err
}
