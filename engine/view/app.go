package view

import "github.com/mqlab/mqlab/engine/scenario"

// App is the shop around the broker.
type App struct {
	Settings   scenario.AppSettings
	Orders     []Order // the latest rows
	OrderCount int
	Services   []Service
	Checkouts  []Checkout // the latest
	// DBActive is the database calls under way, and DBCallTakes what one started now would take.
	DBActive    int
	DBCallTakes int64
	// CronMissesNext says that the next scan will not happen.
	CronMissesNext bool
}

// Order is a row of the order table.
type Order struct {
	Key, State       string
	Created, Changed int64
	By               string // command, handler or cron
	Late             int64  // for a closed order: how long after its deadline
}

// Service is a node that the checkout calls.
type Service struct {
	Name     string
	Up       bool
	Settings scenario.ServiceSettings
}

// Checkout is one customer's wait.
type Checkout struct {
	Key          string
	Result       string // calling, done or failed
	Service      string // the one being called, or that failed
	Began, Ended int64
}
