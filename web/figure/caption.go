package figure

import (
	"strings"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

// Say puts a caption into a language. **Strong** and `code` are as in Markdown; a mark with no partner is text.
func Say(caption *scenario.Caption, lang string) (sentence words.Sentence) {
	text := caption.Text
	if lang == "zh" && caption.Zh != "" {
		text = caption.Zh
	}
	for {
		mark, style := "**", words.Strong
		if code, strong := strings.Index(text, "`"), strings.Index(text, mark); strong < 0 || code >= 0 && code < strong {
			mark, style = "`", words.Code
		}
		before, rest, _ := strings.Cut(text, mark)
		marked, after, closed := strings.Cut(rest, mark)
		if !closed {
			return append(sentence, words.Part{Text: text})
		}
		sentence, text = append(sentence, words.Part{Text: before}, words.Part{Text: marked, Style: style}), after
	}
}
