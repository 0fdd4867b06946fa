package sandbox

import "github.com/dop251/goja"

func collectionOwners() []*owner {
	shared := []method{
		{names: "has delete", run: keyed(1)},
		{names: "clear", run: costs(stepsLoop)},
		{names: "forEach", params: "f", run: costs(stepsLoop)},
		{names: "keys values entries", run: iterating},
	}
	ofMaps := []method{{names: "get", run: keyed(1)}, {names: "set", run: keyed(stepsKey)}}
	ofSets := []method{{names: "add", run: keyed(stepsKey)}}
	return []*owner{
		{name: "Map", construct: true, accepts: instanceOf("Map.prototype"), call: own((*VM).newMap)},
		{name: "Set", construct: true, accepts: instanceOf("Set.prototype"), call: own((*VM).newSet)},
		{name: "Map.prototype", accepts: isCollection, values: "size", methods: append(ofMaps, shared...)},
		{name: "Set.prototype", accepts: isCollection, values: "size", methods: append(ofSets, shared...)},
	}
}

func isCollection(vm *VM, v goja.Value) bool { return vm.as(kindCollection, v) != nil }

func instanceOf(prototype string) func(*VM, goja.Value) bool {
	return func(vm *VM, v goja.Value) bool {
		o, ok := v.(*goja.Object)
		return ok && o.Prototype() == vm.original(prototype)
	}
}

func keyed(steps int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		vm.charge(steps + textLength(c.Argument(0))/charsCopied)
		return original(c)
	}
}

// newCollection makes a Map or a Set, and passes each first item to its guarded adder.
func (vm *VM) newCollection(name, adder string, first goja.Value, arguments func(item goja.Value) []goja.Value) goja.Value {
	vm.charge(stepsObject)
	collection, err := vm.rt.New(vm.original(name))
	vm.must(err)
	if !isAbsent(first) {
		add := nativeOf(collection.Get(adder))
		for _, item := range vm.itemsOf(first) {
			add(goja.FunctionCall{This: collection, Arguments: arguments(item)})
		}
	}
	return collection
}

func (vm *VM) newMap(c goja.FunctionCall) goja.Value {
	return vm.newCollection("Map", "set", c.Argument(0), func(item goja.Value) []goja.Value {
		key, value := vm.pair(item, "new Map")
		return []goja.Value{key, value}
	})
}

func (vm *VM) newSet(c goja.FunctionCall) goja.Value {
	return vm.newCollection("Set", "add", c.Argument(0), func(item goja.Value) []goja.Value { return []goja.Value{item} })
}

// iterating gives the iterator a prototype whose only method is a next that charges.
func iterating(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(stepsArray)
	iterator := original(c).(*goja.Object)
	e, bare := &vm.engine, iterator.Prototype()
	if e.iterators[bare] == nil {
		next := nativeOf(bare.Get("next"))
		prototype := vm.rt.NewObject()
		vm.define(prototype, "next", vm.freeze(vm.newFunction(func(c goja.FunctionCall) goja.Value {
			vm.charge(stepsObject)
			result := next(c)
			if vm.isArray(result.(*goja.Object).Get("value")) {
				vm.charge(stepsArray / 2) // for the [key, value] pair
			}
			return result
		})))
		vm.must(prototype.SetSymbol(goja.SymIterator, func(c goja.FunctionCall) goja.Value { return c.This }))
		e.iterators[bare] = prototype
	}
	vm.must(iterator.SetPrototype(e.iterators[bare]))
	return iterator
}

// meterIteration makes a loop over a Map pay for its pairs. The iterators that loops get
// for arrays, texts and Sets make nothing new, and never come into a rule's hands.
func (vm *VM) meterIteration() {
	vm.engine.iterators = map[*goja.Object]*goja.Object{}
	prototype := vm.original("Map.prototype")
	vm.must(prototype.SetSymbol(goja.SymIterator, prototype.Get("entries")))
}
