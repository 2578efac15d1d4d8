package main

import (
	"context"
	"errors"
	"net"
	"os"
	"testing"
)

// otherSystem answers every bind alike, and opens nothing.
type otherSystem struct{ refusal error }

func (s otherSystem) Listen(context.Context, string, string) (net.Listener, error) {
	return nil, s.refusal
}

func TestAPortThatAnswersIsTakenThoughTheSystemWouldBindIt(t *testing.T) {
	_, port := takePort(t)
	for _, host := range []string{"127.0.0.1", "localhost", "", "0.0.0.0", "::"} {
		if _, err := listenIfFree(t.Context(), otherSystem{}, host, port); !errors.Is(err, errPortTaken) {
			t.Errorf("%q: %v", host, err)
		}
	}
}

func TestOnlyTheSystemsOwnErrorMeansTaken(t *testing.T) {
	for cause, want := range map[error]error{errAddressInUse: errPortTaken, os.ErrPermission: os.ErrPermission} {
		system := otherSystem{&net.OpError{Op: "listen", Err: os.NewSyscallError("bind", cause)}}
		if _, err := listenIfFree(t.Context(), system, "127.0.0.1", "0"); !errors.Is(err, want) {
			t.Errorf("%v gave %v", cause, err)
		}
	}
}

func TestAPortThatWasGivenUpIsFree(t *testing.T) {
	first, err := listenIfFree(t.Context(), new(net.ListenConfig), "127.0.0.1", "0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(first.Addr().String())
	_ = first.Close()
	second, err := listenIfFree(t.Context(), new(net.ListenConfig), "127.0.0.1", port)
	if err != nil {
		t.Fatal(err)
	}
	_ = second.Close()
}
