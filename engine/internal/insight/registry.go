package insight

// handle stands for a name in a registry. Stories hold handles, not names, because the collector
// must follow every pointer of every story that is kept. The empty name is 0.
type handle int32

// registry numbers the names that it is shown, and keeps something for each.
type registry[Name comparable, T any] struct {
	handles map[Name]handle
	names   []Name
	values  []*T
	recent  handle
}

func newRegistry[Name comparable, T any]() registry[Name, T] {
	var empty Name
	return registry[Name, T]{handles: map[Name]handle{empty: 0}, names: []Name{empty}, values: []*T{new(T)}}
}

func (r *registry[Name, T]) handle(name Name) handle {
	if r.names[r.recent] == name {
		return r.recent
	}
	h, known := r.handles[name]
	if !known {
		h = handle(len(r.names))
		r.handles[name], r.names, r.values = h, append(r.names, name), append(r.values, new(T))
	}
	r.recent = h
	return h
}

func (r *registry[Name, T]) of(name Name) *T {
	h := r.handle(name)
	return r.values[h]
}
