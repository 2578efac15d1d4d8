package room_test

import "github.com/mqlab/mqlab/web/words"

// In WASM the host loads the words. Without them, a benchmark would time frames full of bare keys.
func init() { words.Load("en", words.Read("en")) }
