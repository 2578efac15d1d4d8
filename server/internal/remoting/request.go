package remoting

import (
	"encoding/json"
	"strconv"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

// request is a frame being handled, under the host's lock. Its fields last only until its handler returns; it can be answered later.
type request struct {
	*conn
	frame.Frame
	// mistake is the first field that was asked for and is missing or malformed.
	mistake string
	// promises says that a success tells the client that something is stored.
	promises bool
}

func (r *request) text(name string) string {
	value, has := r.Fields[name]
	if !has {
		r.blame("the header lacks " + name)
	}
	return value
}

func (r *request) number(name string, bits int) int64 {
	n, err := strconv.ParseInt(r.text(name), 10, bits)
	if err != nil {
		r.blame(name + " is not a " + strconv.Itoa(bits) + "-bit integer")
	}
	return n
}

func (r *request) int(name string) int { return int(r.number(name, 32)) }

func (r *request) long(name string) int64 { return r.number(name, 64) }

// optional is nil for a field that is left out.
func (r *request) optional(name string) *int {
	if r.Fields[name] == "" {
		return nil
	}
	return new(r.int(name))
}

func (r *request) intOr(name string, otherwise int) int {
	if r.Fields[name] == "" {
		return otherwise
	}
	return r.int(name)
}

func (r *request) decodeBody(into any) {
	if err := json.Unmarshal(r.Body, into); err != nil {
		r.blame("the body is not the JSON of this request")
	}
}

func (r *request) blame(mistake string) {
	if r.mistake == "" {
		r.mistake = mistake
	}
}

// wellFormed refuses the request unless every field read so far was good.
func (r *request) wellFormed() bool {
	if r.mistake != "" {
		r.refuse(live.SystemError, r.mistake)
	}
	return r.mistake == ""
}

// refused passes a refusal on, and says whether it was one.
func (r *request) refused(result live.Reply) bool {
	if result.Code != live.Success {
		r.answer(result)
	}
	return result.Code != live.Success
}

func (r *request) refuse(code int, remark string) { r.answer(live.Reply{Code: code, Remark: remark}) }

// answer gives a code and a remark, and nothing else.
func (r *request) answer(result live.Reply) { r.respond(reply(r.Opaque, result)) }

// succeed takes each field's name and then its value.
func (r *request) succeed(fields ...string) { r.respond(reply(r.Opaque, live.Reply{}, fields...)) }

func (r *request) succeedWith(body any) {
	out := reply(r.Opaque, live.Reply{})
	if written, isWritten := body.([]byte); isWritten {
		out.body = written
	} else {
		out.body = marshal(body)
	}
	r.respond(out)
}

func (r *request) respond(out outgoing) {
	if !r.oneway() {
		out.promises = out.promises || r.promises && out.Code == live.Success
		r.send(out)
	}
}

func (r *request) oneway() bool { return r.Flag&frame.Oneway != 0 }

func reply(opaque int32, result live.Reply, fields ...string) outgoing {
	return outgoing{Head: frame.Head{Code: result.Code, Opaque: opaque, Flag: frame.Reply, Remark: result.Remark, Fields: fields}}
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
