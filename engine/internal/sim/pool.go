package sim

import "github.com/mqlab/mqlab/engine/event"

// Pool is a fixed number of threads, or cores, with an unbounded queue of work before them.
type Pool struct {
	// Released, if set, is called after each release.
	Released func()

	env     *Env
	size    int
	busy    int
	waiting []work
	working bool
}

type work struct {
	cause event.ID
	run   func(release func())
}

// NewPool returns a pool of that size.
func (e *Env) NewPool(size int) *Pool {
	return &Pool{env: e, size: size}
}

// Resize changes the size. Work that is running goes on.
func (p *Pool) Resize(size int) {
	p.size = size
	p.start()
}

// Submit queues work, which holds a thread from its start until it calls release.
func (p *Pool) Submit(run func(release func())) {
	p.waiting = append(p.waiting, work{p.env.cause, run})
	p.start()
}

// Unfinished counts the work that is running or waiting.
func (p *Pool) Unfinished() int { return p.busy + len(p.waiting) }

// start is a loop rather than a chain of calls, because work may release its thread before it returns.
func (p *Pool) start() {
	if p.working {
		return
	}
	p.working = true
	outer := p.env.cause
	for p.busy < p.size && len(p.waiting) > 0 {
		next := p.waiting[0]
		p.waiting[0], p.waiting = work{}, p.waiting[1:] // cleared, or the array would keep its messages alive
		p.busy++
		p.env.cause = next.cause
		next.run(p.release)
	}
	p.env.cause, p.working = outer, false
}

func (p *Pool) release() {
	p.busy--
	p.start()
	if p.Released != nil {
		p.Released()
	}
}
