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
	// Worker is for make worker alone. Scenario may then be a folder.
	Worker bool `hidden:""`
}

func (c *exportCommand) Run(stdout io.Writer) error {
	site, err := c.site(context.Background())
	if err != nil {
		return err
	}
	if err := site.Write(c.Dir); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "Wrote %d files to %s. Put them on any static file host.\n", len(site), c.Dir)
	return err
}

func (c *exportCommand) site(ctx context.Context) (server.Site, error) {
	lessons, err := loadCourse(c.Lessons)
	if err != nil {
		return nil, err
	}
	if c.Worker {
		scenes, err := readScenes(c.Scenario)
		if err != nil {
			return nil, err
		}
		return server.NewWorkerSite(ctx, scenes, lessons)
	}
	room, source, err := openScene(c.Scenario)
	if err != nil {
		return nil, err
	}
	return server.NewSite(ctx, room, source, lessons)
}
