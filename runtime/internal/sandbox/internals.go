package sandbox

import (
	"reflect"

	"github.com/dop251/goja"
)

// goja keeps a few sizes that the meter needs in constant time, and its API gives them slowly
// or not at all. They are read here by reflection, which cannot change them.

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

// size gives the length and capacity of a field that is a slice, or zeros for another kind of object.
func (f field) size(o *goja.Object) (length, capacity int) {
	inner := reflect.ValueOf(o).Elem().Field(f.self).Elem()
	if inner.Type() != f.kind {
		return 0, 0
	}
	slice := inner.Elem().Field(f.number)
	return slice.Len(), slice.Cap()
}
