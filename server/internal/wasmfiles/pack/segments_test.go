package main

import (
	"bytes"
	"slices"
	"testing"
)

func TestJoiningDataKeepsMemoryAndOtherSections(t *testing.T) {
	header, other := []byte("\x00asm\x01\x00\x00\x00"), []byte{5, 3, 1, 0, 1}
	cut := []byte{dataSection, 14, 2, 0, i32Const, 5, end, 1, 'c', 0, i32Const, 1, end, 2, 'a', 'b'}
	whole := []byte{dataSection, 12, 1, 0, i32Const, 0, end, 6, 0, 'a', 'b', 0, 0, 'c'}
	got, err := rewrite(slices.Concat(header, other, cut))
	if want := slices.Concat(header, other, whole); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := rewrite(slices.Concat(header, cut[:9])); err == nil {
		t.Error("a module that is cut short was accepted")
	}
}
