package live

import (
	"cmp"
	"strconv"

	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
)

const longestExpression = 16 << 10

// Subscription is a topic and what is wanted of it.
type Subscription struct {
	scenario.Subscription
	Version int64
}

// Tags lists the tags that it names. It is empty for all tags, and for SQL92.
func (s Subscription) Tags() []string {
	parsed, _ := s.parse()
	return parsed.Tags.List()
}

func (s Subscription) parse() (protocol.Subscription, Reply) {
	parsed := protocol.Subscription{Topic: s.Topic, Expression: cmp.Or(s.Expression, "*"), Version: s.Version}
	var err error
	switch {
	case !message.IsLegalTopic(s.Topic):
		return parsed, badName("topic", s.Topic)
	case len(s.Expression) > longestExpression:
		return parsed, refusal(protocol.BadSubscription, "the expression is longer than "+strconv.Itoa(longestExpression)+" bytes")
	case s.SQL:
		parsed.SQL, err = filter.ParseSQL(s.Expression, filter.V5)
	default:
		parsed.Tags, err = filter.ParseTags(s.Expression)
	}
	if err != nil {
		return parsed, refusal(protocol.BadSubscription, err.Error())
	}
	return parsed, Reply{}
}

// CheckSubscription tells whether the broker could filter by an expression.
func (c *Conn) CheckSubscription(s Subscription, answer func(Reply)) {
	if _, refused := s.parse(); refused.Code != Success || !s.SQL {
		answer(refused)
		return
	}
	c.ask(c.tools, protocol.CheckClientConfig{}, answer)
}
