// Package remoting lets real RocketMQ clients use a world's broker, over RocketMQ's own TCP protocol.
// It is a codec: every rule is the engine's. One port is both name server and broker. It is not for outside use.
//
// Each request has a file, named after its code.
package remoting

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/server/remoting/internal/journal"
)

// Config is a server's settings. Its zero value is good.
type Config struct {
	Log *slog.Logger
	// Advertise is the host, or host and port, that clients are told to dial. Without it, each is told the address that it reached.
	Advertise string
	// Dir, if set, gets a folder "live" with all that must survive the process.
	Dir string
	// Memory bounds the messages kept, in bytes. 0 means 256 MiB.
	Memory int64
	// Keep is the size past which consumed messages are dropped. 0 means Memory.
	Keep int64
}

// Server runs a world on the wall clock, and serves its broker. It is a sync.Locker: hold it to use the world.
type Server struct {
	log       *slog.Logger
	advertise advertised
	memory    int64
	keep      int64
	changed   chan struct{}

	mu      sync.Mutex
	world   *engine.World
	gateway *live.Gateway
	clock   clock
	closed  bool

	journal *journal.Journal // nil without a folder
	keeping keeping

	conns     []*conn
	answering []*conn // those with frames that wait for the journal
	told      event.ID
}

// EmptyWorld returns a world with one broker, which filters by SQL92, and no topic or group.
func EmptyWorld() *engine.World {
	s, err := scenario.Parse([]byte("brokers: [{name: broker-a, enablePropertyFilter: true}]"))
	if err != nil {
		panic(err)
	}
	world, _ := engine.New(s) // it refuses only a scenario with no broker
	return world
}

// New takes over a new world, which has one broker and no slave. Its clock runs from now on, with or without Serve.
func New(world *engine.World, config Config) (*Server, error) {
	advertise, err := parseAdvertised(config.Advertise)
	if err != nil {
		return nil, err
	}
	s := &Server{
		log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), advertise: advertise, memory: config.Memory, keep: config.Keep,
		changed: make(chan struct{}, 1),
	}
	if err := s.adopt(world); err != nil {
		return nil, err
	}
	if config.Dir != "" {
		if err := s.restore(filepath.Join(config.Dir, "live")); err != nil {
			return nil, err
		}
	}
	s.Lock()
	s.Unlock() //nolint:staticcheck // this sets the timer
	return s, nil
}

func (s *Server) adopt(world *engine.World) error {
	now := time.Now()
	gateway, err := live.Open(world, live.Options{Wall: now.UnixMilli(), Memory: s.memory, Keep: s.keep, Reserve: s.reserve, Warn: s.log.Warn})
	if err == nil {
		s.world, s.gateway, s.clock.read, s.told = world, gateway, now, -1
	}
	return err
}

func (s *Server) restore(dir string) error {
	kept, saved, err := journal.Open(dir)
	if err != nil {
		return err
	}
	s.gateway.Restore(saved)
	s.gateway.SetJournal(kept)
	if s.journal = kept; s.commit() != nil {
		return kept.Close()
	}
	return nil
}

// Close stops the clock and closes the journal. Call it once Serve has returned.
func (s *Server) Close() error {
	s.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	s.clock.stop()
	kept := s.journal
	if kept == nil {
		return nil
	}
	_ = s.commit() // Close reports it
	s.journal = nil
	s.gateway.SetJournal(nil)
	return kept.Close()
}

// Changed is signalled when there are new events, or the clock has jumped. It is for one reader.
func (s *Server) Changed() <-chan struct{} { return s.changed }

// Lock takes the world, and brings its clocks up to date. Real clients wait meanwhile.
func (s *Server) Lock() {
	s.mu.Lock()
	_ = s.guard(s.catchUp)
	s.clock.left = s.world.Now()
}

// Unlock writes what has changed to the journal, and only then sends the replies.
func (s *Server) Unlock() { s.unlockFor(nil) }

// unlockFor leaves it to one connection to write its own frames, which spares a send the hop to another goroutine.
func (s *Server) unlockFor(caller *conn) {
	defer s.mu.Unlock()
	_ = s.guard(s.gateway.Settle)
	_ = s.commit() // the replies that depend on it are withheld
	for _, c := range s.answering {
		c.publish(c != caller)
	}
	clear(s.answering)
	s.answering = s.answering[:0]
	if !s.closed {
		s.setTimer()
	}
	if last := s.gateway.LastEvent(); last != s.told || s.world.Now() != s.clock.left {
		s.told = last
		signal(s.changed)
	}
}

var errPanicked = errors.New("mqlab failed")

// guard keeps a fault in the engine from taking every client's messages with it.
func (s *Server) guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("the live broker failed at a step", "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%w: %v", errPanicked, cause)
		}
	}()
	work()
	return nil
}

// World needs the lock. It is another after a Reset.
func (s *Server) World() *engine.World { return s.world }

// HasGroup needs the lock. It knows the groups that are hidden too.
func (s *Server) HasGroup(name string) bool { return s.gateway.HasGroup(name) }

// Hidden needs the lock. It counts the topics and groups that are kept but left out of the world's picture.
func (s *Server) Hidden() (topics, groups int) { return s.gateway.Hidden() }

// LimitsHit needs the lock. It lists the limits that clients have met since the last reset.
func (s *Server) LimitsHit() []live.LimitHit { return s.gateway.LimitsHit() }

// Reset needs the lock. It puts a new world in the old one's place, and empties the journal. Connections stay open.
func (s *Server) Reset(fresh *engine.World) error {
	world, gateway := s.world, s.gateway
	if err := s.adopt(fresh); err != nil {
		return err
	}
	if s.journal != nil {
		if err := s.journal.Replace(s.times(), s.gateway.Snapshot); err != nil {
			s.logJournal(err)
			s.world, s.gateway = world, gateway
			return gateway.Refuse("live-disk")
		}
		gateway.SetJournal(nil)
		s.gateway.SetJournal(s.journal)
	}
	for _, c := range s.conns {
		c.live = c.live.MoveTo(s.gateway)
		s.gateway.SetAddress(c.store)
	}
	return s.commit()
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
