package sandbox

import (
	"reflect"
	"unicode/utf8"

	"github.com/dop251/goja"
)

// goja keeps a few sizes that the meter needs in constant time, and the keys of objects. Its API gives them
// slowly or not at all. They are read here by reflection, which cannot change them.

// A stackGauge reads the height of an engine's stack.
type stackGauge struct{ callStack, sp reflect.Value }

func newStackGauge(rt *goja.Runtime) stackGauge {
	machine := reflect.ValueOf(rt).Elem().FieldByName("vm").Elem()
	return stackGauge{machine.FieldByName("callStack"), machine.FieldByName("sp")}
}

func (g *stackGauge) calls() int { return g.callStack.Len() }
func (g *stackGauge) slots() int { return int(g.sp.Int()) }

// A field is one of a kind of object.
type field struct {
	kind         reflect.Type
	self, number int
}

func fieldOf(sample *goja.Object, name string) field {
	self, _ := reflect.TypeFor[goja.Object]().FieldByName("self")
	kind := reflect.ValueOf(sample).Elem().Field(self.Index[0]).Elem().Type()
	f, _ := kind.Elem().FieldByName(name)
	return field{kind, self.Index[0], f.Index[0]}
}

// of gives the field, which is not valid for another kind of object.
func (f field) of(o *goja.Object) reflect.Value {
	inner := reflect.ValueOf(o).Elem().Field(f.self).Elem()
	if inner.Type() != f.kind {
		return reflect.Value{}
	}
	return inner.Elem().Field(f.number)
}

// size gives the length and capacity of a field that is a slice, or zeros for another kind of object.
func (f field) size(o *goja.Object) (length, capacity int) {
	if slice := f.of(o); slice.IsValid() {
		return slice.Len(), slice.Cap()
	}
	return 0, 0
}

// keysOf is o.Keys, which allocates three times for each key. It leaves to that an object that may have hidden
// keys (an error, a global, a function's prototype), and keys that goja has yet to sort or to decode.
func (vm *VM) keysOf(o *goja.Object) []string {
	names := vm.engine.keys.of(o)
	if !names.IsValid() || o.Prototype() != vm.engine.objectProto || vm.isReadOnly(o) {
		return o.Keys()
	}
	keys := make([]string, names.Len())
	for i := range keys {
		key := names.Index(i).String()
		if key == "" || key == "constructor" || startsWithDigit(key) || key[0] >= utf8.RuneSelf {
			return o.Keys()
		}
		keys[i] = key
	}
	return keys
}
