// Package budget shares a host's memory among its rooms. It is not for outside use.
package budget

import "sync"

// The limits of a budget, in bytes. docs/hosting.md lists them.
const (
	// Default is what rooms share in a server or a browser tab. It has room for one run at the engine's own limit.
	Default = 640 << 20
	// Own is what a room may always hold, whatever the others do. Only what it holds beyond that is shared.
	Own = 1 << 20
	// A room that holds more than Small may not use the last keptForSmall percent, so that a few huge rooms cannot stop all others.
	Small        = 16 << 20
	keptForSmall = 15
)

// Budget is safe for concurrent use.
type Budget struct {
	// Reclaim, if set, has some room give memory back, and reports false once none can. It is called with no lock of the budget's.
	Reclaim func() bool

	mu           sync.Mutex
	shared, used int64
}

// Account is one room's use of a budget. A nil one grants everything.
type Account struct {
	budget *Budget
	held   int64
	closed bool
}

// New returns a budget whose rooms share so many bytes.
func New(shared int64) *Budget { return &Budget{shared: shared} }

// Open returns an account that holds nothing.
func (b *Budget) Open() *Account { return &Account{budget: b} }

// Hold asks for so many bytes in all, in place of what the account held. Less is always granted, and a refusal changes nothing.
func (a *Account) Hold(bytes int64) (granted bool) {
	if a == nil {
		return true
	}
	b := a.budget
	for !a.tryHold(bytes) {
		if b.Reclaim == nil || beyondOwn(bytes) > b.ceiling(bytes) || !b.Reclaim() {
			return false
		}
	}
	return true
}

func (a *Account) tryHold(bytes int64) bool {
	b := a.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	more := beyondOwn(bytes) - beyondOwn(a.held)
	if a.closed || more > 0 && b.used+more > b.ceiling(bytes) {
		return a.closed // the room is on its way out, and must not take memory from another
	}
	a.held, b.used = bytes, b.used+more
	return true
}

// Held is what was last granted.
func (a *Account) Held() int64 {
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	return a.held
}

// Close gives everything back for good.
func (a *Account) Close() {
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	a.budget.used -= beyondOwn(a.held)
	a.held, a.closed = 0, true
}

// ceiling is how full the budget may get by the growth of a room of some size.
func (b *Budget) ceiling(bytes int64) int64 {
	if bytes <= Small {
		return b.shared
	}
	return b.shared / 100 * (100 - keptForSmall)
}

func beyondOwn(bytes int64) int64 { return max(0, bytes-Own) }
