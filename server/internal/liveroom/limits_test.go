package liveroom

import (
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/internal/livehost"
)

func TestThePageAndTheLogNameALimitAndWhatIsNotDrawn(t *testing.T) {
	var log strings.Builder
	lab := startLive(t, Options{Config: livehost.Config{Memory: 1 << 20, Log: slog.New(slog.NewTextHandler(&log, nil))}})
	for n := range 100 {
		lab.call(http.StatusOK, "POST commands", fmt.Sprintf("{op: add, topic: t%d}", n))
	}
	for range 10 {
		lab.request(http.MethodPost, "/api/rooms/live/commands", "{op: send, topic: t99, count: 100}")
		lab.request(http.MethodPost, "/api/rooms/live/commands", "{op: advance, by: 1s}")
	}
	for path, wanted := range map[string][]string{
		"/live/":    {"the limit is 1 MiB", "68 older topics"},
		"/zh/live/": {"上限是 1 MiB", "68 个较早的主题"},
	} {
		_, page := lab.request(http.MethodGet, path, "")
		for _, text := range wanted {
			if !strings.Contains(string(page), text) {
				t.Errorf("%s lacks %q", path, text)
			}
		}
	}
	lab.stop()
	if strings.Count(log.String(), "limit=memory value=1") != 1 {
		t.Errorf("the log: %s", &log)
	}
}
