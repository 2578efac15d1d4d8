package server

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/remoting"
	"github.com/mqlab/mqlab/web"
	"github.com/mqlab/mqlab/web/stage"
)

const (
	// liveWakeGap keeps busy clients from spending the broker's lock on frames.
	liveWakeGap = 40 * time.Millisecond
	// sendTakes is the message time for a simulated producer to find its route and be answered.
	sendTakes = 5 * time.Millisecond
	// skipDwell is how long a page is given to see each retry that it skips.
	skipDwell = 250 * time.Millisecond
)

// liveScene has one simulated producer, which is how the page sends.
const liveScene = "{brokers: [{name: broker-a, enablePropertyFilter: true}], producers: [{name: page}]}"

// LiveOptions configure room live.
type LiveOptions struct {
	remoting.Config
	Scenario   *scenario.Scenario // nil for an empty broker
	NameServer string             // the address that the page tells clients to use
	Taken      string             // the default address, if another program has it
}

// Live is room live: a broker that real clients connect to, and the page and the routes that show it.
type Live struct {
	Room   *PermanentRoom
	broker *remoting.Server
	scene  *scenario.Scenario

	// The broker's lock guards these.
	status   stage.Live
	stopSkip context.CancelFunc
}

// OpenLive starts the broker's clock, with whatever its journal holds. Close it after Serve.
func OpenLive(options LiveOptions) (*Live, error) {
	l := &Live{scene: options.Scenario, status: stage.Live{NameServer: options.NameServer, Taken: options.Taken}, stopSkip: func() {}}
	var err error
	if l.scene == nil {
		if l.scene, err = scenario.Parse([]byte(liveScene)); err != nil {
			return nil, err
		}
	}
	world, err := engine.New(l.scene)
	if err != nil {
		return nil, err
	}
	if l.broker, err = remoting.New(world, options.Config); err != nil {
		return nil, err
	}
	l.locked(func() { l.Room = NewPermanentRoom("live", web.NewLiveRoom(liveHost{l}), l.locked) })
	l.Room.Command = l.command
	return l, nil
}

// Serve answers real clients until ctx ends.
func (l *Live) Serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go l.wakeRoom(ctx)
	return l.broker.Serve(ctx, listener)
}

// Close stops the clock and closes the journal.
func (l *Live) Close() error {
	l.locked(liveHost{l}.EndSkip)
	return l.broker.Close()
}

func (l *Live) locked(work func()) {
	l.broker.Lock()
	defer l.broker.Unlock()
	work()
}

func (l *Live) wakeRoom(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.broker.Changed():
		}
		l.Room.Wake()
		time.Sleep(liveWakeGap)
	}
}

func (l *Live) command(ctx context.Context, command scenario.Command) (t int64, err error) {
	if _, long := command.(scenario.Advance); long {
		err = l.broker.Do(ctx, command)
	} else {
		l.locked(func() { err = liveHost{l}.Do(command) })
	}
	return l.now(), err
}

func (l *Live) now() (t int64) {
	l.locked(func() { t = l.broker.World().Now() })
	return t
}

// liveHost is what the room may do to the broker, whose lock is held.
type liveHost struct{ *Live }

func (h liveHost) World() *engine.World { return h.broker.World() }

// Do sees a simulated send through its hops, so that it is stored before the answer, and while the clock is paused.
func (h liveHost) Do(command scenario.Command) error {
	if err := h.World().Do(command); err != nil {
		return err
	}
	switch command.(type) {
	case scenario.Send, scenario.SendOrders, scenario.Resend:
		return h.World().Do(scenario.Advance{By: sendTakes})
	}
	return nil
}

func (h liveHost) Status() stage.Live {
	status := h.status
	status.Paused = h.broker.Speed() == 0
	return status
}

func (h liveHost) SetPaused(paused bool) {
	if paused {
		h.broker.SetSpeed(0)
	} else {
		h.broker.SetSpeed(1)
	}
}

func (h liveHost) Reset() error {
	fresh, err := engine.New(h.scene)
	if err != nil {
		return err
	}
	h.EndSkip()
	h.SetPaused(false)
	return h.broker.Reset(fresh)
}

func (h liveHost) SkipToDeadLetter(group string) {
	h.EndSkip()
	ctx, cancel := context.WithCancel(context.Background())
	h.status.Skipping, h.stopSkip = group, cancel
	go func() {
		err := h.broker.SkipToDeadLetter(ctx, group, 0, skipDwell)
		h.locked(func() {
			if !errors.Is(ctx.Err(), context.Canceled) { // or else another skip may have begun
				h.EndSkip()
				h.status.SkipFailed = err
			}
		})
		h.Room.Wake()
	}()
}

func (h liveHost) EndSkip() {
	h.stopSkip()
	h.status.Skipping, h.status.SkipFailed = "", nil
}
