package scenario

import (
	"cmp"
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/internal/decode"
	"github.com/mqlab/mqlab/engine/internal/filter"
	"github.com/mqlab/mqlab/engine/internal/typo"
	"github.com/mqlab/mqlab/engine/limit"
)

const (
	mostDelayLevels = 64
	mostInBatch     = 1024
)

// specialValue is special for the values of settings and of a send.
func (r *reader) specialValue(n *decode.Node, target any) bool {
	switch v := target.(type) {
	case *DelayLevels:
		*v = r.delayLevels(n)
	case *Subscriptions:
		*v = r.subscriptions(n)
	case *Span:
		*v = r.span(n)
	case *Handler:
		r.handler(n, v)
	case *Rule:
		r.rule(n, v)
	case *Properties:
		*v = r.properties(n)
	case *Batch:
		*v = r.batch(n)
	case *Transaction:
		if n.Kind == decode.Scalar {
			n = &decode.Node{Kind: decode.Map, Items: []*decode.Node{{Kind: n.Kind, Key: "local", Text: n.Text, Line: n.Line}}}
		}
		r.Struct(n, v)
	default:
		return false
	}
	return true
}

func (r *reader) atMost(n *decode.Node, what string, count, most int) {
	if count > most {
		r.Fail(n, "too-many", what, strconv.Itoa(most))
	}
}

// part returns a piece of the text of n, to be read on its own.
func part(n *decode.Node, text string) *decode.Node {
	return &decode.Node{Kind: decode.Scalar, Key: n.Key, Text: text, Line: n.Line}
}

func (r *reader) delayLevels(n *decode.Node) (levels DelayLevels) {
	words := strings.Fields(n.Text)
	if len(words) == 0 {
		r.Fail(n, "want-level", n.Brief())
	}
	r.atMost(n, n.Key, len(words), mostDelayLevels)
	for _, word := range words {
		unit := strings.TrimLeft(word, "0123456789")
		if unit == word || len(unit) != 1 || !strings.ContainsAny(unit, "smhdSMHD") {
			r.Reject(part(n, word), "want-level", word)
			break
		}
		levels = append(levels, r.Duration(part(n, word), decode.DurationField(n.Key)))
	}
	return levels
}

func (r *reader) span(n *decode.Node) Span {
	field := decode.DurationField(n.Key)
	from, to, isRange := strings.Cut(n.Text, "..")
	if !isRange {
		d := r.Duration(n, field)
		return Span{d, d}
	}
	before := len(r.Problems)
	lower := field
	lower.Fine = true // the draw is rounded, not its ends
	span := Span{r.Duration(part(n, from), lower), r.Duration(part(n, to), field)}
	if span.Min > span.Max && len(r.Problems) == before {
		r.Fail(n, "swapped-range", n.Text)
	}
	return span
}

// subscriptions reads a map from topic to expression, or just a topic.
func (r *reader) subscriptions(n *decode.Node) (list Subscriptions) {
	entries := n.Items
	if n.Kind == decode.Scalar {
		entries = []*decode.Node{{Kind: decode.Scalar, Key: n.Text, Text: "*", Line: n.Line}}
	} else if !r.Want(n, decode.Map) {
		return nil
	}
	r.atMost(n, "subscribe", len(entries), limit.Topics)
	for _, entry := range entries {
		r.checkName(entry, kindTopic, entry.Key, longestGroup) // a retry topic may be that long (LIMIT-4)
		list = append(list, r.subscription(entry))
	}
	return list
}

func (r *reader) subscription(n *decode.Node) Subscription {
	switch n.Kind {
	case decode.Null:
		r.Fail(n, "no-expression", n.Key) // {orders: pay, refund} must not subscribe to a topic "refund"
		return Subscription{}
	case decode.Map:
		var form struct {
			SQL string `yaml:"sql"`
		}
		before := len(r.Problems)
		if r.Struct(n, &form); len(r.Problems) == before {
			r.checkSQL(cmp.Or(n.Get("sql"), &decode.Node{Key: "sql", Line: n.Line}))
		}
		return Subscription{Topic: n.Key, Expression: form.SQL, SQL: true}
	default:
		if _, err := filter.ParseTags(n.Text); err != nil || n.Kind == decode.List {
			r.Fail(n, "tags", n.Brief())
		}
		r.checkTags(n)
		return Subscription{Topic: n.Key, Expression: n.Text}
	}
}

// checkTags refuses a mistyped character, with which an expression would be valid and match nothing.
func (r *reader) checkTags(n *decode.Node) {
	for _, text := range strings.Split(n.Text, "||") {
		t, found := typo.Find(strings.Trim(text, " \t\n"), typo.Item)
		switch {
		case !found:
			continue
		case t.Kind == typo.RunTogether:
			r.Fail(n, "tag-separator", n.Text, string(t.Char))
		default:
			r.FailTypo(n, t)
		}
		return
	}
	r.Mistyped(n, typo.Word)
}

func (r *reader) checkSQL(n *decode.Node) {
	dialect := filter.V5
	if r.profile == RocketMQ49 {
		dialect = filter.V4
	}
	_, err := filter.ParseSQL(n.Text, dialect)
	if e, ok := errors.AsType[*filter.SyntaxError](err); ok {
		code := "sql"
		if e.Near == "" {
			code = "sql-at-end"
		}
		r.Fail(n, code, n.Key, strconv.Itoa(e.Column), e.Code, e.Near, e.Message)
		return
	}
	for text := range filter.Strings(n.Text, dialect) {
		if r.Mistyped(part(n, text), typo.Literal) {
			return
		}
	}
}

func (r *reader) properties(n *decode.Node) (list Properties) {
	if !r.Want(n, decode.Map) {
		return nil
	}
	for _, item := range n.Items {
		value := part(n, item.Text) // under the name "properties": the user's key is not ours to print bare
		if item.Kind != decode.Null {
			value.Kind, value.Items, value.Line = item.Kind, item.Items, item.Line
		} else if strings.Contains(item.Key, ":") {
			r.Fail(item, "colon-space", item.Key)
		}
		if r.Want(value, decode.Scalar) && !r.Mistyped(part(item, item.Key), typo.Word) {
			r.checkPropertyValue(item)
		}
		list = append(list, Property{item.Key, item.Text})
	}
	return list
}

// checkPropertyValue also refuses {a: 1，b：2}, in which YAML sees one property.
func (r *reader) checkPropertyValue(n *decode.Node) {
	_, rest, _ := strings.Cut(n.Text, "，")
	if name, _, found := strings.Cut(strings.ReplaceAll(rest, "：", ":"), ":"); n.Unquoted && found && limit.IsLegalName(strings.TrimSpace(name), longestNode) {
		r.Fail(n, "full-width", n.Text, "，", ",")
	} else {
		r.Mistyped(n, typo.Value)
	}
}

// wholeCount is the Size of "batch: true" until the send's count is known.
const wholeCount = -1

func (r *reader) batch(n *decode.Node) (b Batch) {
	on, isBool := decode.Bool(n)
	switch {
	case on:
		b.Size = wholeCount
	case isBool:
	case n.Kind == decode.List && len(n.Items) > 0:
		r.Value(n, reflect.ValueOf(&b.Messages).Elem(), decode.Field{})
	case strings.ContainsAny(n.Text, "0123456789"):
		b.Size = int(r.Int(n, 1, mostInBatch))
	default:
		r.Reject(n, "want-batch", n.Brief())
	}
	return b
}
