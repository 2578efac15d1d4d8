package remoting

import "github.com/mqlab/mqlab/server/internal/remoting/internal/frame"

// ConsumersChanged sends NOTIFY_CONSUMER_IDS_CHANGED, on which the client rebalances.
func (c *conn) ConsumersChanged(group string) {
	c.ask(outgoing{Head: frame.Head{Code: 40, Flag: frame.Oneway, Fields: []string{"consumerGroup", group}}})
}
