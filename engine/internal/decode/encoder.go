package decode

import (
	"fmt"
	"reflect"
	"time"
)

// Encoder turns Go values into nodes. It is called on each value first, and returns nil to leave it to the tags.
type Encoder func(value any) *Node

// Value returns the node that a Decoder would read as value.
func (e Encoder) Value(value any) *Node {
	if n := e(value); n != nil {
		return n
	}
	switch v := reflect.ValueOf(value); {
	case !v.IsValid(), v.Kind() == reflect.Pointer && v.IsNil():
		return &Node{}
	case v.Kind() == reflect.Pointer:
		return e.Value(v.Elem().Interface())
	case v.Kind() == reflect.Struct:
		return e.Struct(value, reflect.Zero(v.Type()).Interface())
	case v.Kind() == reflect.Slice:
		n := &Node{Kind: List}
		for i := range v.Len() {
			n.Items = append(n.Items, e.Value(v.Index(i).Interface()))
		}
		return n
	case v.Type() == DurationType:
		return Text(DurationText(time.Duration(v.Int())))
	default:
		return &Node{Kind: Scalar, Text: fmt.Sprint(value), Bare: v.CanInt() || v.Kind() == reflect.Bool}
	}
}

// Struct returns a map of the fields in which value differs from defaults, a struct of the same type.
func (e Encoder) Struct(value, defaults any) *Node {
	n := &Node{Kind: Map}
	v, base := reflect.ValueOf(value), reflect.ValueOf(defaults)
	for _, f := range FieldsOf(v.Type()) {
		if field := v.FieldByIndex(f.Index).Interface(); !reflect.DeepEqual(field, base.FieldByIndex(f.Index).Interface()) {
			n.Put(f.Name, e.Value(field))
		}
	}
	return n
}
