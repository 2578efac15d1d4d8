package frame

import (
	"encoding/binary"
	"encoding/json"
	"strconv"
)

// Version is that of RocketMQ 5.3.3. Clients refuse SQL92 to a broker that gives a low one.
const Version = 479

// Head is the header of a frame to be written. It is always written as JSON, which every client reads.
type Head struct {
	Code   int
	Opaque int32
	Flag   int
	Remark string
	// Fields holds each name and then its value.
	Fields []string
}

// Append adds all of a frame that comes before a body of that size.
func (h *Head) Append(b []byte, bodySize int) []byte {
	start := len(b)
	b = append(b, make([]byte, prefixSize)...)
	b = strconv.AppendInt(append(b, `{"code":`...), int64(h.Code), 10)
	b = strconv.AppendInt(append(b, `,"language":"JAVA","version":`...), Version, 10)
	b = strconv.AppendInt(append(b, `,"opaque":`...), int64(h.Opaque), 10)
	b = strconv.AppendInt(append(b, `,"flag":`...), int64(h.Flag), 10)
	if h.Remark != "" {
		b = appendString(append(b, `,"remark":`...), h.Remark)
	}
	b = append(b, `,"extFields":{`...)
	for i := 0; i < len(h.Fields); i += 2 {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendString(append(appendString(b, h.Fields[i]), ':'), h.Fields[i+1])
	}
	b = append(b, "}}"...)
	headerSize := len(b) - start - prefixSize
	binary.BigEndian.PutUint32(b[start:], uint32(4+headerSize+bodySize))
	binary.BigEndian.PutUint32(b[start+4:], uint32(headerSize))
	return b
}

func appendString(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // a string cannot fail
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}
