package remoting

// putValue is PUT_KV_CONFIG. The journal does not keep values.
func putValue(r *request) {
	if namespace, key, value := r.text("namespace"), r.text("key"), r.text("value"); r.wellFormed() {
		r.answer(r.live.SetValue(namespace, key, value))
	}
}
