package scenario

import "reflect"

// Clone returns a copy that shares nothing changeable with s.
func (s *Scenario) Clone() *Scenario {
	unshare(reflect.ValueOf(&s).Elem())
	return s
}

// unshare replaces all that v refers to by copies.
func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				unshare(field)
			}
		}
	case v.IsZero():
	case kind == reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(copyOf(v.Elem()))
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case kind == reflect.Map:
		entries := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, copyOf(value))
		}
		v.Set(entries)
	}
}

func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	unshare(c)
	return c
}
