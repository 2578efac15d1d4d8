package remoting

import (
	"strings"

	"github.com/mqlab/mqlab/engine/live"
)

// A consumer's consumeType and messageModel.
const (
	pullConsumer, pushConsumer = "CONSUME_ACTIVELY", "CONSUME_PASSIVELY"
	broadcasting, clustering   = "BROADCASTING", "CLUSTERING"
)

// heartbeat is HEART_BEAT. The reply does not offer version 2, so clients always send their subscriptions.
func heartbeat(r *request) {
	var body struct {
		ClientID        string
		ProducerDataSet []struct{ GroupName string }
		ConsumerDataSet []struct {
			GroupName, ConsumeType, MessageModel, ConsumeFromWhere string
			SubscriptionDataSet                                    []subscriptionData
		}
	}
	if r.decodeBody(&body); !r.wellFormed() {
		return
	}
	beat := live.Heartbeat{ClientID: body.ClientID}
	for _, p := range body.ProducerDataSet {
		beat.Producers = append(beat.Producers, p.GroupName)
	}
	for _, c := range body.ConsumerDataSet {
		consumer := live.Consumer{
			Group: c.GroupName, Broadcast: strings.EqualFold(c.MessageModel, broadcasting), Pulls: c.ConsumeType == pullConsumer,
			ConsumeFromWhere: c.ConsumeFromWhere,
		}
		for _, s := range c.SubscriptionDataSet {
			consumer.Subscriptions = append(consumer.Subscriptions, s.subscription())
		}
		beat.Consumers = append(beat.Consumers, consumer)
	}
	r.language, r.version = r.Language, r.Version
	r.live.Heartbeat(beat, r.answer)
}
