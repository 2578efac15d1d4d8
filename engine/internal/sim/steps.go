package sim

// InTurn does a step for each item, starting one only when the last has called next, like a blocking loop.
func InTurn[T any](items []T, step func(item T, next func()), done func()) {
	if len(items) == 0 {
		done()
		return
	}
	step(items[0], func() { InTurn(items[1:], step, done) })
}

// Together starts a step for every item, and calls done when each has called its own.
func Together[T any](items []T, step func(item T, done func()), done func()) {
	left := len(items) + 1
	one := func() {
		left--
		if left == 0 {
			done()
		}
	}
	for _, item := range items {
		step(item, one)
	}
	one()
}
