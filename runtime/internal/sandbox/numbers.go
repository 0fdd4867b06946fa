package sandbox

import (
	"math"
	"math/big"

	"github.com/dop251/goja"
)

func numberOwners() []*owner {
	arithmetic := []method{
		{names: "floor ceil round trunc", params: "n", run: rounding},
		{names: "abs sign sqrt", params: "n", run: costs(0)},
		{names: "min max", params: "n*", run: costs(0)},
		{names: "clamp", params: "nnn", run: own((*VM).clamp)},
		{names: "pow", run: own((*VM).power)},
	}
	const constants = "PI E SQRT2 SQRT1_2 LN2 LN10 LOG2E LOG10E"
	testing := func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		return vm.invoke(original, vm.number(c.Argument(0)))
	}
	return []*owner{
		{name: "Math", values: constants, methods: arithmetic},
		{name: "math", from: "Math", values: constants, methods: arithmetic},
		{name: "isNaN", call: testing},
		{name: "isFinite", call: testing},
		{name: "parseInt", call: parsingWhole},
		{name: "parseFloat", call: parsing},
		{name: "Boolean", call: costs(0)},
		{name: "Number", call: own((*VM).toNumber), methods: []method{
			{names: "isInteger isSafeInteger isFinite isNaN", run: costs(0)},
			{names: "parseInt", run: parsingWhole},
			{names: "parseFloat", run: parsing},
		}, values: "EPSILON MAX_SAFE_INTEGER MIN_SAFE_INTEGER MAX_VALUE MIN_VALUE POSITIVE_INFINITY NEGATIVE_INFINITY NaN"},
		{name: "Number.prototype", accepts: func(_ *VM, v goja.Value) bool { return goja.IsNumber(v) }, methods: []method{
			{names: "toFixed toPrecision toExponential", params: "n", run: formatting},
			{names: "toString", params: "n", run: spelling},
			{names: "valueOf", run: costs(0)},
		}},
		{name: "Boolean.prototype", methods: []method{{names: "toString valueOf", run: costs(1)}}},
	}
}

// Rounding error is what cannot show in 12 significant digits, counted from the units at least.
// Its cap keeps the true fractions of large numbers.
const (
	relativeError = 5e-12
	maxError      = 1e-6
)

// rounding takes a number that is only rounding error away from a whole or a half as exactly that.
func rounding(vm *VM, c goja.FunctionCall, original native) goja.Value {
	x := c.Argument(0).ToFloat()
	nearest := math.Round(2*x) / 2
	if nearest != x && math.Abs(x-nearest) <= min(relativeError*max(math.Abs(x), 1), maxError) {
		return vm.invoke(original, vm.rt.ToValue(nearest))
	}
	return original(c)
}

func (vm *VM) toNumber(c goja.FunctionCall) goja.Value {
	if len(c.Arguments) == 0 {
		return vm.rt.ToValue(0)
	}
	return vm.number(c.Arguments[0])
}

func parsing(vm *VM, c goja.FunctionCall, original native) goja.Value {
	return vm.invoke(original, vm.parsable(c.Argument(0)))
}

func parsingWhole(vm *VM, c goja.FunctionCall, original native) goja.Value {
	text, radix := vm.parsable(c.Argument(0)), vm.number(c.Argument(1))
	n := vm.invoke(original, text, radix)
	if size := math.Abs(n.ToFloat()); size < maxExact || math.IsInf(size, 0) || math.IsNaN(size) {
		return n
	}
	return vm.rt.ToValue(math.Copysign(longInteger(text.String(), int(int32(radix.ToInteger()))), n.ToFloat()))
}

func (vm *VM) parsable(v goja.Value) goja.String {
	text := vm.text(v)
	vm.chargeConversion(text)
	vm.charge(stepsParse + stepsParsedChar*text.Length())
	return text
}

// formatting pays for the digits asked for, and for the long arithmetic of a very large or small number.
func formatting(vm *VM, c goja.FunctionCall, original native) goja.Value {
	_, exponent := math.Frexp(c.This.ToFloat())
	vm.charge(stepsFormat + stepsDigit*min(count(c.Argument(0)), maxDigits) + max(exponent, -exponent)/bitsFormatted)
	return original(c)
}

func spelling(vm *VM, c goja.FunctionCall, original native) goja.Value {
	if radix := c.Argument(0); goja.IsUndefined(radix) || radix.ToInteger() == 10 {
		return vm.text(c.This)
	}
	if !isWhole(c.This) {
		vm.mismatch("A number that is written in another base", "whole", c.This)
	}
	vm.charge(stepsFormat)
	return original(c)
}

func (vm *VM) clamp(c goja.FunctionCall) goja.Value {
	if len(c.Arguments) < 3 {
		vm.fault(codeBadValue, "math.clamp needs three numbers.", "Write math.clamp(value, lowest, highest).")
	}
	return vm.rt.ToValue(min(max(c.Arguments[0].ToFloat(), c.Arguments[1].ToFloat()), c.Arguments[2].ToFloat()))
}

// remainder is "%", which for fractions takes a turn for each bit between the two sizes.
func (vm *VM) remainder(c goja.FunctionCall) goja.Value {
	a, b := vm.number(c.Arguments[0]).ToFloat(), vm.number(c.Arguments[1]).ToFloat()
	if x, y := int64(a), int64(b); 0 < a && a < maxExact && 0 < b && b < maxExact && float64(x) == a && float64(y) == b {
		return vm.rt.ToValue(x % y)
	}
	_, large := math.Frexp(a)
	_, small := math.Frexp(b)
	vm.charge(1 + max(0, large-small)/bitsDivided)
	return vm.rt.ToValue(math.Mod(a, b))
}

// power is "**" and pow. It rounds once, at the end, so every processor gives the same digits.
func (vm *VM) power(c goja.FunctionCall) goja.Value {
	base, exponent := vm.number(c.Argument(0)), vm.number(c.Argument(1))
	if !isWhole(exponent) {
		vm.fault(codeBadValue, "An exponent must be a whole number, but it is "+vm.describe(exponent)+".", hintExponent)
	}
	x, n := base.ToFloat(), exponent.ToInteger()
	vm.charge(stepsPower)
	rough := math.Pow(x, float64(n))
	exact := isWhole(base) && n >= 0 && math.Abs(rough) < maxExact
	if exact || rough == 0 || math.IsInf(rough, 0) || math.IsNaN(x) || n == 0 {
		return vm.rt.ToValue(rough)
	}
	const precision = 192
	result, square := big.NewFloat(1).SetPrec(precision), big.NewFloat(x).SetPrec(precision)
	vm.charge(stepsLongPower)
	for rest := max(n, -n); rest > 0; rest >>= 1 {
		vm.charge(stepsExponentBit)
		if rest&1 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	if n < 0 {
		result.Quo(big.NewFloat(1), result)
	}
	rounded, _ := result.Float64()
	return vm.rt.ToValue(rounded)
}
