package web

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// show is what a room has for a demo.
type show struct {
	deck     deck
	shared   bool
	maySend  bool
	audience int // its pages that are connected
}

// personalControls change nothing but what their own viewer sees. They are all that an audience may use.
var personalControls = []string{"select", "tab", "dismiss", "choose", "why-ask", "fork"}

func (s *show) view(viewer viewerState) stage.Presentation {
	view := stage.Presentation{Role: s.role(viewer), MaySend: s.maySend, Scenes: s.deck.titles(), At: s.deck.at}
	if view.Role == stage.Presenting {
		view.Audience = s.audience
	}
	return view
}

func (s *show) role(viewer viewerState) stage.Role {
	switch {
	case viewer.audience && s.maySend:
		return stage.Sending
	case viewer.audience:
		return stage.Watching
	case s.shared:
		return stage.Presenting
	}
	return ""
}

func letAudience(v *Viewer, may string) {
	v.room.show.maySend = v.room.show.shared && stage.Role(may) == stage.Sending
}

// takeFork returns the work for a page that has asked to go on alone, once.
func (v *Viewer) takeFork() *replay.Document {
	asked := v.state.forking && v.room.keeping.base != ""
	if v.state.forking = false; !asked {
		return nil
	}
	document := v.room.kept().Document()
	return &document
}

// judgeAudience refuses a command that somebody without the presenter's token may not give.
func (r *Room) judgeAudience(command scenario.Command) error {
	send, sends := command.(scenario.Send)
	work := r.work()
	switch {
	case !sends:
		return refuse("presenter-only")
	case !r.show.maySend:
		return refuse("watch-only")
	case !isPlain(send):
		return refuse("audience-send", strconv.Itoa(maxAudienceSendBytes))
	case send.Topic != "" && !slices.Contains(r.world.View().Topics, send.Topic): // a broker would create it
		return refuse("audience-topic")
	case work.Position.Before(work.End()) || r.trip != nil && r.trip.hunt != nil: // it would cut off the presenter's future
		return refuse("audience-past")
	case !replay.HalfEmpty(work.Commands):
		return refuse("audience-full")
	}
	return nil
}

// isPlain reports whether a send is one short message. A field that is added to Send is refused until it is named here.
func isPlain(send scenario.Send) bool {
	plain := scenario.Send{Producer: send.Producer, ShardingKey: send.ShardingKey, Message: scenario.Message{
		Topic: send.Topic, Key: send.Key, Tag: send.Tag, Body: send.Body, DelayLevel: send.DelayLevel,
	}}
	return reflect.DeepEqual(send, plain) && len(scenario.FormatCommand(send)) <= maxAudienceSendBytes
}

// admitAudience is judgeAudience, within the rates of the sender and of the whole audience.
func (h *Hall) admitAudience(now time.Time, command scenario.Command, sender *rate.Limiter) error {
	if err := h.room.judgeAudience(command); err != nil {
		return err
	}
	if !sender.AllowN(now, 1) || !h.audienceSends.AllowN(now, 1) {
		return refuse("too-fast")
	}
	return nil
}
