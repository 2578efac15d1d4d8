package frame

import (
	"bytes"
	"strconv"
	"unicode/utf8"
)

// compactJSON reads a header in the one form that the official clients write: known members, no white space and simple escapes.
// encoding/json reads any other, but would take two fifths of a send's time. A fuzz test holds the two to the same result.
type compactJSON struct {
	rest   []byte
	unsure bool
}

func (f *Frame) parseCompact(header []byte) (parsed bool) {
	in := compactJSON{rest: header}
	for more := in.open(); more; more = in.next() {
		switch string(in.name()) {
		case "code":
			f.Code = in.number()
		case "version":
			f.Version = in.number()
		case "opaque":
			f.Opaque = int32(in.number())
		case "flag":
			f.Flag = in.number()
		case "remark":
			f.Remark = string(in.text())
		case "language":
			f.Language = string(in.text())
		case "serializeTypeCurrentRPC":
			in.text()
		case "extFields":
			for more := in.open(); more; more = in.next() {
				name := string(in.name())
				f.Fields[name] = string(in.text())
			}
		default:
			return false
		}
	}
	return !in.unsure && len(in.rest) == 0
}

func (in *compactJSON) take(c byte) bool {
	found := len(in.rest) > 0 && in.rest[0] == c
	if found {
		in.rest = in.rest[1:]
	}
	return found
}

func (in *compactJSON) need(found bool) bool {
	if !found {
		in.rest, in.unsure = nil, true
	}
	return found
}

// open and next say whether a member of an object follows.
func (in *compactJSON) open() bool { return in.need(in.take('{')) && !in.take('}') }

func (in *compactJSON) next() bool { return !in.take('}') && in.need(in.take(',')) }

func (in *compactJSON) name() []byte {
	name := in.text()
	in.need(in.take(':'))
	return name
}

func (in *compactJSON) number() int {
	end := max(0, bytes.IndexAny(in.rest, ",}"))
	digits := string(in.rest[:end])
	n, err := strconv.ParseInt(digits, 10, 32)
	in.rest = in.rest[end:]
	in.need(err == nil && strconv.FormatInt(n, 10) == digits)
	return int(n)
}

func (in *compactJSON) text() []byte {
	in.need(in.take('"'))
	var unescaped []byte
	for i := 0; i < len(in.rest) && in.rest[i] >= ' '; i++ {
		switch plain := in.rest[:i]; in.rest[i] {
		case '"':
			if in.rest = in.rest[i+1:]; unescaped != nil {
				plain = append(unescaped, plain...)
			}
			in.need(utf8.Valid(plain))
			return plain
		case '\\':
			if unescaped == nil {
				unescaped = make([]byte, 0, min(len(in.rest), 256))
			}
			in.rest = in.rest[i+1:]
			unescaped, i = append(append(unescaped, plain...), in.escape()), -1
		}
	}
	in.need(false)
	return nil
}

// escape reads what follows a backslash. The ones that matter are the two separators of properties.
func (in *compactJSON) escape() byte {
	for _, c := range []byte(`"\/`) {
		if in.take(c) {
			return c
		}
	}
	if in.need(len(in.rest) > 4 && string(in.rest[:4]) == "u000" && in.rest[4]-'0' <= 9) {
		c := in.rest[4] - '0'
		in.rest = in.rest[5:]
		return c
	}
	return 0
}
