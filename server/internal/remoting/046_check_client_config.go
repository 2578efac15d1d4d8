package remoting

// checkClientConfig is CHECK_CLIENT_CONFIG.
func checkClientConfig(r *request) {
	var body struct{ SubscriptionData subscriptionData }
	if r.decodeBody(&body); r.wellFormed() {
		r.live.CheckSubscription(body.SubscriptionData.subscription(), r.answer)
	}
}
