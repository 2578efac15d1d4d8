// Package words puts the screen's labels, events, waits and errors into English or Simplified Chinese.
// It is not for outside use.
//
// The words are data: en/<area>.yaml and zh/<area>.yaml, each a flat map from a key to its text.
// All the files of a language share one set of keys, so begin a key with its area. In a text:
//
//	{name}             the argument called name; its value is never read for marks
//	{name|one|many}    "one" if the argument is 1, else "many", as in "{n} {n|copy|copies}"
//	*strong*           a strong run
//	`code`             a code run, in which * is itself
//	\{  \*  \`  \\     that character itself
package words

import "strings"

// Catalog holds the words of one language. It is safe for concurrent use.
type Catalog struct {
	lang  string
	texts func() map[string]string
}

var english, chinese = newCatalog("en"), newCatalog("zh")

// For returns the catalog of "en" or "zh". Any other language gets English.
func For(lang string) *Catalog {
	if lang == chinese.lang {
		return chinese
	}
	return english
}

// Lang returns "en" or "zh".
func (c *Catalog) Lang() string { return c.lang }

// Text is Rich without the styles.
func (c *Catalog) Text(key string, args ...any) string {
	if text, ok := c.texts()[key]; ok && !strings.ContainsAny(text, marks) {
		return text
	}
	return c.Rich(key, args...).String()
}

// Rich fills in the text of a key. Args are name, value pairs; a value that is a Sentence keeps its styles.
// An unknown key reads as itself.
func (c *Catalog) Rich(key string, args ...any) Sentence {
	text, ok := c.texts()[key]
	if !ok {
		return Sentence{{Text: key}}
	}
	return fill(text, func(name string) any {
		for i := 0; i+1 < len(args); i += 2 {
			if args[i] == name {
				return args[i+1]
			}
		}
		return nil
	})
}

// Has reports whether the key has a text.
func (c *Catalog) Has(key string) bool {
	_, ok := c.texts()[key]
	return ok
}
