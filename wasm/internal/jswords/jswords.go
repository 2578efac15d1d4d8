//go:build js && wasm

// Package jswords takes a language's words from JavaScript, for both WASM programs.
package jswords

import (
	"strings"
	"syscall/js"

	"github.com/mqlab/mqlab/web/words"
)

// Load takes a site's file of words, parsed: {lang, texts}. JavaScript does the parsing, and the texts cross as
// one string, because encoding/json or a call for each text would add a tenth to the engine's start.
func Load(args []js.Value) any {
	const separator = "\x00"
	file := args[0]
	entries := js.Global().Get("Object").Call("entries", file.Get("texts"))
	keysAndTexts := strings.Split(entries.Call("flat").Call("join", separator).String(), separator)
	texts := make(map[string]string, entries.Length())
	for i := 0; i+1 < len(keysAndTexts); i += 2 {
		texts[keysAndTexts[i]] = keysAndTexts[i+1]
	}
	words.Load(file.Get("lang").String(), texts)
	return nil
}
