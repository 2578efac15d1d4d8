package app

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/view"
)

// The states that the cron scan and the state-machine guard know.
const (
	Unpaid = "unpaid"
	paid   = "paid"
	closed = "closed"
)

type orderState struct{ key, state string }

// Order returns a row of the order table. One that is not there has no state.
func (a *App) Order(key string) view.Order {
	if order := a.orders[key]; order != nil {
		return *order
	}
	return view.Order{}
}

// WriteOrder sets a row's state. e says who does it, and about which message.
func (a *App) WriteOrder(e event.Event, state string) {
	order, now := a.orders[e.Key], a.env.Now()
	if order == nil {
		order = &view.Order{Key: e.Key, Created: now}
		a.orders[e.Key], a.orderList = order, append(a.orderList, order)
		a.countRow(e.Key)
	}
	if order.State == state {
		return
	}
	if order.State == Unpaid {
		a.unpaid--
	} else if state == Unpaid {
		a.unpaid++
	}
	if entered := (orderState{e.Key, state}); !a.hadState[entered] {
		a.hadState[entered] = true
		a.countRow("")
	}
	e.Kind, e.Detail, e.Result = event.Order, order.State, state
	order.State, order.Changed, order.By, order.Late = state, now, e.Reason, 0
	if state == closed {
		order.Late = now - order.Created - a.settings.PayWithin.Milliseconds()
	}
	e.Cost = order.Late
	a.env.Emit(e)
	a.scheduleCron()
}

// cron closes overdue orders the old way: by reading every unpaid row, now and then.
type cron struct {
	next, row *sim.Timer
	missNext  bool
}

// MissCron makes the next scan not happen.
func (a *App) MissCron() { a.cron.missNext = true }

func (a *App) scheduleCron() {
	every := a.settings.CronEvery.Milliseconds()
	if every > 0 && a.unpaid > 0 && !a.cron.next.Pending() && !a.cron.row.Pending() {
		a.cron.next = a.env.At(sim.TickAfter(a.env.Now(), 0, every), a.runCron)
	}
}

// runCron judges each row by the time at which the scan began. A scan that overruns its interval skips that run.
func (a *App) runCron() {
	var rows []*view.Order
	for _, order := range a.orderList {
		if order.State == Unpaid {
			rows = append(rows, order)
		}
	}
	began, perRow := a.env.Now(), a.settings.CronPerRow.Milliseconds()
	run := event.Event{Kind: event.Cron, Reason: event.ReasonRun, Count: int64(len(rows)), Cost: int64(len(rows)) * perRow}
	if a.cron.missNext {
		a.cron.missNext, run.Reason, rows = false, event.ReasonMissed, nil
	}
	a.env.Because(0)
	a.env.Follow(run)
	a.closeOverdue(rows, began, began, perRow)
}

// closeOverdue goes straight to the next row that is overdue, charging for those on the way.
func (a *App) closeOverdue(rows []*view.Order, began, from, perRow int64) {
	for i, order := range rows {
		if began-order.Created < a.settings.PayWithin.Milliseconds() {
			continue
		}
		reached := from + int64(i+1)*perRow
		a.cron.row = a.env.At(reached, func() {
			a.closeOverdue(rows[i+1:], began, reached, perRow)
			if order.State == Unpaid {
				a.WriteOrder(event.Event{Key: order.Key, Reason: event.ReasonCron}, closed)
			}
		})
		return
	}
	a.cron.row = a.env.At(from+int64(len(rows))*perRow, a.scheduleCron)
}
