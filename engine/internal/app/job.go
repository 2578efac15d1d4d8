package app

import (
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
)

// Job is one listener call: database calls one after another, then CPU work on a core, then plain time.
type Job struct {
	Outcome
	// Step is work, cpu, database or hang. Timer, if pending, ends it.
	Step  string
	Timer *sim.Timer

	worker     *Worker
	handler    *scenario.Handler
	tasks      []task
	dbCalls    int
	cpu, takes int64
	done       func()
}

// Skips says whether the handler passes over the i-th message.
func (j *Job) Skips(i int) bool { return j.tasks[i].skip }

// Start runs the call. done never runs at once, nor at all if the call hangs.
func (j *Job) Start(done func()) {
	j.done = done
	if j.Then == "hang" {
		j.Step = "hang"
		return
	}
	j.next()
}

// Apply makes the changes of the i-th message, which has succeeded.
func (j *Job) Apply(i int) {
	if t := &j.tasks[i]; t.effect != "" || t.state != "" {
		j.apply(t)
	}
}

func (j *Job) next() {
	switch w := j.worker; {
	case j.dbCalls > 0:
		j.dbCalls--
		w.dbActive++
		w.app.dbActive++
		j.spend("database", w.app.dbCallTime(w.app.dbActive), func() {
			w.dbActive--
			w.app.dbActive--
			j.next()
		})
	case j.cpu > 0:
		j.Step = "cpu"
		w.cores.Submit(func(release func()) {
			j.spend("cpu", j.cpu, func() {
				release()
				j.cpu = 0
				j.next()
			})
		})
	default:
		j.spend("work", j.takes, j.done)
	}
}

func (j *Job) spend(step string, ms int64, then func()) {
	j.Step = step
	j.Timer = j.worker.process.After(ms, then)
}
