package scenario

import "strconv"

// Decode fills a struct from YAML or JSON, by the tags, limits and rules of a scenario. It is for documents
// that hold script lines and expectations, as a lesson does, and checks all that needs no topology.
// The error is Errors.
//
// lineOf finds a value by its path of keys and list indexes, or else the nearest value above it.
func Decode(source []byte, target any) (lineOf func(path ...string) int, err error) {
	root, err := readMap(source)
	if err != nil {
		return nil, err
	}
	r := newReader(RocketMQ53)
	r.Struct(root, target)
	return func(path ...string) int {
		n := root
		for _, key := range path {
			if i, err := strconv.Atoi(key); err == nil && i >= 0 {
				n = n.NearItem(i)
			} else {
				n = n.Near(key)
			}
		}
		return n.Line
	}, errorOf(r.Problems...)
}
