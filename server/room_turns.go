package server

import (
	"runtime"
	"time"
)

// turns keep some of the cores free for answering people. Each is a semaphore that all rooms share.
type turns struct {
	// greedy is for the rooms that cannot keep up with their clocks.
	greedy chan struct{}
	// drawing is for the other rooms' frames that nobody has asked for. A busy server skips some of those.
	drawing chan struct{}
	// working is for all work on a room. Parsing and drawing take memory that no budget counts, so few rooms may be at it at once.
	working chan struct{}
}

func newTurns() turns {
	cores := runtime.GOMAXPROCS(0)
	return turns{
		greedy: make(chan struct{}, max(1, cores/2)), drawing: make(chan struct{}, max(1, cores-1)),
		working: make(chan struct{}, max(4, cores)),
	}
}

// endTurn frees a turn at drawing, after resting for as long as it took: the frame has yet to be compressed
// and its garbage collected. A timer cannot measure a rest under a millisecond.
func endTurn(turn chan struct{}, began time.Time) {
	if took := time.Since(began); took > time.Millisecond {
		time.AfterFunc(took, func() { <-turn })
	} else {
		<-turn
	}
}
