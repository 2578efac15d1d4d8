package replay

// ballast is never touched, so it takes addresses and no memory. It keeps the collector, which in WASM shares
// the one thread, from running a dozen times while a replay fills a small heap.
var ballast []byte

func init() { ballast = make([]byte, 24<<20) }
