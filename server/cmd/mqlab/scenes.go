package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server"
	"github.com/mqlab/mqlab/web/room"
	"github.com/mqlab/mqlab/web/sandbox"
)

// openScene opens a room on a scenario file, or on the default scene if path is empty.
func openScene(path string) (room *room.Room, source []byte, err error) {
	if path != "" {
		if source, err = readSource(path); err != nil {
			return nil, nil, err
		}
	}
	if room, err = sandbox.Open(source); err != nil {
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

var sceneExtensions = []string{".yaml", ".yml", ".json"}

// readScenes reads a scenario, or those of a folder by name. All are checked now, and not in front of an audience.
func readScenes(path string) (scenes []sandbox.Scene, err error) {
	files, err := sceneFiles(path)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		s, source, err := readScene(file)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		scenes = append(scenes, sandbox.Scene{Title: cmp.Or(s.Title, name), Source: source})
	}
	return scenes, nil
}

func sceneFiles(path string) (files []string, err error) {
	if path == "" {
		return nil, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && slices.Contains(sceneExtensions, strings.ToLower(filepath.Ext(name))) {
			files = append(files, filepath.Join(path, name))
		}
	}
	if len(files) == 0 || len(files) > server.MaxScenes {
		return nil, fmt.Errorf("%s holds %d scenarios (%s); a list takes from 1 to %d",
			path, len(files), strings.Join(sceneExtensions, ", "), server.MaxScenes)
	}
	return files, nil
}
