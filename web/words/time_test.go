package words

import (
	"math/rand/v2"
	"testing"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
)

func TestEveryTimeOnTheScreenCanBeTypedBack(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		ms := chance.Int64N(limit.Time.Milliseconds()) >> chance.IntN(32)
		// A duration is shown to the ms below 1 s, to 0.1 s below 10 s, and then to the second.
		shown := ms
		if ms >= 10*second {
			shown = (ms + 500) / second * second
		} else if ms >= second {
			shown = (ms + 50) / 100 * 100
		}
		for text, want := range map[string]int64{
			english.Duration(ms): shown, chinese.Duration(ms): shown, Clock(ms): ms / second * second, Instant(ms): ms,
		} {
			if s, err := scenario.Parse([]byte("until: " + text)); err != nil || s.Until.Milliseconds() != want {
				t.Fatalf("%q is not read as %d ms: %v", text, want, err)
			}
		}
	}
}
