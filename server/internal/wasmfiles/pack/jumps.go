package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// shortenJumps makes each forward jump a plain branch. Go compiles a function to
//
//	loop
//	  block … block
//	    local.get 0; br_table …
//	  end; first piece; end; second piece; …
//	end
//
// and every jump in it to "i32.const n; local.set 0; br loop". That is slow to run, and V8 takes each for a turn of
// a hot loop, so it optimises code that runs once. A later piece is also reached by leaving the block that ends
// before it. Local 0 is then stale, but only the table reads it without setting it first.
func shortenJumps(section *bytes.Buffer) ([]byte, error) {
	count, err := binary.ReadUvarint(section)
	if err != nil {
		return nil, errFormat
	}
	out := binary.AppendUvarint(nil, count)
	for range count {
		body, err := readVector(section)
		if err != nil {
			return nil, err
		}
		locals, code, err := readFunction(body)
		if err != nil {
			return nil, err
		}
		out = appendVector(out, slices.Concat(locals, slices.Concat(branchForward(code)...)))
	}
	return out, nil
}

func readFunction(body []byte) (locals instruction, code []instruction, err error) {
	rest := bytes.NewBuffer(body)
	groups, err := binary.ReadUvarint(rest)
	for n := 2 * groups; n > 0 && err == nil; n-- { // each is a count and a type
		_, err = binary.ReadUvarint(rest)
	}
	locals = body[:len(body)-rest.Len()]
	for rest.Len() > 0 && err == nil {
		var next instruction
		next, err = readInstruction(rest)
		code = append(code, next)
	}
	return locals, code, err
}

func branchForward(code []instruction) []instruction {
	at := slices.IndexFunc(code, func(i instruction) bool { return i[0] == brTable })
	blocks := 0
	for at-2-blocks >= 0 && code[at-2-blocks].is(block, noResult) {
		blocks++
	}
	if at-2-blocks < 0 || !code[at-2-blocks].is(loop, noResult) || !code[at-1].is(localGet, 0) {
		return code
	}
	table, out := code[at].operands()[1:], slices.Clone(code[:at+1])
	// Of the blocks inside the loop, depth are open, and the outermost pieces of those are the table's.
	depth, pieces := blocks, blocks
	for code = code[at+1:]; len(code) > 0 && depth >= 0; code = code[1:] {
		switch next := code[0]; {
		case next[0] == block, next[0] == loop, next[0] == ifOp:
			depth++
		case next[0] == end:
			depth--
			pieces = min(pieces, depth)
		case len(code) > 3 && next[0] == i32Const && code[1].is(localSet, 0) && code[2][0] == br && code[2].operands()[0] == depth:
			level := blocks - table[min(next.operands()[0], len(table)-1)]
			if level > pieces {
				break
			}
			if last := len(out) - 1; out[last].is(ifOp, noResult) && code[3].is(end) {
				depth--
				out[last], code = branch(brIf, depth-level), code[3:]
			} else {
				out, code = append(out, branch(br, depth-level)), code[2:]
			}
			continue
		}
		out = append(out, code[0])
	}
	return append(out, code...)
}

func branch(op byte, label int) instruction { return binary.AppendUvarint([]byte{op}, uint64(label)) }
