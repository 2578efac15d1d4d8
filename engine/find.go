package engine

import (
	"slices"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/broker"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/internal/store"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// find looks records up as mqadmin does. The index compares only hashes; the client drops the false hits (STORE-6).
func (w *World) find(c scenario.Find) {
	lookup := &view.Lookup{At: w.Now(), Topic: c.Topic, By: event.ReasonKey, Text: c.Key, Code: protocol.NoMessage}
	if c.MsgID != "" {
		lookup.By, lookup.Text = event.ReasonMsgID, c.MsgID
	}
	if c.OffsetMsgID != "" {
		lookup.By, lookup.Text = event.ReasonOffsetMsgID, c.OffsetMsgID
	} else {
		lookup.Hash = store.IndexHash(c.Topic, lookup.Text)
		lookup.Slot = int(lookup.Hash % store.IndexSlots)
	}
	found := event.Event{Kind: event.Found, Topic: c.Topic, Reason: lookup.By, Detail: lookup.Text}
	for _, b := range w.brokers {
		if r := b.RecordAt(c.OffsetMsgID); r != nil {
			lookup.Hits, found.Topic = append(lookup.Hits, w.hit(b, r, true)), r.Topic
		}
		if _, has := b.Topic(c.Topic); (has || message.IsInternal(c.Topic)) && c.OffsetMsgID == "" {
			for _, r := range b.Lookup(lookup.Hash) {
				lookup.Hits = append(lookup.Hits, w.hit(b, r, r.Topic == c.Topic && slices.Contains(store.IndexKeys(r), lookup.Text)))
			}
		}
	}
	for _, hit := range lookup.Hits {
		if !hit.False {
			lookup.Code = protocol.Success
			found.Count++
		}
		if found.Group == "" && len(hit.Tracks) > 0 {
			found.Group, found.Result = hit.Tracks[0].Group, hit.Tracks[0].Answer
		}
	}
	found.SetIndexHits(len(lookup.Hits))
	w.admin.lookup = lookup
	w.env.Emit(found)
}

func (w *World) hit(b *broker.Broker, r *message.Record, genuine bool) view.Hit {
	hit := view.Hit{
		Message: r.Label(), QueueID: view.QueueID{Broker: r.Broker, Topic: r.Topic, Queue: r.Queue}, Offset: r.Offset,
		MsgID: r.ID(), OffsetMsgID: r.OffsetMsgID, StoredAt: r.StoredAt, False: !genuine,
	}
	for _, g := range w.scenario.Groups {
		if answer := b.Track(g.Name, r); genuine && answer != "" {
			track := view.Track{Group: g.Name, Answer: answer}
			track.Truth, track.Deliveries = w.tracker.Truth(r.Ordinal, g.Name)
			if known, _ := w.tracker.Dossier(r.Ordinal); known.Restored && track.Truth == view.Waiting {
				track.Truth = view.Restored
			}
			hit.Tracks = append(hit.Tracks, track)
		}
	}
	return hit
}
