package decode

import (
	"encoding/json"
	"fmt"
	"strings"
)

type jsonReader struct {
	budget
	tokens       *json.Decoder
	text         string
	offset, line int
}

// readJSON builds the tree of text, which must be valid JSON.
func readJSON(text string) (*Node, *Problem) {
	r := jsonReader{tokens: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	r.tokens.UseNumber()
	root := &Node{}
	return root, r.fill(root, 0)
}

func (r *jsonReader) next() json.Token {
	token, _ := r.tokens.Token() // the text is known to be valid
	end := int(r.tokens.InputOffset())
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return token
}

func (r *jsonReader) fill(n *Node, depth int) *Problem {
	switch token := r.next(); token {
	case json.Delim('{'):
		n.Kind = Map
	case json.Delim('['):
		n.Kind = List
	case nil:
	default:
		n.Kind, n.Text = Scalar, fmt.Sprint(token)
	}
	if n.Line == 0 {
		n.Line = r.line
	}
	if p := r.spend(n, depth); p != nil || n.Kind == Null || n.Kind == Scalar {
		return p
	}
	seen := keyLines{}
	for r.tokens.More() {
		item := &Node{Key: n.Key}
		if n.Kind == Map {
			item.Key = fmt.Sprint(r.next())
			item.Line = r.line
			if p := seen.add(item.Key, item.Line); p != nil {
				return p
			}
		}
		if p := r.fill(item, depth+1); p != nil {
			return p
		}
		n.Items = append(n.Items, item)
	}
	r.next()
	return nil
}
