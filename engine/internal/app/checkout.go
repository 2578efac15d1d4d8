package app

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// Service is a node that the checkout calls directly. A dead one just does not answer.
type Service struct {
	Name     string
	env      *sim.Env
	settings scenario.ServiceSettings
	life     *sim.Process
}

// Up says whether the service runs.
func (s *Service) Up() bool { return !s.life.Ended() }

// Start runs it.
func (s *Service) Start() {
	s.env.Follow(event.Event{Kind: event.Started, Node: s.Name})
	s.life = s.env.NewProcess()
}

// Stop ends it, and the calls that it was working on.
func (s *Service) Stop(how sim.Ending) {
	s.env.Follow(event.Event{Kind: event.Stopped, Node: s.Name, Reason: string(how)})
	s.life.End()
}

type checkout struct {
	view.Checkout
	answer, timeout *sim.Timer
}

// Checkout calls each service in turn while the customer waits.
func (a *App) Checkout(key string) {
	c := &checkout{Checkout: view.Checkout{Key: key, Began: a.env.Now()}}
	a.checkouts = latest(append(a.checkouts, c))
	a.countRow(key)
	if len(a.unfinished) == cap(a.unfinished) {
		a.unfinished = slices.DeleteFunc(a.unfinished, func(c *checkout) bool { return c.Result != event.ResultCalling })
		a.unfinished = slices.Grow(a.unfinished, len(a.unfinished)/2+8)
	}
	a.unfinished = append(a.unfinished, c)
	sim.InTurn(a.Services, func(service *Service, next func()) {
		a.step(c, event.ResultCalling, service.Name)
		c.answer = service.life.After(service.settings.Takes.Milliseconds(), func() {
			c.timeout.Cancel()
			next()
		})
		c.timeout = a.env.After(a.settings.CheckoutTimeout.Milliseconds(), func() {
			c.answer.Cancel()
			a.step(c, event.ResultFailed, service.Name)
		})
	}, func() { a.step(c, event.ResultDone, "") })
}

func (a *App) step(c *checkout, result, service string) {
	c.Result, c.Service = result, service
	if result != event.ResultCalling {
		c.Ended = a.env.Now()
	}
	a.env.Follow(event.Event{Kind: event.Checkout, Key: c.Key, Result: result, Node: service, Cost: a.env.Now() - c.Began})
}
