package web

import (
	"bytes"
	"encoding/json"
)

// MaxMessageBytes bounds one message from a page. The page refuses a longer one before it is sent.
const MaxMessageBytes = 1 << 20

// pageMessage is what a page sends: a hello, a command, a control, or the acknowledgement of a frame.
// Commands and controls share one rising series of ids, which starts anew with each Viewer.
type pageMessage struct {
	ID      uint64          `json:"id"`
	Command json.RawMessage `json:"command"`
	Control string          `json:"control"`
	Value   string          `json:"value"`
	Ack     uint64          `json:"ack"`
	Hello   *hello          `json:"hello"`
}

// frameHeader is a frame's first line. The HTML of its regions follows, unescaped and in order.
type frameHeader struct {
	Frame   uint64          `json:"frame"`
	Applied uint64          `json:"applied"`
	Whole   bool            `json:"whole"`
	Regions []regionHeader  `json:"regions"`
	Stage   json.RawMessage `json:"stage"`
}

type regionHeader struct {
	Name   string `json:"name"`
	Length int    `json:"length"` // in bytes
}

func encodeFrame(header frameHeader, html []byte) []byte {
	return bytes.Join([][]byte{mustJSON(header), html}, []byte("\n"))
}

// mustJSON encodes a value of our own making, so a failure is a bug; hosts contain the panic.
func mustJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
