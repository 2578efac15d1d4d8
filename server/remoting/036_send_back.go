package remoting

// sendBack is CONSUMER_SEND_MSG_BACK.
func sendBack(r *request) {
	group, position, level, most := r.text("group"), r.long("offset"), r.int("delayLevel"), r.optional("maxReconsumeTimes")
	if r.wellFormed() {
		r.live.SendBack(group, position, level, most, r.answer)
	}
}
