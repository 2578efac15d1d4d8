package remoting

import "github.com/mqlab/mqlab/engine/live"

var verdicts = map[int]string{0: "unknown", 8: "commit", 12: "rollback"}

// endTransaction is END_TRANSACTION.
func endTransaction(r *request) {
	v := live.Verdict{
		ProducerGroup: r.text("producerGroup"), Position: r.long("commitLogOffset"), Offset: r.long("tranStateTableOffset"),
		Result: verdicts[r.int("commitOrRollback")], FromCheck: r.Fields["fromTransactionCheck"] == "true",
	}
	if v.Result == "" {
		r.blame("commitOrRollback is 0, 8 or 12")
	}
	if r.wellFormed() {
		r.live.EndTransaction(v, r.answer)
	}
}
