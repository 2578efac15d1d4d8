package sim

// FIFO is a queue whose zero value is empty.
type FIFO[T any] struct{ items []T }

// Len is the number of items waiting.
func (q *FIFO[T]) Len() int { return len(q.items) }

// Push adds an item at the back.
func (q *FIFO[T]) Push(item T) { q.items = append(q.items, item) }

// Pop takes the item at the front of a queue that is not empty.
func (q *FIFO[T]) Pop() T {
	var none T
	item := q.items[0]
	q.items[0] = none
	q.items = q.items[1:]
	return item
}
