// Package refusal makes the errors with which a room turns a command or a control down.
package refusal

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

// New makes an error that each viewer reads in their own language, from the key error.code.<code>.
func New(code string, args ...string) error {
	var named []any
	for i, arg := range args {
		named = append(named, strconv.Itoa(i), arg)
	}
	return &scenario.Error{Code: code, Args: args, Message: words.For("en").Text("error.code."+code, named...)}
}
