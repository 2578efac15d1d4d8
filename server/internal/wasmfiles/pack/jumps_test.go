package main

import (
	"bytes"
	"slices"
	"testing"
)

const nop = 0x01

// function is a code section of one function in three pieces, as Go compiles it. Its table sends 0 to the first
// piece, 1 and 2 to the second, and the rest to the third.
func function(first, second, third []byte) []byte {
	return appendVector([]byte{1}, slices.Concat(
		[]byte{1, 2, 0x7e}, // two locals
		[]byte{loop, noResult, block, noResult, block, noResult, block, noResult},
		[]byte{localGet, 0, brTable, 3, 0, 1, 1, 2, end},
		first, []byte{end}, second, []byte{end}, third, []byte{end, end},
	))
}

func jump(to, label byte) []byte { return []byte{i32Const, to, localSet, 0, br, label} }

func when(code ...[]byte) []byte {
	return slices.Concat([]byte{ifOp, noResult}, slices.Concat(code...), []byte{end})
}

func TestForwardJumpsBecomeBranches(t *testing.T) {
	for name, test := range map[string]struct{ from, to []byte }{
		"to the next piece":     {function(jump(2, 2), nil, nil), function([]byte{br, 0}, nil, nil)},
		"over a piece":          {function(jump(3, 2), nil, nil), function([]byte{br, 1}, nil, nil)},
		"past the table's end":  {function(nil, jump(9, 1), nil), function(nil, []byte{br, 0}, nil)},
		"alone in a condition":  {function(when(jump(3, 3)), jump(3, 1), nil), function([]byte{brIf, 1}, []byte{br, 0}, nil)},
		"after more in its arm": {function(when([]byte{nop}, jump(3, 3)), nil, nil), function(when([]byte{nop, br, 2}), nil, nil)},
		"before another arm":    {function(when(jump(3, 3), []byte{elseOp}), nil, nil), function(when([]byte{br, 2, elseOp}), nil, nil)},
	} {
		if got, err := shortenJumps(bytes.NewBuffer(test.from)); err != nil || !bytes.Equal(got, test.to) {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, test.to)
		}
	}
}

func TestOtherCodeIsKept(t *testing.T) {
	for name, code := range map[string][]byte{
		"a jump back":                   function(nil, nil, jump(1, 0)),
		"a jump to its own piece":       function(nil, jump(2, 1), nil),
		"a jump back in a condition":    function(nil, when(jump(1, 2)), nil),
		"a branch to another label":     function(jump(3, 1), nil, nil),
		"a constant that looks like it": function(slices.Concat([]byte{0x44}, jump(3, 2), []byte{0, 0}), nil, nil),
		"a function with no table":      appendVector([]byte{1}, slices.Concat([]byte{0, loop, noResult}, jump(0, 0), []byte{end, end})),
	} {
		if got, err := shortenJumps(bytes.NewBuffer(code)); err != nil || !bytes.Equal(got, code) {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, code)
		}
	}
}

func TestUnknownCodeIsRefused(t *testing.T) {
	for name, code := range map[string][]byte{
		"a vector instruction": function([]byte{0xfd, 0}, nil, nil),
		"an operand cut short": appendVector([]byte{1}, []byte{0, i32Const, 0x80}),
		"a missing function":   {1},
	} {
		if _, err := shortenJumps(bytes.NewBuffer(code)); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
