package sandbox

import "github.com/dop251/goja"

func (vm *VM) arrayOf(items []goja.Value) *goja.Object {
	vm.chargeArray(len(items))
	return vm.rt.NewArray(opaque(items)...)
}

func (vm *VM) newArray(c goja.FunctionCall) goja.Value {
	if len(c.Arguments) != 1 || !goja.IsNumber(c.Arguments[0]) {
		return vm.arrayOf(c.Arguments)
	}
	length := c.Arguments[0]
	if !isWhole(length) || length.ToFloat() < 0 {
		vm.mismatch("The length of an array", "a whole number from 0", length)
	}
	vm.chargeArray(count(length))
	array := vm.rt.NewArray()
	vm.must(array.Set("length", length))
	return vm.withoutLongGaps(array)
}

// withoutLongGaps turns the gaps of a long array into undefined.
func (vm *VM) withoutLongGaps(array *goja.Object) *goja.Object {
	if lengthOf(array) <= maxGap {
		return array
	}
	return vm.arrayOf(vm.itemsOf(array))
}

// itemsOf lists an array, a text, a Map, a Set or an iterator.
func (vm *VM) itemsOf(list goja.Value) (items []goja.Value) {
	if array := vm.as(kindArray, list); array != nil {
		length := lengthOf(array)
		vm.limitItems(length)
		vm.charge(stepsLoop + length)
		items = make([]goja.Value, length)
		for i := range items {
			items[i] = itemOf(array, i)
		}
		return items
	}
	if !goja.IsString(list) && vm.as(kindCollection, list) == nil {
		vm.mismatch("This value", "a list", list)
	}
	vm.charge(stepsIterator)
	vm.rt.ForOf(list, func(item goja.Value) bool {
		vm.charge(stepsIterated)
		vm.limitItems(len(items) + 1)
		items = append(items, item)
		return true
	})
	return items
}

// spreadable pays for "...list", and gives an array to spread.
func (vm *VM) spreadable(list goja.Value, stepsEach int) goja.Value {
	if !vm.isArray(list) {
		list = vm.arrayOf(vm.itemsOf(list))
	}
	length := lengthOf(list)
	vm.limitItems(length)
	vm.charge(stepsSpread + stepsEach*length)
	return list
}

func (vm *VM) arrayFrom(c goja.FunctionCall) goja.Value {
	var items []goja.Value
	if like := vm.as(kindObject, c.Argument(0)); like != nil {
		length := count(vm.number(orUndefined(like.Get("length"))))
		vm.chargeArray(length)
		for i := range length {
			items = append(items, itemOf(like, i))
		}
	} else {
		items = vm.itemsOf(c.Argument(0))
	}
	if !goja.IsUndefined(c.Argument(1)) {
		convert := vm.callback(c.Argument(1), c.Argument(2), "The second argument of Array.from")
		for i := range items {
			items[i] = convert(items[i], vm.rt.ToValue(i))
		}
	}
	return vm.arrayOf(items)
}

// callback gives a way to call a rule's function.
func (vm *VM) callback(function, this goja.Value, what string) func(...goja.Value) goja.Value {
	if !isFunction(function) {
		vm.mismatch(what, "a function", function)
	}
	f := nativeOf(function)
	return func(args ...goja.Value) goja.Value {
		vm.charge(1)
		return orUndefined(f(goja.FunctionCall{This: this, Arguments: args}))
	}
}
