package sandbox

import (
	"reflect"

	"github.com/dop251/goja"
)

// goja keeps two lengths that the meter needs in constant time, and its API gives them only
// by copying the lists. They are read here by reflection, which cannot change them.

// callStackOf gives a value whose Len is the current depth of calls.
func callStackOf(rt *goja.Runtime) reflect.Value {
	return reflect.ValueOf(rt).Elem().FieldByName("vm").Elem().FieldByName("callStack")
}

// A keyCounter counts the keys of a plain object.
type keyCounter struct {
	plain       reflect.Type
	self, names int // field numbers
}

func newKeyCounter(plain *goja.Object) keyCounter {
	self, _ := reflect.TypeFor[goja.Object]().FieldByName("self")
	inner := reflect.ValueOf(plain).Elem().Field(self.Index[0]).Elem().Type()
	names, _ := inner.Elem().FieldByName("propNames")
	return keyCounter{inner, self.Index[0], names.Index[0]}
}

// count reports false for any other kind of object.
func (k keyCounter) count(o *goja.Object) (int, bool) {
	inner := reflect.ValueOf(o).Elem().Field(k.self).Elem()
	if inner.Type() != k.plain {
		return 0, false
	}
	return inner.Elem().Field(k.names).Len(), true
}
