package server

import (
	"sync"

	"github.com/mqlab/mqlab/web/budget"
)

// roomMemory is the budget of all private and shared rooms. When it runs short, rooms that nobody is using give theirs back.
type roomMemory struct {
	*budget.Budget
	// mu is not the table's, which is held while a room opens and asks for memory.
	mu   sync.Mutex
	idle map[*hostedRoom]bool
}

func newRoomMemory(shared int64) *roomMemory {
	m := &roomMemory{Budget: budget.New(shared), idle: map[*hostedRoom]bool{}}
	m.Reclaim = m.suspendLargestIdle
	return m
}

// setIdle says whether a room is without a page or a request.
func (m *roomMemory) setIdle(room *hostedRoom, idle bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if delete(m.idle, room); idle {
		m.idle[room] = true
	}
}

// close follows a room's leaving the table.
func (m *roomMemory) close(room *hostedRoom) {
	m.setIdle(room, false)
	room.account.Close()
}

// suspendLargestIdle reports false if no idle room has anything left to give. It runs under the lock of the room
// that wants the memory, so it only tries another's lock: two rooms that waited for each other would wait for ever.
func (m *roomMemory) suspendLargestIdle() bool {
	room := m.takeLargestIdle()
	if room == nil {
		return false
	}
	if room.mu.TryLock() {
		defer room.mu.Unlock()
		if room.endedBy() == nil && len(room.connections) == 0 {
			room.hub.Room().Memory().Suspend()
		}
	}
	return true
}

// takeLargestIdle strikes the room off, so that each is asked once until it has been used again.
func (m *roomMemory) takeLargestIdle() (largest *hostedRoom) {
	m.mu.Lock()
	defer m.mu.Unlock()
	most := int64(budget.Own)
	for room := range m.idle {
		if held := room.account.Held(); held > most {
			largest, most = room, held
		}
	}
	delete(m.idle, largest)
	return largest
}
