package broker

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// The broker considers cleaning every 10 s, but acts only during the hour deleteWhen, 04:00 by default, and deletes at most 10
// files in a round. So an expired file can stay for almost another day (STORE-10).
const (
	cleanInterval = 10 * sim.Second
	filesPerClean = 10
)

// scheduleRetention finds the first round, during the hour deleteWhen, at which the oldest file has expired.
func (s *server) scheduleRetention() {
	lastWrite, found := s.store.OldestWrite()
	if !found || s.retention.Pending() {
		return
	}
	const day = 24 * sim.Hour
	due := sim.TickAfter(max(s.Now(), lastWrite+s.settings.FileReservedTime.Milliseconds()-1), 0, cleanInterval)
	if intoHour := (due + day - int64(s.settings.DeleteWhen)*sim.Hour) % day; intoHour >= sim.Hour {
		due += day - intoHour
	}
	s.retention = s.At(due, s.deleteExpiredFiles)
}

// deleteExpiredFiles deletes the files whose last write is older than fileReservedTime. Age is the only test. Consuming deletes
// nothing, and a record that nobody has read goes with the rest (STORE-9).
func (s *server) deleteExpiredFiles() {
	s.Because(0)
	var expired []event.Event
	for range filesPerClean {
		if lastWrite, found := s.store.OldestWrite(); !found || lastWrite+s.settings.FileReservedTime.Milliseconds() > s.Now() {
			break
		}
		for _, r := range s.store.DeleteOldest() {
			expired = countExpired(expired, r)
		}
	}
	for i := 0; i < len(expired) && !s.isSlave(); i++ {
		s.noteExpired(expired[i])
		s.Emit(expired[i])
	}
	s.node.observer.recordsExpired()
	s.scheduleRetention()
}

func countExpired(events []event.Event, r *message.Record) []event.Event {
	i := slices.IndexFunc(events, func(e event.Event) bool { return e.Topic == r.Topic && e.Queue == r.Queue })
	if i < 0 {
		i, events = len(events), append(events, event.Event{Kind: event.Expired, Broker: r.Broker, Topic: r.Topic, Queue: r.Queue})
	}
	events[i].Count++
	events[i].Offset = r.Offset + 1
	return events
}
