package insight

import (
	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/view"
)

// Place names a stored record.
type Place struct {
	view.QueueID
	Offset int64
}

// shard is a topic on one broker.
type shard struct{ broker, topic string }

// spot is a Place as a story holds it. Its zero value is nowhere.
type spot struct {
	shard  handle
	queue  int32
	offset int64
}

func queueOf(e *event.Event) view.QueueID {
	return view.QueueID{Broker: e.Broker, Topic: e.Topic, Queue: e.Queue}
}

func (t *Tracker) spotOf(e *event.Event) spot {
	return spot{t.shards.handle(shard{e.Broker, e.Topic}), int32(e.Queue), e.Offset}
}

func (t *Tracker) place(at spot) Place {
	on := &t.shards.names[at.shard]
	return Place{view.QueueID{Broker: on.broker, Topic: on.topic, Queue: int(at.queue)}, at.offset}
}
