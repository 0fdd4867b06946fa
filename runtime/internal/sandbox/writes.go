package sandbox

import (
	"strconv"

	"github.com/dop251/goja"
)

// held is a temporary for rewritten code: guardTarget and guardHold set it, and guardHeld reads it straight after.
type held struct{ key, value goja.Value }

func (vm *VM) hold(c goja.FunctionCall) goja.Value {
	var key goja.Value
	if len(c.Arguments) > 1 {
		key = vm.key(c.Arguments[1])
	}
	vm.held = held{key, c.Arguments[0]}
	return c.Arguments[0]
}

// target checks and pays for a write to a property, and returns the object to write to.
func (vm *VM) target(c goja.FunctionCall) goja.Value {
	key := vm.key(c.Arguments[1])
	o := vm.writable(c.Arguments[0])
	if vm.kindOf(o) != kindArray {
		vm.held = held{key, vm.chargeWrite(o, key)}
		return o
	}
	if goja.IsNumber(key) && key.ToInteger() >= 0 && key.ToInteger() < maxGap {
		current := o.GetIdx(key.ToInteger())
		if current == nil {
			vm.charge(stepsItem + max(0, count(key)-lengthOf(o)))
		}
		vm.held = held{key, orUndefined(current)}
		return o
	}
	vm.charge(stepsFarWrite)
	vm.held = held{key, orUndefined(vm.get(o, key))}
	return vm.rt.NewDynamicObject(&arrayWriter{view{vm}, o})
}

// counter is target for a property that is read as a number before it is written.
func (vm *VM) counter(c goja.FunctionCall) goja.Value {
	o := vm.target(c)
	if current := vm.convertible(vm.held.value); textLength(current) > textLength(vm.held.value) {
		vm.invoke(vm.engine.set, o, vm.held.key, current)
	}
	return o
}

// writable checks that a value is of a kind whose properties a rule may set.
func (vm *VM) writable(v goja.Value) *goja.Object {
	o, ok := v.(*goja.Object)
	if ok && isTableData(o) {
		vm.refuseChange()
	}
	if vm.as(kindRef, v) != nil {
		vm.misuseRef("field")
	}
	if !ok || vm.kindOf(o) != kindObject && vm.kindOf(o) != kindArray {
		vm.mismatch("What is given a property here", "an object or an array", v)
	}
	return o
}

// chargeWrite pays for setting a key of a plain object, and returns the value that it has now.
func (vm *VM) chargeWrite(o *goja.Object, key goja.Value) goja.Value {
	vm.charge(1)
	current := orUndefined(vm.get(o, key))
	if goja.IsUndefined(current) || isFunction(current) {
		keys, _ := vm.engine.keys.size(o)
		s, isText := key.(goja.String)
		vm.charge(stepsKey + sortingSteps(keys, !isText || s.Length() > 0 && isDigit(rune(s.CharAt(0)))))
	}
	return current
}

// sortingSteps is the price of a new key among others: goja moves them all to keep numeric keys in order.
func sortingSteps(keys int, numeric bool) int {
	if !numeric {
		return 0
	}
	return keys / keysMoved
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func startsWithDigit(key string) bool { return key != "" && isDigit(rune(key[0])) }

// put sets a key of a plain object.
func (vm *VM) put(o *goja.Object, key, value goja.Value) {
	vm.chargeWrite(o, key)
	if !vm.invoke(vm.engine.set, o, key, value).ToBoolean() {
		vm.refuseChange()
	}
}

// A view is a dynamic object that is empty and read-only, for others to build on.
type view struct{ vm *VM }

func (view) Get(string) goja.Value         { return nil }
func (view) Has(string) bool               { return false }
func (view) Keys() []string                { return nil }
func (v view) Delete(string) bool          { v.vm.refuseChange(); return false }
func (v view) Set(string, goja.Value) bool { v.vm.refuseChange(); return false }

// An arrayWriter stands in for an array in a write that could leave it sparse.
// It checks when the write happens, since the value's own code may have changed the array.
type arrayWriter struct {
	view
	array *goja.Object
}

func (w *arrayWriter) Get(key string) goja.Value { return w.array.Get(key) }

func (w *arrayWriter) Set(key string, value goja.Value) bool {
	vm, length := w.vm, lengthOf(w.array)
	filled, err := strconv.ParseUint(key, 10, 32) // the items that must be there before the write
	switch {
	case key == "length":
		value = vm.number(value)
		filled = uint64(count(value))
	case err != nil:
		vm.fault(codeBadValue, "An array has no place "+strconv.Quote(shorten(key))+": its places are whole numbers from 0.",
			"Check the index, or use an object or a Map.")
	}
	if filled > uint64(max(length, maxGap)) {
		vm.fault(CodeOverBudget, "This would leave a long gap in an array.",
			"Add items with push, or use a Map for scattered numbers.")
	}
	vm.limitItems(int(filled))
	vm.charge(stepsItem + max(0, int(filled)-length))
	if int(filled) < length && key == "length" && !vm.isReadOnly(w.array) {
		vm.addRoom(w.array)
	}
	vm.must(w.array.Set(key, value))
	return true
}

func (vm *VM) delete(c goja.FunctionCall) goja.Value {
	key, o := vm.text(c.Arguments[1]), vm.writable(c.Arguments[0])
	if vm.isArray(o) && lengthOf(o) > maxGap {
		vm.fault(CodeOverBudget, "This would leave a gap in a long array.", "Remove the item with splice.")
	}
	keys, _ := vm.engine.keys.size(o)
	vm.charge(stepsDelete + key.Length()/charsCopied + keys*(1+key.Length()/charsCompared)/keysSearched)
	vm.must(o.Delete(key.String()))
	return vm.rt.ToValue(true)
}

// chargeKeys pays for listing a value's keys. It returns how many there are, and how many are numeric.
func (vm *VM) chargeKeys(v goja.Value) (keys, numeric int) {
	o, ok := v.(*goja.Object)
	if !ok || vm.isArray(v) {
		keys = textLength(v)
		if ok {
			keys = lengthOf(o)
		}
		vm.chargeArray(keys)
		vm.charge(stepsListed * keys)
		return keys, keys
	}
	if vm.kindOf(o) == kindRef {
		vm.misuseRef("field")
	}
	names := vm.keysOf(o)
	steps := stepsListing
	for _, name := range names {
		steps += stepsListed + len(name)/charsCopied
		if startsWithDigit(name) {
			numeric++
		}
	}
	vm.charge(steps)
	return len(names), numeric
}

// chargeCopy pays for copying a value's properties into an object that has some keys already.
func (vm *VM) chargeCopy(v goja.Value, had int) {
	keys, numeric := vm.chargeKeys(v)
	vm.charge(keys*stepsKey + numeric*sortingSteps(had+keys, true))
}
