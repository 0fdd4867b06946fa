package sandbox

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"fabled.example/fabledc/ledger"
)

// maxValueDepth is the nesting that a file may have.
const maxValueDepth = 128

// copyIn gives a rule its own copy of a value.
func (vm *VM) copyIn(value any) goja.Value {
	switch v := value.(type) {
	case nil, bool, float64:
		return vm.rt.ToValue(value)
	case string:
		vm.charge(len(v) / charsCopied)
		return vm.rt.ToValue(value)
	case ledger.ID:
		return vm.refTo(v)
	case []ledger.ID:
		vm.chargeArray(len(v))
		refs := make([]any, len(v))
		for i, id := range v {
			refs[i] = vm.refTo(id)
		}
		return vm.rt.NewArray(refs...)
	case Row:
		return vm.rowsOf(v.Table).Get(v.Index)
	case []any:
		vm.chargeArray(len(v))
		vm.charge(len(v))
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = vm.copyIn(item)
		}
		return vm.rt.NewArray(items...)
	case ledger.Object:
		vm.charge(stepsObject + len(v)/smallObject*stepsObject)
		o := vm.rt.NewObject()
		for i, member := range v {
			vm.charge(stepsMember + len(member.Key)/charsCopied + sortingSteps(i, startsWithDigit(member.Key)))
			vm.must(o.Set(member.Key, vm.copyIn(member.Value)))
		}
		return o
	case goja.Value:
		return v
	case Table:
		return vm.rowsOf(v).array
	}
	panic(fmt.Sprintf("sandbox: the host passed a %T, which is no ledger value", value))
}

// numberOut spares the allocation of the small whole numbers that are most of a sheet.
func (vm *VM) numberOut(n float64) any {
	if float64(uint8(n)) != n {
		return n
	}
	kept := &vm.smallNumbers[uint8(n)]
	if *kept == nil {
		*kept = float64(uint8(n)) // which turns -0 into 0
	}
	return *kept
}

// copyOut gives the host a copy of a rule's value. The subject names it in a fault.
func (vm *VM) copyOut(v goja.Value, subject string) any {
	c := copier{vm: vm, subject: subject}
	return c.copy(v)
}

// A copier reads a rule's value without running any of its code.
type copier struct {
	vm      *VM
	subject string         // names the value in a fault
	binding string         // that it is for, if any
	lenient bool           // describe what is not data, for console.log
	path    []*goja.Object // from the outermost value
}

func (c *copier) copy(v goja.Value) any {
	switch v := v.(type) {
	case *goja.Object:
		return c.object(v)
	case goja.String:
		c.vm.charge(1 + v.Length()/charsCopied)
		return v.String()
	}
	switch {
	case goja.IsNumber(v):
		return c.vm.numberOut(v.ToFloat())
	case c.lenient && goja.IsUndefined(v):
		return "undefined"
	case isAbsent(v):
		return nil
	}
	return v.ToBoolean()
}

func (c *copier) object(o *goja.Object) any {
	k := c.vm.kindOf(o)
	c.vm.charge(1 + len(c.path)/levelsSearched)
	switch {
	case k == kindRef:
		return c.vm.ids[o]
	case slices.Contains(c.path, o):
		return c.notData("itself")
	case len(c.path) == maxValueDepth:
		return c.notData("more than 128 levels of nesting")
	case k == kindFunction, k == kindCollection && !(c.lenient && o.Get("size") != nil):
		return c.notData(c.vm.describe(o))
	}
	c.path = append(c.path, o)
	defer func() { c.path = c.path[:len(c.path)-1] }()
	if k == kindObject {
		return c.members(o)
	}
	items := c.vm.itemsOf(o)
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = c.copy(item)
	}
	return list
}

func (c *copier) members(o *goja.Object) ledger.Object {
	keys := c.vm.keysOf(o)
	c.vm.charge(stepsListing + stepsListed*len(keys))
	members := make(ledger.Object, 0, len(keys))
	for _, key := range keys {
		c.vm.charge(len(key) / charsScanned)
		if value := o.Get(key); value != nil && !goja.IsUndefined(value) {
			members = append(members, ledger.Member{Key: key, Value: c.copy(value)})
		}
	}
	return members
}

func (c *copier) notData(found string) any {
	if !c.lenient {
		verb := " holds "
		if len(c.path) == 0 {
			verb = " is "
		}
		if c.binding != "" {
			verb = " for " + c.binding + verb
		}
		c.vm.fault(codeBadValue, c.subject+verb+found+", which cannot be stored.",
			"Use numbers, texts, booleans, null, arrays and plain objects. Object.fromEntries(map) and [...set] make those.")
	}
	return "(" + found + ")"
}
