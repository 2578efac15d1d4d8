package replay

import "runtime"

// ballast is never touched, so it takes addresses and no memory. It keeps the collector, which in WASM shares
// the one thread, from running a dozen times while a replay fills a small heap.
var ballast []byte

// Making it sets off a collection, which a page's start can do without. So it waits for the first one.
func init() {
	runtime.SetFinalizer(new([16]byte), func(*[16]byte) { ballast = make([]byte, 24<<20) })
}
