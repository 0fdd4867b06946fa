package sandbox

import "github.com/dop251/goja"

// Guards are the functions that the walk puts into a script. No script can spell their names.
const (
	guardTick     = "%tick"     // (steps)
	guardNumber   = "%number"   // (operand) of arithmetic, "<" or "=="
	guardCompare  = "%compare"  // (operand) of "==="
	guardKey      = "%key"      // (name) of a property
	guardAdd      = "%add"      // (a, b)
	guardAppend   = "%append"   // (a, b), leaving a text in pieces
	guardFlatten  = "%flatten"  // (variable) that may hold such pieces
	guardPower    = "%power"    // (base, exponent)
	guardTemplate = "%template" // (parts...)
	guardItems    = "%items"    // (list) that is spread
	guardMembers  = "%members"  // (object) that is spread or looped over
	guardTarget   = "%target"   // (object, key) about to be written
	guardCounter  = "%counter"  // (object, key) about to be read as a number and written
	guardHeldKey  = "%heldKey"  // () the key of the latest target
	guardHeld     = "%held"     // () the value that it had
	guardDelete   = "%delete"   // (object, key, optional)
	guardThrow    = "%throw"    // (value)
	weighKey      = "%weigh"    // a symbol; see weighed
)

// guardNames is in the order of [VM.guards].
func guardNames() []string {
	return []string{
		guardTick, guardNumber, guardCompare, guardKey, guardAdd, guardAppend, guardFlatten, guardPower, guardTemplate,
		guardItems, guardMembers, guardTarget, guardCounter, guardHeldKey, guardHeld, guardDelete, guardThrow, weighKey,
	}
}

func (vm *VM) guards() (values []goja.Value) {
	for _, guard := range []native{
		vm.tick,
		func(c goja.FunctionCall) goja.Value { vm.chargeConversion(c.Arguments[0]); return c.Arguments[0] },
		func(c goja.FunctionCall) goja.Value { vm.chargeComparison(c.Arguments[0]); return c.Arguments[0] },
		func(c goja.FunctionCall) goja.Value { return vm.key(c.Arguments[0]) },
		func(c goja.FunctionCall) goja.Value { return vm.flatten(vm.add(c)) },
		vm.add,
		func(c goja.FunctionCall) goja.Value { return vm.flatten(c.Arguments[0]) },
		vm.power,
		func(c goja.FunctionCall) goja.Value { return vm.concatenate(c.Arguments...) },
		func(c goja.FunctionCall) goja.Value { return vm.spreadable(c.Arguments[0]) },
		func(c goja.FunctionCall) goja.Value { vm.chargeCopy(c.Arguments[0]); return c.Arguments[0] },
		vm.target,
		func(c goja.FunctionCall) goja.Value { t := vm.target(c); vm.chargeConversion(vm.held.value); return t },
		func(goja.FunctionCall) goja.Value { return vm.held.key },
		func(goja.FunctionCall) goja.Value { return vm.held.value },
		vm.delete,
		vm.throw,
	} {
		values = append(values, vm.rt.ToValue(guard))
	}
	weigh := goja.NewSymbol("")
	getter := vm.rt.ToValue(func(c goja.FunctionCall) goja.Value {
		if vm.isArray(c.This) {
			vm.chargeArray(2 * lengthOf(c.This))
		} else {
			vm.chargeCopy(c.This)
		}
		return c.This
	})
	vm.must(vm.engine.objectProto.DefineAccessorPropertySymbol(weigh, getter, nil, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return append(values, weigh)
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
	vm.charge(4)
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
		message = "The rule threw an error: " + cut(thrown.String(), 1000)
	} else if goja.IsString(thrown) {
		message = "The rule threw an error with no message."
	}
	vm.fault(codeThrown, message, "To turn a player away with a reason, call refuse(message) instead.")
	return nil
}
