package server

import "runtime"

// turns keep some of the cores free for answering people. Each is a semaphore that all rooms share.
type turns struct {
	// greedy is for the rooms that cannot keep up with their clocks.
	greedy chan struct{}
	// drawing is for the other rooms' frames that nobody has asked for. A busy server skips some of those.
	drawing chan struct{}
}

func newTurns() turns {
	cores := runtime.GOMAXPROCS(0)
	return turns{greedy: make(chan struct{}, max(1, cores/2)), drawing: make(chan struct{}, max(1, cores-1))}
}
