package remoting

// unlockQueues is UNLOCK_BATCH_MQ.
func unlockQueues(r *request) {
	var body lockBody
	if r.decodeBody(&body); r.wellFormed() {
		r.live.Unlock(body.ConsumerGroup, body.ClientID, body.queues(), r.answer)
	}
}
