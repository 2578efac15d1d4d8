package decode

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mqlab/mqlab/engine/limit"
)

// Read parses one YAML or JSON document within the limits of a scenario.
func Read(source []byte) (*Node, *Problem) {
	if len(source) > limit.ScenarioBytes {
		line := 1 + bytes.Count(source[:limit.ScenarioBytes], []byte("\n"))
		return nil, problem(line, "too-large", strconv.Itoa(limit.ScenarioBytes>>10))
	}
	text := ToText(source)
	if p := checkCharacters(text); p != nil {
		return nil, p
	}
	// The YAML library rejects some valid JSON, such as "\/" and surrogate pairs.
	if json.Valid([]byte(text)) {
		return readJSON(text)
	}
	return readYAML(text)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ToText obeys a byte order mark, as YAML requires, so that JSON and the depth guard see what YAML would.
func ToText(source []byte) string {
	text := string(source)
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(source) >= 2 && len(source)%2 == 0 && order.Uint16(source) == 0xFEFF {
			units := make([]uint16, len(source)/2)
			for i := range units {
				units[i] = order.Uint16(source[2*i:])
			}
			text = string(utf16.Decode(units))
		}
	}
	return lineEnds.Replace(strings.TrimLeft(text, "\uFEFF"))
}

// checkCharacters finds the line of a bad byte, which the YAML library does not give.
func checkCharacters(text string) *Problem {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return problem(number, "encoding")
		}
		if i := strings.IndexFunc(line, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' }); i >= 0 {
			return problem(number, "control-character", line[i:i+1])
		}
	}
	return nil
}

// budget bounds a tree as it is built.
type budget struct{ spent int }

// bytesPerValue makes long text count as many values, so that aliases cannot multiply it without bound.
const bytesPerValue = 32

func (b *budget) spend(n *Node, depth int) *Problem {
	if depth > limit.ScenarioDepth {
		return tooDeep(n.Line)
	}
	b.spent += 1 + (len(n.Key)+len(n.Text))/bytesPerValue
	if b.spent > limit.ScenarioValues {
		return problem(n.Line, "too-many-values", strconv.Itoa(limit.ScenarioValues))
	}
	return nil
}

func tooDeep(line int) *Problem {
	return problem(line, "too-deep", strconv.Itoa(limit.ScenarioDepth))
}

// keyLines remembers where each key of one map stands.
type keyLines map[string]int

func (seen keyLines) add(key string, line int) *Problem {
	if first, ok := seen[key]; ok {
		return problem(line, "duplicate-key", key, strconv.Itoa(first))
	}
	seen[key] = line
	return nil
}
