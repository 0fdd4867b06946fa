package sandbox

import (
	"math"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/go-json-experiment/json/jsontext"
)

// A kind is a sort of object that a rule can hold. kindNames describes each in a message.
type kind int

const (
	kindObject kind = iota
	kindArray
	kindFunction
	kindRef
	kindCollection
)

var kindNames = [...]string{"an object", "an array", "a function", "an element", "a Map, Set or iterator"}

func (vm *VM) kindOf(o *goja.Object) kind {
	switch prototype := o.Prototype(); {
	case prototype == vm.engine.arrayProto:
		return kindArray
	case prototype == vm.engine.functionProto:
		return kindFunction
	case o.ExportType() == reflect.TypeFor[*ref]():
		return kindRef
	case prototype == vm.engine.objectProto || prototype == vm.engine.errorProto:
		return kindObject
	}
	return kindCollection
}

// as gives the value as an object of that kind, or nil.
func (vm *VM) as(k kind, v goja.Value) *goja.Object {
	if o, ok := v.(*goja.Object); ok && vm.kindOf(o) == k {
		return o
	}
	return nil
}

func (vm *VM) isArray(v goja.Value) bool { return vm.as(kindArray, v) != nil }

func isFunction(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && o.ExportType() == reflect.TypeFor[native]()
}

func isAbsent(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

func (vm *VM) isReadOnly(o *goja.Object) bool {
	return isTableData(o) || !vm.invoke(vm.engine.isExtensible, o).ToBoolean()
}

// invoke calls one of the engine's functions that runs no code of a rule's.
func (vm *VM) invoke(f native, args ...goja.Value) goja.Value {
	first := len(vm.arguments)
	vm.arguments = append(vm.arguments, args...)
	result := f(goja.FunctionCall{Arguments: vm.arguments[first:]})
	clear(vm.arguments[first:])
	vm.arguments = vm.arguments[:first]
	return result
}

// get reads a property by a key that may not survive as a Go string. It gives nil or undefined for none.
func (vm *VM) get(o *goja.Object, key goja.Value) goja.Value { return vm.invoke(vm.engine.get, o, key) }

func lengthOf(array goja.Value) int { return int(array.(*goja.Object).Get("length").ToInteger()) }

// itemOf reads a gap as undefined.
func itemOf(array *goja.Object, i int) goja.Value { return orUndefined(array.GetIdx(int64(i))) }

func orUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// textLength is 0 for anything but a text.
func textLength(v goja.Value) int {
	if s, ok := v.(goja.String); ok {
		return s.Length()
	}
	return 0
}

// count reads a number as a length, capped so that a product of two cannot overflow.
func count(v goja.Value) int { return int(min(max(v.ToInteger(), 0), maxCount)) }

func (vm *VM) newString(s string) goja.String { return vm.rt.ToValue(s).(goja.String) }

// primitive is JavaScript's conversion of an object, and the only one that a rule can reach.
func (vm *VM) primitive(v goja.Value, wantText bool) goja.Value {
	o, ok := v.(*goja.Object)
	if !ok {
		return v
	}
	vm.charge(stepsPrimitive)
	vm.nest()
	defer func() { vm.call.nested-- }()
	switch vm.kindOf(o) {
	case kindArray:
		return vm.join(o, vm.newString(","))
	case kindRef:
		vm.fault(codeBadValue, "An element is used as if it were a text or a number.",
			`Read one of its fields, as in element.var(self, "name").`)
	case kindFunction:
		vm.fault(codeBadValue, "A function is used as if it were a text or a number.", "Call it, with parentheses.")
	case kindCollection:
		vm.fault(codeBadValue, "A Map, Set or iterator is used as if it were a text or a number.",
			"Use its size, or make an array of it with [...value].")
	}
	names := []string{"valueOf", "toString"}
	if wantText {
		names = names[1:]
	}
	for _, name := range names {
		if convert := o.Get(name); isFunction(convert) {
			result := nativeOf(convert)(goja.FunctionCall{This: o})
			if _, failed := result.(*goja.Object); !failed {
				return result
			}
		}
	}
	if vm.isError(o) && textLength(o.Get("message")) == 0 {
		return vm.text(o.Get("name"))
	}
	if vm.isError(o) {
		return vm.concatenate(o.Get("name"), vm.newString(": "), o.Get("message"))
	}
	return vm.newString("[object Object]")
}

// text converts a value as a template does.
func (vm *VM) text(v goja.Value) goja.String {
	v = vm.primitive(orUndefined(v), true)
	if s, ok := v.(goja.String); ok {
		return s
	}
	vm.charge(1)
	if goja.IsNumber(v) && !isWhole(v) && !goja.IsNaN(v) && !goja.IsInfinity(v) {
		// JSON writes a number as JavaScript does, and in a time that does not depend on its digits.
		vm.charge(stepsFraction)
		return vm.newString(jsontext.Float(v.ToFloat()).String())
	}
	return vm.newString(v.String())
}

// isWhole reports a number that is exact as an integer.
func isWhole(v goja.Value) bool {
	if !goja.IsNumber(v) {
		return false
	}
	f := v.ToFloat()
	return f == math.Trunc(f) && math.Abs(f) < maxExact
}

// number converts a value as arithmetic does.
func (vm *VM) number(v goja.Value) goja.Value {
	if goja.IsNumber(v) {
		return v
	}
	return vm.convertible(vm.primitive(v, false)).ToNumber()
}

// chargeConversion pays for comparing a text or reading a number from it.
func (vm *VM) chargeConversion(v goja.Value) {
	s, ok := v.(goja.String)
	if !ok || s.Length() == 0 {
		return
	}
	length := s.Length()
	vm.charge(stepsConversion + length/charsScanned)
	first := s.CharAt(0) | ('a' - 'A')
	if (first < 'a' || first > 'z') && (length > quickDigits || hasExponent(s.String())) {
		vm.charge(stepsSlowParse + length)
	}
}

func hasExponent(s string) bool {
	i := strings.IndexAny(s, "eE")
	return i > 0 && strings.IndexByte("0123456789.", s[i-1]) >= 0
}

// concatenate joins values into one text.
func (vm *VM) concatenate(parts ...goja.Value) goja.String {
	var b textBuilder
	for _, part := range parts {
		b.add(vm, vm.text(part))
	}
	return b.text(vm)
}

// A textBuilder pays for each piece before it takes it.
type textBuilder struct {
	builder goja.StringBuilder
	length  int
}

func (b *textBuilder) add(vm *VM, s goja.String) {
	b.length += s.Length()
	vm.limitText(b.length)
	vm.charge(1 + s.Length()/charsCopied)
	b.builder.WriteString(s)
}

func (b *textBuilder) text(vm *VM) goja.String {
	vm.charge(stepsText)
	return b.builder.String()
}
