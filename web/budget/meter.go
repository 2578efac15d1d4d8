package budget

// Meter adds up what the parts of one room hold, and charges the sum to the room's account.
// Until it has an account, everything fits. It is not safe for concurrent use.
type Meter struct {
	account *Account
	parts   []func() int64
}

// Count adds a part, which tells its present size in bytes.
func (m *Meter) Count(part func() int64) { m.parts = append(m.parts, part) }

// Use charges an account from now on.
func (m *Meter) Use(account *Account) { m.account = account }

// Limited reports whether there is an account that could refuse.
func (m *Meter) Limited() bool { return m.account != nil }

// Bytes estimates all that the room holds.
func (m *Meter) Bytes() (sum int64) {
	for _, part := range m.parts {
		sum += part()
	}
	return sum
}

// Hold asks the account for what the room holds, and so many bytes more.
func (m *Meter) Hold(more int64) (granted bool) {
	return m.account == nil || m.account.Hold(m.Bytes()+more)
}

// Fits asks the account for what the room holds.
func (m *Meter) Fits() bool { return m.Hold(0) }
