package words

import (
	"fmt"
	"strings"
)

// Style is how a run of text is shown.
type Style uint8

// The styles.
const (
	Plain Style = iota
	Strong
	Code
)

// Part is a run of text in one style. Its text may be a user's, and is never markup.
type Part struct {
	Text  string
	Style Style
}

// Sentence is styled text.
type Sentence []Part

// String returns the text without its styles.
func (s Sentence) String() string {
	var text strings.Builder
	for _, part := range s {
		text.WriteString(part.Text)
	}
	return text.String()
}

func (s Sentence) with(text string, style Style) Sentence {
	switch last := len(s) - 1; {
	case text == "":
	case last >= 0 && s[last].Style == style:
		s[last].Text += text
	default:
		s = append(s, Part{text, style})
	}
	return s
}

// marks are the characters that mean something in a catalog text.
const marks = "{*`\\"

// fill reads the marks of a catalog text. A placeholder whose value is nil stays as it was written.
func fill(text string, value func(name string) any) Sentence {
	var s Sentence
	style := Plain
	for {
		at := strings.IndexAny(text, marks)
		if at < 0 {
			return s.with(text, style)
		}
		s = s.with(text[:at], style)
		mark := text[at]
		text = text[at+1:]
		switch {
		case mark == '{':
			var placeholder string
			placeholder, text, _ = strings.Cut(text, "}")
			s = s.withValue(placeholder, value, style)
		case mark == '\\' && text != "":
			s, text = s.with(text[:1], style), text[1:]
		case mark == '`' && style == Code, mark == '*' && style == Strong:
			style = Plain
		case mark == '`':
			style = Code
		case mark == '*' && style == Plain:
			style = Strong
		default:
			s = s.with(string(mark), style)
		}
	}
}

func (s Sentence) withValue(placeholder string, value func(name string) any, style Style) Sentence {
	name, forms, plural := strings.Cut(placeholder, "|")
	switch v := value(name).(type) {
	case nil:
		return s.with("{"+placeholder+"}", style)
	case Sentence:
		for _, part := range v {
			s = s.with(part.Text, max(part.Style, style))
		}
		return s
	default:
		text := fmt.Sprint(v)
		if !plural {
			return s.with(text, style)
		}
		one, many, _ := strings.Cut(forms, "|")
		if text == "1" {
			return s.with(one, style)
		}
		return s.with(many, style)
	}
}
