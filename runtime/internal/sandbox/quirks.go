package sandbox

import (
	"cmp"
	"math/big"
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

// longInteger reads the digits that parseInt has accepted, and rounds once. goja rounds
// at each digit of a long number, in a way that differs between processors.
func longInteger(text string, radix int) float64 {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	text = strings.ToLower(text[strings.IndexAny(text, digits+strings.ToUpper(digits)):])
	if rest, hex := strings.CutPrefix(text, "0x"); hex && (radix == 0 || radix == 16) {
		text, radix = rest, 16
	}
	radix = cmp.Or(radix, 10)
	var n big.Int
	n.SetString(strings.TrimSuffix(text, strings.TrimLeft(text, digits[:radix])), radix)
	rounded, _ := n.Float64()
	return rounded
}
