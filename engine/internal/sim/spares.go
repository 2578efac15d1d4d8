package sim

// Spares keeps a few objects that are done with, for the paths that every message takes.
type Spares[T any] struct{ kept []*T }

// Take returns one as it was left, or a new one.
func (s *Spares[T]) Take() *T {
	last := len(s.kept) - 1
	if last < 0 {
		return new(T)
	}
	taken := s.kept[last]
	s.kept = s.kept[:last]
	return taken
}

// Give hands back one that nothing refers to any more.
func (s *Spares[T]) Give(spare *T) {
	const most = 64
	if len(s.kept) < most {
		s.kept = append(s.kept, spare)
	}
}
