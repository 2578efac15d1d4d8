package web

import (
	"cmp"
	"errors"
	"time"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/replay"
)

// Request is a command of the HTTP API on its way through a Hall.
type Request struct {
	// Command is nil if Refusal is set.
	Command scenario.Command
	Refusal error

	hall     *Hall
	deadline time.Time
	given    bool
	from     replay.Position // where the room stood before the command
	reach    int64           // how far it had been played
	event    event.ID        // its last event there
	held     int64           // what its world held there
}

// Answer is an HTTP response in JSON.
type Answer struct {
	Status int
	Body   []byte
}

// statuses are those of refusals that are not 422. Package net/http would not fit the WASM.
var statuses = map[string]int{
	"presenter-only": 403, "watch-only": 403, "audience-send": 403, "audience-topic": 403,
	"no-room": 404, "audience-past": 409, "audience-full": 409, "travelling": 409, "halted": 409,
	"request-too-large": 413, "too-fast": 429, "unavailable": 503, "no-memory": 503,
}

// Refusal is one that a host makes by itself, such as "no-room".
func Refusal(code string) error { return refuse(code) }

// Request reads a command, and judges it as it would a page's.
func (h *Hall) Request(now time.Time, text []byte, owner bool) *Request {
	q := &Request{hall: h, deadline: now.Add(requestTime)}
	if owner && !h.ownerActions.AllowN(now, 1) {
		q.Refusal = refuse("too-fast")
		return q
	}
	command, err := parseForm(text)
	if err == nil && !owner {
		err = h.admitAudience(now, command, h.requestSends)
	}
	if q.Refusal = err; err == nil {
		q.Command = command
	}
	return q
}

// Step does a slice of the work, and returns nil until there is an answer. The command waits for a replay
// to end, so that a refusal reaches its sender, and an advance is answered once the clock has arrived.
func (q *Request) Step(now time.Time) *Answer {
	if q.Refusal != nil {
		return Refused(q.Refusal)
	}
	h, r := q.hall, q.hall.room
	clear(h.pictures)
	if r.trip != nil && r.trip.hunt == nil {
		r.travel(now)
	}
	if !q.given && (r.trip == nil || r.trip.hunt != nil) {
		q.from, q.reach, q.event, q.held = r.Recording().Position, r.reach, r.player.LastEvent(), r.world.Bytes()
		if err := r.apply(now, q.Command); err != nil {
			return q.refused(err)
		}
		q.given, h.stored.dirty, r.keeping.changed = true, true, true
		r.travel(now)
	}
	switch shortage := r.shortage(); {
	case shortage != nil:
		if q.given && q.from.Before(r.trip.to) { // the advance is taken back, so that the room can go on from where it was
			r.trip.to, r.trip.needs, r.trip.refused, h.stored.dirty = q.from, q.held, false, true
			r.reach = min(r.reach, max(q.reach, q.from.Now))
		}
		return Refused(shortage)
	case r.halt() != nil:
		return q.refused(r.halt())
	case r.trip == nil:
		return q.done(200)
	case now.Before(q.deadline):
		return nil
	case q.given:
		return q.done(202)
	}
	return Refused(refuse("travelling"))
}

// done also tells of a limit that has cut a command short meanwhile, such as a repeated send during an advance.
func (q *Request) done(status int) *Answer {
	r := q.hall.room
	body := map[string]any{"t": r.world.Now()}
	if cut, ok := errors.AsType[*scenario.Error](r.cutAfter(q.event)); ok {
		body["limit"] = map[string]string{"code": cut.Code, "message": cut.Message}
	}
	return &Answer{Status: status, Body: mustJSON(body)}
}

// refused gives a halt a code of its own, since no other command would fare better. Its message names the limit.
func (q *Request) refused(err error) *Answer {
	if halt := q.hall.room.halt(); halt != nil {
		err = &scenario.Error{Code: "halted", Message: halt.Error()}
	}
	return Refused(err)
}

// Done answers a command that was carried out by the virtual ms t.
func Done(t int64) *Answer {
	return &Answer{Status: 200, Body: mustJSON(map[string]int64{"t": t})}
}

// Refused answers with an error. One that is no refusal is a fault of the host's.
func Refused(err error) *Answer {
	status, code := 500, "internal"
	if refusal, ok := errors.AsType[*scenario.Error](err); ok {
		status, code = cmp.Or(statuses[refusal.Code], 422), refusal.Code
	}
	return &Answer{Status: status, Body: mustJSON(map[string]map[string]string{"error": {"code": code, "message": err.Error()}})}
}
