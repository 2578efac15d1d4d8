// Package must is for steps that only a bug can make fail. Hosts contain the panic.
package must

import "encoding/json"

// JSON encodes a value of our own making.
func JSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
