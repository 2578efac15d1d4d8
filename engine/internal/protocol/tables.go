package protocol

// Table is a request that carries a table, and so takes much more memory on its way than others do.
type Table interface{ Rows() int }

// Rows implements Table.
func (h Heartbeat) Rows() int { return len(h.Subscriptions) }

// Rows implements Table.
func (r RegisterBroker) Rows() int { return len(r.Topics) }
