package sandbox

import "github.com/dop251/goja"

// place reads an index that counts from the end if it is negative, and keeps it within 0 and length.
func place(index goja.Value, length int) int {
	i := index.ToInteger()
	if i < 0 {
		i += int64(length)
	}
	return int(min(max(i, 0), int64(length)))
}

// search pays only for the items that it looks at. It gives -1 if none matches.
func (vm *VM) search(c goja.FunctionCall, from, step int, matches func(item goja.Value) bool) int {
	array, length := c.This.(*goja.Object), lengthOf(c.This)
	each := 1 + textLength(c.Argument(0))/charsCopied // in eighths of a step
	for i, looked := from, 0; 0 <= i && i < length; i, looked = i+step, looked+1 {
		if looked%weightStep == 0 {
			vm.charge(each)
		}
		item := array.GetIdx(int64(i))
		if item == nil {
			vm.charge(1)
		}
		if matches(item) {
			return i
		}
	}
	return -1
}

func sameAs(wanted goja.Value) func(goja.Value) bool {
	return func(item goja.Value) bool { return item != nil && wanted.StrictEquals(item) }
}

func (vm *VM) includes(c goja.FunctionCall) goja.Value {
	wanted, matches := c.Argument(0), goja.IsNaN
	if !goja.IsNaN(wanted) {
		matches = func(item goja.Value) bool { return wanted.StrictEquals(orUndefined(item)) }
	}
	return vm.rt.ToValue(vm.search(c, place(c.Argument(1), lengthOf(c.This)), 1, matches) >= 0)
}

func (vm *VM) indexOf(c goja.FunctionCall) goja.Value {
	return vm.rt.ToValue(vm.search(c, place(c.Argument(1), lengthOf(c.This)), 1, sameAs(c.Argument(0))))
}

func (vm *VM) lastIndexOf(c goja.FunctionCall) goja.Value {
	length := lengthOf(c.This)
	from := length - 1
	if len(c.Arguments) > 1 {
		from = min(from, place(c.Arguments[1], length))
		if c.Arguments[1].ToInteger() < -int64(length) {
			from = -1
		}
	}
	return vm.rt.ToValue(vm.search(c, from, -1, sameAs(c.Argument(0))))
}

// A finder is find or one of its relatives. goja's own pass a gap on as nil, which crashes it.
type finder struct{ last, index bool }

func (f finder) run(vm *VM, c goja.FunctionCall, _ native) goja.Value {
	vm.charge(stepsLoop)
	array, length, matches := c.This.(*goja.Object), lengthOf(c.This), nativeOf(c.Argument(0))
	call := goja.FunctionCall{This: c.Argument(1), Arguments: make([]goja.Value, 3)}
	for i := range length {
		if f.last {
			i = length - 1 - i
		}
		item, index := itemOf(array, i), vm.rt.ToValue(i)
		call.Arguments[0], call.Arguments[1], call.Arguments[2] = item, index, array
		switch {
		case !matches(call).ToBoolean():
		case f.index:
			return index
		default:
			return item
		}
	}
	if f.index {
		return vm.rt.ToValue(-1)
	}
	return goja.Undefined()
}
