package room

import (
	"strconv"
	"time"

	"github.com/mqlab/mqlab/web/internal/playback"
	"github.com/mqlab/mqlab/web/internal/refusal"
)

// TimelineControls are those of the transport bar and the scrubber, for a mode whose driver is that timeline.
func TimelineControls(t *playback.Timeline) Controls {
	return Controls{
		"play": Always(func(*Viewer, string) { t.SetPaused(false) }),
		"pause": func(_ *Viewer, now time.Time, _ string) error {
			t.Pause(now)
			return nil
		},
		"step":       Always(func(*Viewer, string) { t.Step() }),
		"next-timer": Always(func(*Viewer, string) { t.NextTimer() }),
		"speed": Always(func(_ *Viewer, value string) {
			if speed, err := strconv.ParseFloat(value, 64); err == nil {
				t.SetSpeed(speed)
			}
		}),
		"seek": func(_ *Viewer, _ time.Time, ms string) error { return seek(t, ms) },
		"why-seek": func(v *Viewer, _ time.Time, ms string) error {
			v.holdAnswer(t)
			return seek(t, ms)
		},
		"step-back":    Button(t.StepBack),
		"run-until":    Always(func(_ *Viewer, target string) { t.RunUntil(target) }),
		"restart":      Button(t.Restart),
		"undo":         Button(t.Undo),
		"redo":         Button(t.Redo),
		"dismiss-note": Always(func(*Viewer, string) { t.DismissNote() }),
	}
}

func seek(t *playback.Timeline, value string) error {
	ms, err := ParseMoment(value)
	if err != nil {
		return err
	}
	return t.SeekTo(ms)
}

// ParseMoment reads the virtual ms that the scrubber sends.
func ParseMoment(value string) (int64, error) {
	ms, err := strconv.ParseInt(value, 10, 64)
	if err != nil || ms < 0 {
		return 0, refusal.New("bad-moment")
	}
	return ms, nil
}
