package broker

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/sim"
)

// STORE-10.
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

// deleteExpiredFiles deletes whole files, read or not (STORE-9).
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
	for i := 0; i < len(expired) && !s.isSlave; i++ {
		s.noteExpired(expired[i])
		s.Emit(expired[i])
	}
	s.broker.findStranded()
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
