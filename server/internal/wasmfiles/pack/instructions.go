package main

import (
	"bytes"
	"encoding/binary"
)

const (
	block    = 0x02
	loop     = 0x03
	ifOp     = 0x04
	elseOp   = 0x05
	end      = 0x0b
	br       = 0x0c
	brIf     = 0x0d
	brTable  = 0x0e
	localGet = 0x20
	localSet = 0x21
	i32Const = 0x41
	noResult = 0x40 // a block's type
)

// instruction is an opcode and its operands, as they are encoded.
type instruction []byte

func (i instruction) is(encoded ...byte) bool { return bytes.Equal(i, encoded) }

// operands reads them as unsigned.
func (i instruction) operands() (values []int) {
	for rest := i[1:]; len(rest) > 0; {
		value, size := binary.Uvarint(rest)
		values, rest = append(values, int(value)), rest[size:]
	}
	return values
}

// readInstruction refuses an opcode that Go does not write, since it could not tell where the next begins.
func readInstruction(code *bytes.Buffer) (instruction, error) {
	start, numbers := code.Bytes(), uint64(0)
	op, err := code.ReadByte()
	switch {
	case op <= 0x01, op == elseOp, op == end, op == 0x0f, op == 0x1a, op == 0x1b: // unreachable, nop, return, drop, select
	case op >= 0x45 && op <= 0xc4: // arithmetic
	case op >= block && op <= ifOp, op == br, op == brIf, op == 0x10: // and call
		numbers = 1
	case op >= localGet && op <= 0x24, op >= 0x3f && op <= 0x42: // variables, the memory's size, whole constants
		numbers = 1
	case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
		numbers = 2
	case op == 0x43: // f32.const
		code.Next(4)
	case op == 0x44: // f64.const
		code.Next(8)
	case op == brTable:
		numbers, err = binary.ReadUvarint(code)
		numbers++ // the default
	case op == 0xfc:
		switch op, err = code.ReadByte(); {
		case op == 10: // memory.copy
			numbers = 2
		case op == 11: // memory.fill
			numbers = 1
		case op > 7: // the others are saturating conversions
			err = errFormat
		}
	default:
		err = errFormat
	}
	for numbers > 0 && err == nil {
		var b byte
		if b, err = code.ReadByte(); b < 0x80 {
			numbers--
		}
	}
	if err != nil {
		return nil, errFormat
	}
	return start[:len(start)-code.Len()], nil
}
