package producer

import (
	"cmp"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/view"
)

// Transactions is the applications' database of local transactions, by message ordinal.
// Every producer shares it, since any of a group may be asked (TX-5).
type Transactions map[int]*transaction

type transaction struct {
	*scenario.Transaction
	label   view.Message
	owner   *process
	outcome string // empty until the call that began it has ended
	checks  int
}

// transact sends the half message, runs the local transaction only after SEND_OK, and gives the verdict (TX-1, TX-2).
func (p *process) transact(request *Request, spec *scenario.Transaction, done func(*Result)) {
	tx := &transaction{Transaction: spec, label: request.Messages[0].Label(), owner: p}
	p.producer.transactions[tx.label.Ordinal] = tx
	request.Mode = "sync"
	p.sender.Send(request, func(result *Result) {
		if result.Status != event.StatusSendOK {
			if tx.outcome = event.ResultRollback; result.Stored() {
				p.endTransaction(result.Records[0], tx.outcome, event.ReasonNotStoreOK)
			}
			done(result)
			return
		}
		p.localOf = tx
		p.local = p.After(spec.Takes.Milliseconds(), func() {
			tx.outcome = cmp.Or(spec.Local, event.ResultCommit)
			p.endTransaction(result.Records[0], tx.outcome, event.ReasonLocal)
			done(result)
		})
	})
}

func (p *process) answerCheck(half *message.Record) {
	tx := p.producer.transactions[half.Ordinal]
	if tx == nil { // it was settled and evicted while the check was on its way
		return
	}
	verdict := tx.outcome
	switch {
	case len(tx.Checks) > 0:
		verdict = tx.Checks[min(tx.checks, len(tx.Checks)-1)]
		tx.checks++
	case verdict == "" && tx.owner.Ended(): // the database rolled it back when its process died
		verdict = event.ResultRollback
	case verdict == "":
		verdict = event.ResultUnknown
	}
	p.endTransaction(half, verdict, event.ReasonCheck)
}

func (p *process) endTransaction(half *message.Record, verdict, reason string) {
	e := half.Message.Event(event.Verdict)
	e.Producer, e.Broker, e.Result, e.Reason = p.producer.Name, half.Broker, verdict, reason
	p.Follow(e)
	p.port.Oneway(p.routes.Master(half.Broker), protocol.EndTransaction{Half: half, Verdict: verdict, FromCheck: reason == event.ReasonCheck}, nil)
}
