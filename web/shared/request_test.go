package shared

import (
	"encoding/json"
	"testing"
)

type requestAnswer struct {
	T     int64
	Error struct{ Code string }
}

// outwait steps a request just before its time is up, when it must have no answer, and again when it is.
func (v *host) outwait(command string) (status int, answer requestAnswer) {
	v.t.Helper()
	request := v.Request(v.now, []byte(command), true)
	if early := request.Step(v.now.Add(requestTime - 1)); early != nil {
		v.t.Fatalf("%s is answered early: %d %s", command, early.Status, early.Body)
	}
	v.now = v.now.Add(requestTime)
	late := request.Step(v.now)
	if late == nil || json.Unmarshal(late.Body, &answer) != nil {
		v.t.Fatalf("%s is answered with %+v", command, late)
	}
	return late.Status, answer
}

func TestARequestThatOutlastsItsTimeIsAnswered(t *testing.T) {
	const end = 29 * 24 * 3_600_000
	v := openHost(t)
	v.join("presenter", true).control("scene", "1")
	if status, answer := v.outwait(`{"op":"advance","by":"29d"}`); status != 202 || answer.T <= 0 || answer.T >= end {
		t.Errorf("an advance under way: %d %+v", status, answer)
	}
	if status, answer := v.outwait(`{"op":"send"}`); status != 409 || answer.Error.Code != "travelling" {
		t.Errorf("a command behind it: %d %+v", status, answer)
	}
	if recording := v.room.Timeline().Recording(); recording.Position.Now != end || len(recording.Commands)+len(v.room.Timeline().Postponed()) != 0 {
		t.Errorf("the advance must go on, and the refused command leave no trace: %+v", recording)
	}
}
