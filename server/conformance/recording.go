package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// observed is an event as the runner prints it and a recording keeps it. Its fields are those of docs/events.md.
type observed struct {
	T              int64  `json:"t"`
	Kind           string `json:"kind"`
	Producer       string `json:"producer,omitempty"`
	Group          string `json:"group,omitempty"`
	Member         string `json:"member,omitempty"`
	Broker         string `json:"broker,omitempty"`
	Topic          string `json:"topic,omitempty"`
	Queue          *int64 `json:"queue,omitempty"`
	Offset         *int64 `json:"offset,omitempty"`
	OriginTopic    string `json:"originTopic,omitempty"`
	Key            string `json:"key,omitempty"`
	MsgID          string `json:"msgId,omitempty"`
	ReconsumeTimes *int64 `json:"reconsumeTimes,omitempty"`
	Attempts       int    `json:"attempts,omitempty"`
	Status         string `json:"status,omitempty"`
	Result         string `json:"result,omitempty"`
	Code           int    `json:"code,omitempty"`
	Count          int    `json:"count,omitempty"`
	Detail         string `json:"detail,omitempty"`
}

// provenance is the first line of a recording.
type provenance struct {
	RocketMQ string `json:"rocketmq"`
	Command  string `json:"command"`
	Input    string `json:"input"` // a digest of what was played or asked
}

func (t *trial) recordingPath() string { return filepath.Join("recordings", t.name+".jsonl") }

func (t *trial) provenance() provenance {
	return provenance{t.release(), "make conformance ARGS='record " + t.name + "'", t.digest}
}

func (t *trial) recording() ([]observed, error) {
	return readRecording[observed](t.recordingPath(), t.provenance())
}

func writeRecording[T any](path string, head provenance, lines []T) error {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	if err := encoder.Encode(head); err != nil {
		return err
	}
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// readRecording refuses a recording that was made of other input or by another release.
func readRecording[T any](path string, want provenance) (lines []T, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; run %s", err, want.Command)
	}
	decoder := json.NewDecoder(bytes.NewReader(file))
	var head provenance
	if err := decoder.Decode(&head); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if head != want {
		return nil, fmt.Errorf("%s is stale; run %s", path, want.Command)
	}
	for decoder.More() {
		var line T
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// inTimeOrder keeps the printed order within a millisecond.
func inTimeOrder(events []observed) []observed {
	events = slices.Clone(events)
	slices.SortStableFunc(events, func(a, b observed) int { return cmp.Compare(a.T, b.T) })
	return events
}

// forRecording replaces each msgId, which holds the machine's address, by a number in order of appearance.
func forRecording(events []observed) []observed {
	events = inTimeOrder(events)
	numbers := map[string]string{"": ""}
	for i, e := range events {
		if _, known := numbers[e.MsgID]; !known {
			numbers[e.MsgID] = fmt.Sprint("id-", len(numbers))
		}
		events[i].MsgID = numbers[e.MsgID]
	}
	return events
}

func (e observed) isIn(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(e.Topic, prefix) })
}
