//go:build unix

package liveroom

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/internal/disktest"
	"github.com/mqlab/mqlab/server/internal/livehost"
)

func TestOnAFullDiskACommandIsEitherKeptOrRefused(t *testing.T) {
	options := Options{Config: livehost.Config{Dir: t.TempDir()}}
	l := startLive(t, options)
	free := disktest.Fill(t, 1<<20)
	send, accepted := fmt.Sprintf(`{"op":"send","topic":"orders","body":%q}`, strings.Repeat("x", 100_000)), 0
	for range 12 {
		if status, _ := l.request("POST", "/api/rooms/live/commands", send); status == http.StatusOK {
			accepted++
		}
	}
	if code := l.call(422, "POST commands", send).Error.Code; code != "live-disk" || accepted == 0 {
		t.Errorf("%d were accepted, and then %s", accepted, code)
	}
	free()
	before := l.call(200, "GET topics/orders/messages", "").Total
	l.stop()
	if after := startLive(t, options).call(200, "GET topics/orders/messages", "").Total; before != accepted || after != accepted {
		t.Errorf("%d were accepted, %d stored, and %d kept", accepted, before, after)
	}
}
