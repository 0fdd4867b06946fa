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
			{names: "pop", run: costs(1), mutates: true},
			{names: "push", run: growing(0), mutates: true},
			{names: "shift unshift", run: growing(1), mutates: true},
			{names: "splice", params: "nn", run: splicing, mutates: true},
			{names: "reverse", run: visiting(1), mutates: true},
			{names: "fill", params: "-nn", run: visiting(1), mutates: true},
			{names: "sort", run: own((*VM).sort), mutates: true},
			{names: "toSorted", run: own(func(vm *VM, c goja.FunctionCall) goja.Value { return vm.arrayOf(vm.sorted(c)) })},
			{names: "slice", params: "nn", run: slicing},
			{names: "toReversed", run: copying},
			{names: "with", params: "n", run: copying},
			{names: "toSpliced", params: "nn", run: copying},
			{names: "concat", run: concatenating},
			{names: "includes indexOf lastIndexOf", params: "-n", run: searching},
			{names: "find findIndex findLast findLastIndex some every forEach reduce reduceRight", params: "f", run: calling},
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

func (vm *VM) arrayOf(items []goja.Value) *goja.Object {
	vm.chargeArray(len(items))
	boxed := make([]any, len(items))
	for i, item := range items {
		boxed[i] = item
	}
	return vm.rt.NewArray(boxed...)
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
		vm.chargeArray(length)
		items = make([]goja.Value, length)
		for i := range items {
			items[i] = itemOf(array, i)
		}
		return items
	}
	if !goja.IsString(list) && vm.as(kindCollection, list) == nil {
		vm.mismatch("This value", "a list", list)
	}
	vm.charge(stepsArray)
	vm.rt.ForOf(list, func(item goja.Value) bool {
		vm.charge(3)
		vm.limitItems(len(items) + 1)
		items = append(items, item)
		return true
	})
	return items
}

// spreadable pays for "...list", and gives an array to spread.
func (vm *VM) spreadable(list goja.Value) goja.Value {
	if !vm.isArray(list) {
		list = vm.arrayOf(vm.itemsOf(list))
	}
	length := lengthOf(list)
	vm.limitItems(length)
	vm.charge(4 + 2*length)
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
		convert := vm.callback(c.Argument(1), "The second argument of Array.from")
		for i := range items {
			items[i] = convert(items[i], vm.rt.ToValue(i))
		}
	}
	return vm.arrayOf(items)
}

// callback gives a way to call a rule's function.
func (vm *VM) callback(function goja.Value, what string) func(...goja.Value) goja.Value {
	if !isFunction(function) {
		vm.mismatch(what, "a function", function)
	}
	f := nativeOf(function)
	return func(args ...goja.Value) goja.Value {
		vm.charge(1)
		return orUndefined(f(goja.FunctionCall{This: goja.Undefined(), Arguments: args}))
	}
}

// growing pays for added items, and for moving the others if moves is 1.
func growing(moves int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		length := lengthOf(c.This)
		vm.limitItems(length + len(c.Arguments))
		vm.charge(1 + 2*len(c.Arguments) + moves*length/2)
		return original(c)
	}
}

func splicing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	removed := growing(1)(vm, c, original)
	vm.chargeArray(lengthOf(removed))
	return removed
}

func visiting(steps int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		vm.charge(steps * lengthOf(c.This))
		return original(c)
	}
}

func copying(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.chargeArray(lengthOf(c.This) + len(c.Arguments) - 1)
	return original(c)
}

func slicing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := int64(lengthOf(c.This))
	place := func(v goja.Value, absent int64) int64 {
		if goja.IsUndefined(v) {
			return absent
		} else if i := v.ToInteger(); i >= 0 {
			return min(i, length)
		}
		return max(0, length+v.ToInteger())
	}
	vm.chargeArray(int(max(0, place(c.Argument(1), length)-place(c.Argument(0), 0))))
	return original(c)
}

func concatenating(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := lengthOf(c.This)
	for _, argument := range c.Arguments {
		if length++; vm.isArray(argument) {
			length += lengthOf(argument) - 1
		}
	}
	vm.chargeArray(length)
	vm.charge(length)
	return vm.withoutLongGaps(original(c).(*goja.Object))
}

func searching(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(lengthOf(c.This) * (1 + textLength(c.Argument(0))/charsCompared) / 4)
	return original(c)
}

// calling leaves the items to the callback's own tick, and pays for the gaps that it may skip.
func calling(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(2 + min(lengthOf(c.This), maxGap)/8)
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
	array, convert := c.This.(*goja.Object), vm.callback(c.Argument(0), "")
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
