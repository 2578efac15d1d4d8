// Package decode reads YAML or JSON into a bounded tree, fills structs from that tree by their tags,
// and goes back again. It reports codes and leaves the words to its caller. It is not for outside use.
package decode

import "slices"

// Kind is the shape of a Node.
type Kind int

// The shapes.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is one value of a document, with aliases and merge keys resolved.
type Node struct {
	Kind Kind
	// Key is the node's name in its map. The items of a list carry the list's.
	Key string
	// Text is a scalar as it was written, so 010 stays 010.
	Text string
	// Bare marks a scalar that is written out without quotes in JSON too: a number or a boolean.
	Bare bool
	// Unquoted marks a value that was read from YAML, where it had no quotes.
	Unquoted bool
	// Line counts from 1. It is 0 in a tree that was not read from text.
	Line  int
	Items []*Node
}

// Problem is a mistake in a document.
type Problem struct {
	Line int
	Code string
	Args []string
}

func problem(line int, code string, args ...string) *Problem {
	return &Problem{Line: line, Code: code, Args: args}
}

// Text returns a scalar.
func Text(text string) *Node { return &Node{Kind: Scalar, Text: text} }

// Get returns a map's entry, or nil if it is missing or null.
func (n *Node) Get(key string) *Node {
	if n.Kind == Map {
		for _, item := range n.Items {
			if item.Key == key && item.Kind != Null {
				return item
			}
		}
	}
	return nil
}

// Near returns a map's entry or else n itself: the best place to point at.
func (n *Node) Near(key string) *Node {
	if item := n.Get(key); item != nil {
		return item
	}
	return n
}

// NearItem is Near for a list's item.
func (n *Node) NearItem(i int) *Node {
	if n.Kind == List && i < len(n.Items) {
		return n.Items[i]
	}
	return n
}

// Put sets a map's entry, and returns the map.
func (n *Node) Put(key string, value *Node) *Node {
	value.Key = key
	if value.Kind == List {
		for _, item := range value.Items {
			item.Key = key
		}
	}
	if i := slices.IndexFunc(n.Items, func(item *Node) bool { return item.Key == key }); i >= 0 {
		n.Items[i] = value
	} else {
		n.Items = append(n.Items, value)
	}
	return n
}

// Remove drops a map's entry.
func (n *Node) Remove(key string) {
	n.Items = slices.DeleteFunc(n.Items, func(item *Node) bool { return item.Key == key })
}

// Brief shows the node in an error.
func (n *Node) Brief() string {
	switch n.Kind {
	case List:
		return "[...]"
	case Map:
		return "{...}"
	default:
		return n.Text
	}
}
