package server

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mqlab/mqlab/web/budget"
	"github.com/mqlab/mqlab/web/shared"
)

// withRooms runs a test on a fake clock. hold takes a room and returns how to let it go.
func withRooms(t *testing.T, test func(t *testing.T, rs *rooms, hold func(id string) func())) {
	synctest.Test(t, func(t *testing.T) {
		rs := must(newRooms(quietScenes, nil, budget.Default, slog.New(slog.DiscardHandler)))
		test(t, rs, func(id string) func() {
			_, release, err := rs.acquire(roomKey{id: id}, true)
			if err != nil {
				t.Fatal(err)
			}
			return release
		})
	})
}

func (rs *rooms) held(id string) *hostedRoom { return rs.find(roomKey{id: id}, nil) }

func sharedID(i int) string { return fmt.Sprintf("%020x", i) }

func TestARoomExpiresOnlyWhenIdle(t *testing.T) {
	for _, id := range []string{"a", sharedID(1)} {
		withRooms(t, func(t *testing.T, rs *rooms, hold func(string) func()) {
			hold(id)()
			room, release := rs.held(id), hold(id)
			time.Sleep(2 * roomIdleTime)
			release()
			time.Sleep(roomIdleTime - time.Second)
			if room == nil || rs.held(id) != room {
				t.Fatal("the room went early")
			}
			time.Sleep(2 * time.Second)
			if rs.held(id) != nil {
				t.Error("the idle room is still held")
			}
		})
	}
}

func TestAFullServerGivesUpOnlyItsLongestIdleRoom(t *testing.T) {
	withRooms(t, func(t *testing.T, rs *rooms, hold func(string) func()) {
		var releases []func()
		for i := range maxPrivateRooms {
			releases = append(releases, hold(strconv.Itoa(i)))
		}
		for i := range maxSharedRooms {
			hold(sharedID(i))
		}
		for _, id := range []string{"new", sharedID(maxSharedRooms)} {
			if _, _, err := rs.acquire(roomKey{id: id}, true); !errors.Is(err, shared.ErrFull) {
				t.Fatalf("%s got %v, want a refusal", id, err)
			}
		}
		releases[7]()
		time.Sleep(time.Second)
		releases[3]()
		hold("new")
		if rs.held("7") != nil || rs.held("3") == nil {
			t.Error("want room 7 gone and room 3 kept")
		}
	})
}
