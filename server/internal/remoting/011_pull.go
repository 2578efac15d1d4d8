package remoting

import "github.com/mqlab/mqlab/engine/live"

// The bits of a pull's sysFlag.
const (
	pullCommits    = 1
	pullMayWait    = 2
	pullHasOwnRule = 4
	pullIsLite     = 16
)

// pull is PULL_MESSAGE and LITE_PULL_MESSAGE (361). It ignores maxMsgBytes.
func pull(r *request) {
	p := live.Pull{
		Group: r.text("consumerGroup"), Topic: r.text("topic"), Queue: r.int("queueId"),
		Offset: r.long("queueOffset"), SubVersion: r.long("subVersion"), MaxMessages: r.int("maxMsgNums"),
	}
	flag := r.int("sysFlag")
	// A new Go consumer sends a heartbeat before it pulls, so one that has sent none is going on from an earlier connection.
	p.Managed = flag&pullIsLite != 0 || r.Language == "GO" && r.live.ClientID == ""
	if flag&pullCommits != 0 {
		p.Commit = r.long("commitOffset")
	}
	if flag&pullMayWait != 0 {
		p.HoldFor = r.long("suspendTimeoutMillis")
	}
	if flag&pullHasOwnRule != 0 {
		p.Own = new(subscriptionData{Topic: p.Topic, SubString: r.Fields["subscription"], ExpressionType: r.Fields["expressionType"]}.subscription())
	}
	if r.wellFormed() {
		r.live.Pull(p, r.answerPull)
	}
}

func (r *request) answerPull(result live.Reply) {
	pulled, isPulled := result.Body.(live.PullResult)
	if !isPulled {
		r.answer(result)
		return
	}
	out := reply(r.Opaque, result,
		"nextBeginOffset", decimal(pulled.Next), "minOffset", decimal(pulled.Min), "maxOffset", decimal(pulled.Max), "suggestWhichBrokerId", "0")
	out.records = pulled.Records
	r.respond(out)
}
