package sandbox

import (
	"fmt"

	"github.com/dop251/goja"

	"fabled.example/fabledc/ledger"
)

// A ref is an ElementRef as a rule holds it. Only the sandbox can make one.
type ref struct{ view }

func (r *ref) Get(name string) goja.Value         { r.vm.misuseRef(name); return nil }
func (r *ref) Set(name string, _ goja.Value) bool { r.vm.misuseRef(name); return false }

func (vm *VM) misuseRef(field string) {
	vm.fault(codeBadValue, "An element has no properties: its fields are reached through element and ledger.",
		fmt.Sprintf("Read a field with element.var(self, %[1]q), and write it with ledger.set(self, %[1]q, value).",
			shorten(field)))
}

// refTo gives the one object for an element, or null for 0.
func (vm *VM) refTo(id ledger.ID) goja.Value {
	if id == 0 {
		return goja.Null()
	}
	o := vm.refs[id]
	if o == nil {
		o = vm.rt.NewDynamicObject(&ref{view{vm}})
		vm.refs[id], vm.ids[o] = o, id
	}
	return o
}
