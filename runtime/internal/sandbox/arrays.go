package sandbox

import "github.com/dop251/goja"

func arrayOwners() []*owner {
	return []*owner{
		{name: "Array", call: own((*VM).newArray), construct: true, accepts: (*VM).isArray, methods: []method{
			{names: "isArray", run: costs(0)},
			{names: "of", run: own(func(vm *VM, c goja.FunctionCall) goja.Value { return vm.arrayOf(c.Arguments) })},
			{names: "from", run: own((*VM).arrayFrom)},
		}},
		{name: "Array.prototype", accepts: (*VM).isArray, values: "length", methods: []method{
			{names: "at", params: "n", run: costs(0)},
			{names: "pop", run: popping, mutates: true},
			{names: "push", run: growing(0), mutates: true},
			{names: "shift unshift", run: growing(1), mutates: true},
			{names: "splice", params: "nn", run: splicing, mutates: true},
			{names: "reverse", run: visiting, mutates: true},
			{names: "fill", params: "-nn", run: visiting, mutates: true},
			{names: "sort", run: own((*VM).sort), mutates: true},
			{names: "toSorted", run: own(func(vm *VM, c goja.FunctionCall) goja.Value { return vm.arrayOf(vm.sorted(c)) })},
			{names: "slice", params: "nn", run: slicing},
			{names: "toReversed", run: copying},
			{names: "with", params: "n", run: copying},
			{names: "toSpliced", params: "nn", run: copying},
			{names: "concat", run: concatenating},
			{names: "includes", params: "-n", run: own((*VM).includes)},
			{names: "indexOf", params: "-n", run: own((*VM).indexOf)},
			{names: "lastIndexOf", params: "-n", run: own((*VM).lastIndexOf)},
			{names: "find", params: "f", run: finder{}.run},
			{names: "findIndex", params: "f", run: finder{index: true}.run},
			{names: "findLast", params: "f", run: finder{last: true}.run},
			{names: "findLastIndex", params: "f", run: finder{last: true, index: true}.run},
			{names: "some every forEach reduce reduceRight", params: "f", run: calling},
			{names: "filter", params: "f", run: filtering},
			{names: "map", params: "f", run: copying},
			{names: "flat", params: "n", run: own((*VM).flat)},
			{names: "flatMap", params: "f", run: own((*VM).flatMap)},
			{names: "join", params: "s", run: own((*VM).joinMethod)},
			{names: "toString", run: own(func(vm *VM, c goja.FunctionCall) goja.Value { return vm.text(c.This) })},
			{names: "keys values entries", run: iterating},
		}},
	}
}

// growing pays for added items, and for moving the others if moves is 1.
func growing(moves int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		length := lengthOf(c.This)
		vm.limitItems(length + len(c.Arguments))
		vm.charge(1 + stepsItem*len(c.Arguments) + moves*(length+gapSteps(length))/itemsMoved)
		return original(c)
	}
}

func popping(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(1)
	vm.addRoom(c.This.(*goja.Object))
	return original(c)
}

// addRoom grows the storage of a long array that is full and about to shrink.
// Otherwise goja would copy it whole each time that its last place is filled again.
func (vm *VM) addRoom(array *goja.Object) {
	const long = 1024
	if length, capacity := vm.engine.items.size(array); length == capacity && length >= long {
		vm.engine.push(goja.FunctionCall{This: array, Arguments: []goja.Value{goja.Null()}})
		vm.engine.pop(goja.FunctionCall{This: array})
	}
}

// gapSteps pays for the gaps that an array may have, each of which is slow to read.
func gapSteps(length int) int { return min(length, maxGap) / gapsRead }

func splicing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	removed := growing(1)(vm, c, original)
	vm.chargeArray(lengthOf(removed))
	return removed
}

func visiting(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(lengthOf(c.This))
	return original(c)
}

func copying(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := lengthOf(c.This)
	vm.chargeArray(length)
	vm.charge(len(c.Arguments) + gapSteps(length))
	return original(c)
}

func slicing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := lengthOf(c.This)
	end := length
	if !goja.IsUndefined(c.Argument(1)) {
		end = place(c.Argument(1), length)
	}
	vm.chargeArray(max(0, end-place(c.Argument(0), length)))
	return original(c)
}

func concatenating(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := lengthOf(c.This)
	for _, argument := range c.Arguments {
		if vm.isArray(argument) {
			length += lengthOf(argument)
		} else {
			length++
		}
	}
	vm.chargeArray(length)
	vm.charge(length)
	return vm.withoutLongGaps(original(c).(*goja.Object))
}

// calling leaves the items to the callback's own tick, and pays for the gaps that it may skip.
func calling(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(stepsLoop + stepsGapSkipped*gapSteps(lengthOf(c.This)))
	return original(c)
}

func filtering(vm *VM, c goja.FunctionCall, original native) goja.Value {
	kept := calling(vm, c, original)
	vm.chargeArray(lengthOf(kept))
	return kept
}

func (vm *VM) flat(c goja.FunctionCall) goja.Value {
	depth := 1
	if !goja.IsUndefined(c.Argument(0)) {
		depth = count(c.Argument(0))
	}
	return vm.arrayOf(vm.appendFlat(nil, c.This, depth+1))
}

func (vm *VM) appendFlat(items []goja.Value, v goja.Value, depth int) []goja.Value {
	array := vm.as(kindArray, v)
	if array == nil || depth == 0 {
		vm.limitItems(len(items) + 1)
		return append(items, v)
	}
	vm.nest()
	length := lengthOf(array)
	vm.charge(1 + length)
	for i := range length {
		if item := array.GetIdx(int64(i)); item != nil {
			items = vm.appendFlat(items, item, depth-1)
		}
	}
	vm.call.nested--
	return items
}

func (vm *VM) flatMap(c goja.FunctionCall) goja.Value {
	array, convert := c.This.(*goja.Object), vm.callback(c.Argument(0), c.Argument(1), "")
	var items []goja.Value
	for i := range lengthOf(array) {
		vm.charge(1)
		if item := array.GetIdx(int64(i)); item != nil {
			items = vm.appendFlat(items, convert(item, vm.rt.ToValue(i), array), 1)
		}
	}
	return vm.arrayOf(items)
}

func (vm *VM) joinMethod(c goja.FunctionCall) goja.Value {
	separator, given := c.Argument(0).(goja.String)
	if !given {
		separator = vm.newString(",")
	}
	return vm.join(c.This.(*goja.Object), separator)
}

func (vm *VM) join(array *goja.Object, separator goja.String) goja.Value {
	var b textBuilder
	for i := range lengthOf(array) {
		if i > 0 {
			b.add(vm, separator)
		}
		if item := array.GetIdx(int64(i)); !isAbsent(item) {
			b.add(vm, vm.text(item))
		}
	}
	return b.text(vm)
}
