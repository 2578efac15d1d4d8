package words

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/mqlab/mqlab/engine/event"
)

// A user's text is cut to this many characters in a sentence, so that one long key cannot fill the screen.
const (
	maxKey    = 48
	maxDetail = 200
)

// fieldsOf gives the placeholders that the texts of events and steps may use.
func (c *Catalog) fieldsOf(e event.Event) func(name string) any {
	return func(name string) any {
		if field, ok := plainFields[name]; ok {
			return field(&e)
		}
		switch name {
		case "tagged":
			key := "field.tagged"
			if e.Tag == "" {
				key = "field.untagged"
			}
			return c.Rich(key, "message", messageName(e.Key, e.Message), "tag", clip(e.Tag, maxKey))
		case "queue":
			return c.Rich("field.queue", "topic", clip(e.Topic, maxDetail), "id", e.Queue)
		case "wait":
			return c.Duration(e.Due - e.T)
		case "cost":
			return c.Duration(e.Cost)
		case "code":
			return c.code(e)
		case "remark":
			return c.remark(e)
		case "packet":
			return c.word("packet", e.Detail)
		case "loss":
			return c.word("loss", e.Reason)
		case "guard":
			return c.word("guard", e.Reason)
		case "refusal":
			return c.refusal(e)
		}
		return nil
	}
}

var plainFields = map[string]func(e *event.Event) any{
	"kind":     func(e *event.Event) any { return e.Kind },
	"message":  func(e *event.Event) any { return messageName(e.Key, e.Message) },
	"key":      func(e *event.Event) any { return clip(e.Key, maxKey) },
	"tag":      func(e *event.Event) any { return clip(e.Tag, maxKey) },
	"producer": func(e *event.Event) any { return clip(e.Producer, maxDetail) },
	"group":    func(e *event.Event) any { return clip(e.Group, maxDetail) },
	"member":   func(e *event.Event) any { return clip(cmp.Or(e.Member, e.Group), maxDetail) },
	"node":     func(e *event.Event) any { return clip(cmp.Or(e.Node, e.Broker), maxDetail) },
	"peer":     func(e *event.Event) any { return clip(e.Peer, maxDetail) },
	"target":   func(e *event.Event) any { return clip(target(*e), maxDetail) },
	"broker":   func(e *event.Event) any { return e.Broker },
	"topic":    func(e *event.Event) any { return clip(e.Topic, maxDetail) },
	"origin":   func(e *event.Event) any { return clip(e.OriginTopic, maxDetail) },
	"offset":   func(e *event.Event) any { return e.Offset },
	"retry":    func(e *event.Event) any { return e.ReconsumeTimes },
	"attempts": func(e *event.Event) any { return e.Attempts },
	"status":   func(e *event.Event) any { return e.Status },
	"result":   func(e *event.Event) any { return clip(e.Result, maxKey) },
	"reason":   func(e *event.Event) any { return e.Reason },
	"detail":   func(e *event.Event) any { return clip(e.Detail, maxDetail) },
	"level":    func(e *event.Event) any { return e.Level },
	"count":    func(e *event.Event) any { return max(e.Count, -e.Count) },
}

// target is what a command names.
func target(e event.Event) string {
	return cmp.Or(e.Node, e.Member, e.Producer, e.Group, e.Topic, e.Broker, e.Peer)
}

func messageName(key string, ordinal int) string {
	return cmp.Or(clip(key, maxKey), "#"+strconv.Itoa(ordinal))
}

// word translates one word of a set, and leaves one that it does not know as it is.
func (c *Catalog) word(set, word string) string {
	return cmp.Or(c.texts()[set+"."+word], clip(word, maxDetail))
}

// clip keeps a user's text short and on one line.
func clip(text string, limit int) string {
	characters := 0
	for at := range text {
		if characters++; characters > limit {
			return escapeControls(text[:at]) + "…"
		}
	}
	return escapeControls(text)
}

// escapeControls spells out whatever would break a line, drive a terminal or turn the text around.
func escapeControls(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
