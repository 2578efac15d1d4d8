package main

import (
	"fmt"
	"io"
	"os"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web"
)

// openScene opens a room on a scenario file, or on the default scene if path is empty.
func openScene(path string) (room *web.Room, source []byte, err error) {
	if path != "" {
		if source, err = readSource(path); err != nil {
			return nil, nil, err
		}
	}
	if room, err = web.NewRoom(source); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return room, source, nil
}

func readScenario(path string) (*scenario.Scenario, error) {
	s, _, err := readScene(path)
	return s, err
}

func readScene(path string) (s *scenario.Scenario, source []byte, err error) {
	if source, err = readSource(path); err != nil {
		return nil, nil, err
	}
	if s, err = scenario.Parse(source); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, source, nil
}

func readSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// One byte past the limit is enough for the engine to refuse the file.
	return io.ReadAll(io.LimitReader(file, limit.ScenarioBytes+1))
}
