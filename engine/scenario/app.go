package scenario

import "time"

// App is the shop around the broker: its order table, database, cron scan and checkout.
type App struct {
	// Services are what the checkout calls, in this order. Each is a node.
	Services    []Service `yaml:"services"`
	AppSettings `yaml:",inline"`
}

// AppSettings are all mqlab's own.
type AppSettings struct {
	// PayWithin is how long an order may stay unpaid. Lateness counts from its end.
	PayWithin time.Duration `yaml:"payWithin" own:""`
	// CronEvery is the interval of the scan that closes unpaid orders; 0 means no scan.
	CronEvery  time.Duration `yaml:"cronEvery" own:""`
	CronPerRow time.Duration `yaml:"cronPerRow" own:""`
	// DBCallTakes is the time of a database call while at most DBCapacity run at once.
	DBCallTakes time.Duration `yaml:"dbCallTakes" own:""`
	DBCapacity  int           `yaml:"dbCapacity" min:"1" max:"10000" own:""`
	// CheckoutTimeout is how long the checkout waits for one service.
	CheckoutTimeout time.Duration `yaml:"checkoutTimeout" min:"1" own:""`
}

// Service is a node that the checkout calls directly.
type Service struct {
	Name            string `yaml:"name" text:"item"`
	ServiceSettings `yaml:",inline"`
}

// ServiceSettings configure a service.
type ServiceSettings struct {
	Takes time.Duration `yaml:"takes" own:""`
}
