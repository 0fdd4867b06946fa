package sandbox

import "github.com/dop251/goja"

func objectOwners() []*owner {
	owners := []*owner{
		{name: "Object", values: "prototype", accepts: isObject, methods: []method{
			{names: "keys values", run: listing(0)},
			{names: "entries", run: listing(stepsArray + stepsItem)},
			{names: "fromEntries", run: own((*VM).fromEntries)},
			{names: "assign", run: assigning},
			{names: "freeze", run: freezing},
			{names: "hasOwn", params: "-s", run: comparing},
			{names: "is", run: comparing},
		}},
		{name: "Object.prototype", methods: []method{{names: "hasOwnProperty", params: "s", run: comparing}}},
		{name: "Function.prototype", accepts: func(_ *VM, v goja.Value) bool { return isFunction(v) }, methods: []method{
			{names: "call", run: func(vm *VM, c goja.FunctionCall, original native) goja.Value {
				vm.charge(len(c.Arguments))
				return original(c)
			}},
			{names: "apply", run: own((*VM).apply)},
		}},
	}
	for _, name := range []string{"Error", "RangeError", "TypeError"} {
		owners = append(owners, &owner{name: name, construct: true, accepts: errorNamed(name), call: newError(name)})
	}
	return owners
}

func isObject(_ *VM, v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}

func listing(stepsEach int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		keys, _ := vm.chargeKeys(c.Argument(0))
		vm.charge(stepsArray + keys*stepsEach)
		return original(c)
	}
}

// comparing pays for reading through the arguments that are texts.
func comparing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.chargeComparison(c.Argument(0))
	vm.chargeComparison(c.Argument(1))
	return original(c)
}

func (vm *VM) pair(v goja.Value, of string) (key, value goja.Value) {
	pair := vm.as(kindArray, v)
	if pair == nil {
		vm.mismatch("Each item for "+of, "a [key, value] pair", v)
	}
	return itemOf(pair, 0), itemOf(pair, 1)
}

func (vm *VM) fromEntries(c goja.FunctionCall) goja.Value {
	vm.charge(stepsObject)
	o := vm.rt.NewObject()
	for _, entry := range vm.itemsOf(c.Argument(0)) {
		key, value := vm.pair(entry, "Object.fromEntries")
		vm.put(o, vm.key(key), value)
	}
	return o
}

func assigning(vm *VM, c goja.FunctionCall, original native) goja.Value {
	target := vm.as(kindObject, c.Argument(0))
	if target == nil {
		vm.mismatch("The first argument of Object.assign", "an object", c.Argument(0))
	}
	for _, source := range c.Arguments[1:] {
		had, _ := vm.engine.keys.size(target)
		vm.chargeCopy(source, had)
		vm.invoke(original, target, source)
	}
	return target
}

func freezing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	o, ok := c.Argument(0).(*goja.Object)
	if !ok || isTableData(o) || vm.kindOf(o) == kindRef {
		return c.Argument(0)
	}
	keys, _ := vm.chargeKeys(o)
	vm.charge(stepsMember * keys)
	return original(c)
}

func (vm *VM) apply(c goja.FunctionCall) goja.Value {
	var arguments []goja.Value
	if list := c.Argument(1); !isAbsent(list) {
		arguments = vm.itemsOf(list)
		vm.charge(len(arguments))
	}
	return nativeOf(c.This)(goja.FunctionCall{This: c.Argument(0), Arguments: arguments})
}

// newError makes a plain object. goja's own errors carry a stack, which would show a rule who called it.
func newError(name string) behaviour {
	return func(vm *VM, c goja.FunctionCall, _ native) goja.Value {
		vm.charge(stepsObject + 2*stepsKey)
		message := vm.newString("")
		if !goja.IsUndefined(c.Argument(0)) {
			message = vm.text(c.Argument(0))
		}
		o := vm.rt.CreateObject(vm.engine.errorProto)
		vm.define(o, "name", vm.newString(name))
		vm.define(o, "message", message)
		return o
	}
}

func (vm *VM) isError(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && o.Prototype() == vm.engine.errorProto
}

func errorNamed(name string) func(*VM, goja.Value) bool {
	return func(vm *VM, v goja.Value) bool {
		return vm.isError(v) && (name == "Error" || vm.newString(name).StrictEquals(orUndefined(v.(*goja.Object).Get("name"))))
	}
}
