package why

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// events are in order of id. A search that finds nothing gives nil, which every other search and a chain accept.
type events []event.Event

type test = func(*event.Event) bool

func passes(e *event.Event, tests []test) bool {
	return !slices.ContainsFunc(tests, func(holds test) bool { return !holds(e) })
}

func (list events) first(tests ...test) *event.Event {
	for i := range list {
		if passes(&list[i], tests) {
			return &list[i]
		}
	}
	return nil
}

func (list events) last(tests ...test) *event.Event {
	for i := len(list) - 1; i >= 0; i-- {
		if passes(&list[i], tests) {
			return &list[i]
		}
	}
	return nil
}

func (list events) all(tests ...test) (found []*event.Event) {
	for i := range list {
		if passes(&list[i], tests) {
			found = append(found, &list[i])
		}
	}
	return found
}

func (list events) after(e *event.Event) events {
	if e == nil {
		return list
	}
	return list[sort.Search(len(list), func(i int) bool { return list[i].ID > e.ID }):]
}

func (list events) before(e *event.Event) events {
	if e == nil {
		return list
	}
	return list[:sort.Search(len(list), func(i int) bool { return list[i].ID >= e.ID })]
}

// causeOf finds the event that caused another, if it is in the list.
func (list events) causeOf(e *event.Event) *event.Event {
	return list.last(func(cause *event.Event) bool { return e != nil && cause.ID == e.Cause })
}

// is tests the kind and, if any are given, the reason.
func is(kind event.Kind, reasons ...string) test {
	return func(e *event.Event) bool {
		return e.Kind == kind && (reasons == nil || slices.Contains(reasons, e.Reason))
	}
}

func either(tests ...test) test {
	return func(e *event.Event) bool {
		return slices.ContainsFunc(tests, func(holds test) bool { return holds(e) })
	}
}

func ofNode(kind event.Kind, node string) test {
	return func(e *event.Event) bool { return e.Kind == kind && e.Node == node }
}

func by(member string) test { return func(e *event.Event) bool { return e.Member == member } }

func result(word string) test { return func(e *event.Event) bool { return e.Result == word } }

func queueOf(e *event.Event) view.QueueID {
	return view.QueueID{Broker: e.Broker, Topic: e.Topic, Queue: e.Queue}
}

func onQueueOf(other *event.Event) test {
	return func(e *event.Event) bool { return queueOf(e) == queueOf(other) }
}

func onRecordOf(other *event.Event) test {
	return func(e *event.Event) bool { return e.Offset == other.Offset && queueOf(e) == queueOf(other) }
}

func messageOf(e *event.Event) view.Message {
	return view.Message{Ordinal: e.Message, Key: e.Key, Tag: e.Tag}
}

func span(ms int64) time.Duration { return time.Duration(max(ms, 0)) * time.Millisecond }

// finding is a view.Finding in the making.
type finding view.Finding

// found begins a finding. The event that it is about is a link too, unless it only names things.
func found(code string, about *event.Event, links ...*event.Event) *finding {
	f := &finding{Code: code, About: *about, Args: map[string]any{}}
	return f.link(about).link(links...)
}

func (f *finding) link(links ...*event.Event) *finding {
	for _, e := range links {
		if e == nil || e.ID == 0 {
			continue
		}
		if i, has := slices.BinarySearchFunc(f.Chain, e.ID, func(link event.Event, id event.ID) int { return cmp.Compare(link.ID, id) }); !has {
			f.Chain = slices.Insert(f.Chain, i, *e)
		}
	}
	return f
}

func (f *finding) with(name string, value any) *finding {
	f.Args[name] = value
	return f
}
