package sandbox

import (
	"reflect"
	"strings"
	"unicode"

	"github.com/dop251/goja"
)

// This file corrects the values that goja would treat differently from JavaScript.

var floatType = reflect.TypeFor[float64]()

// normalized gives a whole number in goja's integer form. "++", "--" and "-" can leave one as a float,
// which goja's built-ins, such as Map and Object.is, then take for another number.
func (vm *VM) normalized(v goja.Value) goja.Value {
	if goja.IsNumber(v) && v.ExportType() == floatType && isWhole(v) {
		return vm.rt.ToValue(v.ToFloat())
	}
	return v
}

// convertible pays for reading a value as a number, and gives one that goja reads as JavaScript does.
//
// A text that goja would wrongly accept gets a NUL at its end. That makes it NaN, and
// keeps its order among texts, in case it is compared with one.
func (vm *VM) convertible(v goja.Value) goja.Value {
	s, ok := v.(goja.String)
	if !ok {
		return v
	}
	vm.chargeConversion(s)
	if isMisread(s) {
		return s.Concat(vm.newString("\x00"))
	}
	return v
}

// isMisread finds a sign after a base, as in "0x-10", or U+0085, which is a space only to Go.
func isMisread(s goja.String) bool {
	text := s.String()
	digits := strings.TrimLeftFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == '\uFEFF' })
	hasBase := len(digits) > 2 && digits[0] == '0' && strings.Contains("xXoObB", digits[1:2])
	return hasBase && (digits[2] == '+' || digits[2] == '-') || strings.Contains(text, "\u0085")
}
