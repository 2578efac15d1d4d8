package sim

// Process is one life of a node, from a start to a stop. Its timers end with it.
type Process struct {
	*Env
	Started int64
	ended   bool
}

// NewProcess begins a life now.
func (e *Env) NewProcess() *Process { return &Process{Env: e, Started: e.Now()} }

// End silences every timer of the process.
func (p *Process) End() { p.ended = true }

// Ended says whether End was called.
func (p *Process) Ended() bool { return p.ended }

// At sets a timer that runs only while the process lives.
func (p *Process) At(due int64, run func()) *Timer {
	t := p.Clock.At(due, run)
	t.process = p
	return t
}

// After is At, that far from now.
func (p *Process) After(delay int64, run func()) *Timer { return p.At(p.Now()+delay, run) }

// NextTick is the first tick after now of a period that counts from the start of the process.
func (p *Process) NextTick(period int64) int64 { return TickAfter(p.Now(), p.Started, period) }

// Every runs a routine task at each tick of a period. Nothing causes a routine task.
func (p *Process) Every(period int64, run func()) {
	var tick func()
	tick = func() {
		p.Because(0)
		p.After(period, tick)
		run()
	}
	p.After(period, tick)
}

// Arm makes *timer run by due, keeping it if it is already set for no later.
// It stands in for a periodic task that would mostly find nothing to do.
func (p *Process) Arm(timer **Timer, due int64, run func()) {
	if (*timer).Pending() && (*timer).due <= due {
		return
	}
	(*timer).Cancel()
	*timer = p.At(due, run)
}

// TickAfter is the first time after t that is a whole number of periods from origin.
func TickAfter(t, origin, period int64) int64 {
	return t + period - (t-origin)%period
}
