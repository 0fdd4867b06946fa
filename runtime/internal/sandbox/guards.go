package sandbox

import (
	"github.com/dop251/goja"

	"fabled.example/fabledc/internal/prose"
)

// Guards are the functions that the walk puts into a script. No script can spell their names.
const (
	guardTick      = "%tick"         // not a function, but a [ticker]
	guardSeal      = "%seal"         // (constant) that is made once
	guardNumber    = "%number"       // (operand) of arithmetic, "<" or "=="
	guardCompare   = "%compare"      // (operand) of "==="
	guardKey       = "%key"          // (name) of a property
	guardAdd       = "%add"          // (a, b)
	guardAppend    = "%append"       // (a, b), leaving a text in pieces
	guardFlatten   = "%flatten"      // (variable) that may hold such pieces
	guardPower     = "%power"        // (base, exponent)
	guardRemainder = "%remainder"    // (a, b)
	guardArguments = "%arguments"    // (list) that is spread into a call
	guardTemplate  = "%template"     // (parts...)
	guardItems     = "%items"        // (list) that is spread into an array
	guardMembers   = "%members"      // (object) that is spread or looped over
	guardTarget    = "%target"       // (object, key) about to be written
	guardCounter   = "%counter"      // (object, key) about to be read as a number and written
	guardHold      = "%hold"         // (value, key) that the next two are to give again
	guardHeldKey   = "%heldKey"      // () the key of the latest hold or target
	guardHeld      = "%held"         // () its value
	guardDelete    = "%delete"       // (object, key)
	guardThrow     = "%throw"        // (value)
	weighItems     = "%weighItems"   // a symbol that charges when it is read; see weighed
	weighMembers   = "%weighMembers" // likewise
)

type guard struct {
	name string
	run  native
}

// guards lists the script's parameters after the ticker. Their names are there for a nil VM too.
func (vm *VM) guards() []guard {
	return []guard{
		{guardSeal, func(c goja.FunctionCall) goja.Value { return vm.engine.preventExtensions(c) }},
		{guardNumber, func(c goja.FunctionCall) goja.Value { return vm.convertible(c.Arguments[0]) }},
		{guardCompare, func(c goja.FunctionCall) goja.Value { vm.chargeComparison(c.Arguments[0]); return c.Arguments[0] }},
		{guardKey, func(c goja.FunctionCall) goja.Value { return vm.key(c.Arguments[0]) }},
		{guardAdd, func(c goja.FunctionCall) goja.Value { return vm.flatten(vm.add(c)) }},
		{guardAppend, vm.add},
		{guardFlatten, func(c goja.FunctionCall) goja.Value { return vm.flatten(c.Arguments[0]) }},
		{guardPower, vm.power},
		{guardRemainder, vm.remainder},
		{guardTemplate, func(c goja.FunctionCall) goja.Value { return vm.concatenate(c.Arguments...) }},
		{guardItems, func(c goja.FunctionCall) goja.Value { return vm.spreadable(c.Arguments[0], stepsItem) }},
		{guardArguments, func(c goja.FunctionCall) goja.Value { return vm.spreadable(c.Arguments[0], stepsArgument) }},
		{guardMembers, func(c goja.FunctionCall) goja.Value { vm.chargeCopy(c.Arguments[0], 0); return c.Arguments[0] }},
		{guardTarget, vm.target},
		{guardCounter, vm.counter},
		{guardHold, vm.hold},
		{guardHeldKey, func(goja.FunctionCall) goja.Value { return vm.held.key }},
		{guardHeld, func(goja.FunctionCall) goja.Value { return vm.held.value }},
		{guardDelete, vm.delete},
		{guardThrow, vm.throw},
		{weighItems, func(c goja.FunctionCall) goja.Value { return vm.spreadable(c.This, stepsIterated) }},
		{weighMembers, func(c goja.FunctionCall) goja.Value { vm.chargeCopy(c.This, 0); vm.chargeKeys(c.This); return c.This }},
	}
}

// guardValues gives the arguments for the ticker and those parameters.
func (vm *VM) guardValues() []goja.Value {
	values := []goja.Value{vm.rt.NewDynamicObject(&ticker{view{vm}})}
	for _, guard := range vm.guards() {
		value := vm.rt.ToValue(guard.run)
		if guard.name == weighItems || guard.name == weighMembers {
			key := goja.NewSymbol("")
			vm.must(vm.engine.objectProto.DefineAccessorPropertySymbol(key, value, nil, goja.FLAG_FALSE, goja.FLAG_FALSE))
			value = key
		}
		values = append(values, value)
	}
	return values
}

func (vm *VM) chargeComparison(v goja.Value) { vm.charge(textLength(v) / charsCompared) }

// key converts the name of a property to a whole number or a text.
func (vm *VM) key(v goja.Value) goja.Value {
	if isWhole(v) {
		return v
	}
	name := vm.text(v)
	vm.chargeComparison(name)
	return name
}

// add is "+". goja keeps a long result as a list of its pieces, which flatten pays for.
func (vm *VM) add(c goja.FunctionCall) goja.Value {
	a, b := vm.primitive(c.Arguments[0], false), vm.primitive(c.Arguments[1], false)
	if !goja.IsString(a) && !goja.IsString(b) {
		return vm.rt.ToValue(a.ToFloat() + b.ToFloat())
	}
	left, right := vm.text(a), vm.text(b)
	vm.limitText(left.Length() + right.Length())
	vm.charge(stepsConcat)
	return left.Concat(right)
}

func (vm *VM) flatten(v goja.Value) goja.Value {
	s, ok := v.(goja.String)
	if !ok {
		return v
	}
	vm.charge(s.Length() / charsCopied)
	return s.Substring(0, s.Length())
}

func (vm *VM) throw(c goja.FunctionCall) goja.Value {
	thrown := c.Arguments[0]
	if o := vm.as(kindObject, thrown); o != nil && goja.IsString(o.Get("message")) {
		thrown = o.Get("message")
	}
	message := "The rule threw " + vm.describe(thrown) + "."
	if textLength(thrown) > 0 {
		message = "The rule threw an error: " + prose.Cut(thrown.String(), maxThrown)
	} else if goja.IsString(thrown) {
		message = "The rule threw an error with no message."
	}
	vm.fault(codeThrown, message, "To turn a player away with a reason, call refuse(message) instead.")
	return nil
}
