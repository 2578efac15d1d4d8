package remoting

import (
	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/record"
)

// CheckTransaction sends CHECK_TRANSACTION_STATE, with the half message as it would be in its real queue.
func (c *conn) CheckTransaction(half *live.Record) {
	shown := *half
	shown.Topic, shown.Queue = half.Properties.Value(live.RealTopic), live.BoundQueue(half)
	c.ask(outgoing{records: []*live.Record{&shown}, Head: frame.Head{Code: 39, Flag: frame.Oneway, Fields: []string{
		"commitLogOffset", decimal(half.Position), "tranStateTableOffset", decimal(half.Offset), "topic", shown.Topic,
		"msgId", half.ID(), "transactionId", half.ID(), "offsetMsgId", record.OffsetID(c.store, half.Position), "bname", half.Broker,
	}}})
}
