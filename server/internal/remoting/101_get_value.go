package remoting

import "github.com/mqlab/mqlab/engine/live"

// getValue is GET_KV_CONFIG.
func getValue(r *request) {
	switch value, has := r.live.Value(r.text("namespace"), r.text("key")); {
	case !r.wellFormed():
	case has:
		r.succeed("value", value)
	default:
		r.refuse(live.QueryNotFound, "there is no such value")
	}
}
