package server

import (
	"errors"
	"log/slog"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

// withRooms runs a test on a fake clock. hold takes a room and returns how to let it go.
func withRooms(t *testing.T, test func(t *testing.T, rs *rooms, hold func(id string) func())) {
	synctest.Test(t, func(t *testing.T) {
		rs := newRooms([]byte(quietScene), slog.New(slog.DiscardHandler))
		test(t, rs, func(id string) func() {
			_, release, err := rs.acquire(id)
			if err != nil {
				t.Fatal(err)
			}
			return release
		})
	})
}

func TestARoomExpiresOnlyWhenIdle(t *testing.T) {
	withRooms(t, func(t *testing.T, rs *rooms, hold func(string) func()) {
		hold("a")()
		room, release := rs.find("a", nil), hold("a")
		time.Sleep(2 * roomIdleTime)
		release()
		time.Sleep(roomIdleTime - time.Second)
		if room == nil || rs.find("a", nil) != room {
			t.Fatal("the room went early")
		}
		time.Sleep(2 * time.Second)
		if rs.find("a", nil) != nil {
			t.Error("the idle room is still held")
		}
	})
}

func TestAFullServerGivesUpOnlyItsLongestIdleRoom(t *testing.T) {
	withRooms(t, func(t *testing.T, rs *rooms, hold func(string) func()) {
		var releases []func()
		for i := range maxRooms {
			releases = append(releases, hold(strconv.Itoa(i)))
		}
		if _, _, err := rs.acquire("new"); !errors.Is(err, errFull) {
			t.Fatalf("got %v, want a refusal", err)
		}
		releases[7]()
		time.Sleep(time.Second)
		releases[3]()
		hold("new")
		if rs.find("7", nil) != nil || rs.find("3", nil) == nil {
			t.Error("want room 7 gone and room 3 kept")
		}
	})
}

func TestReloadsNeverFillARoom(t *testing.T) {
	room := must(newRooms([]byte(quietScene), slog.New(slog.DiscardHandler)).newRoom(""))
	for i := range 3 * maxViewersPerRoom {
		room.leave(must(room.join(strconv.Itoa(i), "en", func(error) {})))
	}
	if len(room.seats) != maxViewersPerRoom {
		t.Errorf("the room remembers %d pages", len(room.seats))
	}
}
