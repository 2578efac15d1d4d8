// Package app is the shop around the broker: handlers, their database and ledger, the order table,
// and the cron scan and checkout that a queue replaces. Nothing here is RocketMQ's; the formulas are mqlab's own.
package app

import (
	"github.com/mqlab/mqlab/engine/internal/sim"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// App holds what all members share.
type App struct {
	env      *sim.Env
	settings scenario.AppSettings

	bytes    int64
	dbActive int
	ledgers  map[string]*ledger // by group

	orders     map[string]*view.Order
	orderList  []*view.Order
	hadState   map[orderState]bool
	unpaid     int
	cron       cron
	Services   []*Service
	checkouts  []*checkout // the latest
	unfinished []*checkout
}

// New returns an application with empty tables.
func New(env *sim.Env, spec scenario.App) *App {
	a := &App{env: env, settings: spec.AppSettings, ledgers: map[string]*ledger{}, orders: map[string]*view.Order{}, hadState: map[orderState]bool{}}
	a.Configure(spec)
	return a
}

// Configure replaces the settings of the application and its services, and starts those that are new.
func (a *App) Configure(spec scenario.App) {
	a.settings = spec.AppSettings
	for i, service := range spec.Services {
		if i == len(a.Services) {
			a.Services = append(a.Services, &Service{Name: service.Name, env: a.env, life: a.env.NewProcess()})
		}
		a.Services[i].settings = service.ServiceSettings
	}
	a.cron.next.Cancel()
	a.scheduleCron()
}

// dbCallTime is the time of a database call that starts now, as one of n. Past the capacity it grows with
// the square of the overload, so that throughput rises with threads and then falls.
func (a *App) dbCallTime(n int) int64 {
	base, capacity := a.settings.DBCallTakes.Milliseconds(), int64(a.settings.DBCapacity)
	load := max(int64(n), capacity)
	return min(base*load/capacity*load/capacity, limit.Time.Milliseconds())
}

// Rows counts those of the largest table.
func (a *App) Rows() int {
	rows := len(a.orderList)
	for _, l := range a.ledgers {
		rows = max(rows, len(l.rows), len(l.seen))
	}
	return rows
}

// Bytes estimates the memory that the tables and the checkouts take.
func (a *App) Bytes() int64 { return a.bytes }

// countRow adds a row to Bytes. Its key may outlive the message that brought it.
func (a *App) countRow(key string) { a.bytes += limit.RowBytes + int64(len(key)) }

// View is a bounded picture of the application.
func (a *App) View() view.App {
	v := view.App{
		Settings: a.settings, OrderCount: len(a.orderList), CronMissesNext: a.cron.missNext,
		DBActive: a.dbActive, DBCallTakes: a.dbCallTime(a.dbActive + 1),
	}
	for _, order := range latest(a.orderList) {
		v.Orders = append(v.Orders, *order)
	}
	for _, service := range a.Services {
		v.Services = append(v.Services, view.Service{Name: service.Name, Up: service.Up(), Settings: service.settings})
	}
	for _, c := range a.checkouts {
		v.Checkouts = append(v.Checkouts, c.Checkout)
	}
	return v
}

// Waits declares the next step of the cron scan and of the oldest checkouts.
func (a *App) Waits(declare sim.Waits) {
	declare.For(a.cron.next, view.Wait{Kind: view.WaitCron})
	declare.For(a.cron.row, view.Wait{Kind: view.WaitCron})
	for _, c := range a.unfinished {
		timer := c.timeout
		if c.answer.Pending() && c.answer.Due() <= timer.Due() {
			timer = c.answer
		}
		declare.For(timer, view.Wait{Kind: view.WaitCheckout, Subject: c.Service, Message: view.Message{Key: c.Key}})
	}
}

func latest[T any](rows []T) []T { return rows[max(0, len(rows)-limit.ViewRows):] }
