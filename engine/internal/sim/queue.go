package sim

// Queue is first in, first out. Unlike a slice that is cut at the front, it reuses its room.
type Queue[T any] struct {
	items []T
	head  int
}

// Len counts the items.
func (q *Queue[T]) Len() int { return len(q.items) - q.head }

// Push adds an item at the back.
func (q *Queue[T]) Push(item T) {
	if len(q.items) == cap(q.items) && q.head > q.Len() {
		kept := copy(q.items, q.items[q.head:])
		clear(q.items[kept:])
		q.items, q.head = q.items[:kept], 0
	}
	q.items = append(q.items, item)
}

// Pop takes the item at the front.
func (q *Queue[T]) Pop() (item T) {
	item, q.items[q.head] = q.items[q.head], item
	q.head++
	return item
}
