package web

import (
	"strconv"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/words"
)

// refuse makes an error that each viewer reads in their own language, from the key error.code.<code>.
func refuse(code string, args ...string) error {
	var named []any
	for i, arg := range args {
		named = append(named, strconv.Itoa(i), arg)
	}
	return &scenario.Error{Code: code, Args: args, Message: words.For("en").Text("error.code."+code, named...)}
}
