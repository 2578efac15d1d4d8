//go:build unix

// Package disktest stands in for a full disk in tests.
package disktest

import (
	"syscall"
	"testing"
)

// Fill makes every write of this process fail past a size of file, until free is called or the test ends.
// A test that calls it must not run in parallel.
func Fill(t testing.TB, size uint32) (free func()) {
	t.Helper()
	var before syscall.Rlimit
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: before.Max}))
	free = func() { check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)) }
	t.Cleanup(free)
	return free
}
