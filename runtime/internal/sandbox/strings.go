package sandbox

import (
	"strings"

	"github.com/dop251/goja"
)

func stringOwners() []*owner {
	isText := func(_ *VM, v goja.Value) bool { return goja.IsString(v) }
	return []*owner{
		{name: "String", call: own((*VM).toText), methods: []method{
			{names: "fromCharCode fromCodePoint", params: "n*", run: costs(stepsFromCodes)},
		}},
		{name: "String.prototype", accepts: isText, values: "length", methods: []method{
			{names: "at charAt charCodeAt codePointAt", params: "n", run: costs(1)},
			{names: "toString valueOf", run: costs(0)},
			{names: "slice substring substr", params: "nn", run: cutting},
			{names: "startsWith endsWith", params: "sn", run: matchingEnd},
			{names: "includes indexOf lastIndexOf", params: "sn", run: finding},
			{names: "trim trimStart trimEnd toLowerCase toUpperCase", run: rewriting},
			{names: "padStart padEnd", params: "ns", run: padding},
			{names: "localeCompare", params: "s", run: own((*VM).collate)},
			{names: "repeat", params: "n", run: repeating},
			{names: "split", params: "sn", run: splitting},
			{names: "replace", params: "s", run: replacing(false)},
			{names: "replaceAll", params: "s", run: replacing(true)},
			{names: "concat", run: own(func(vm *VM, c goja.FunctionCall) goja.Value {
				return vm.concatenate(append([]goja.Value{c.This}, c.Arguments...)...)
			})},
		}},
	}
}

func (vm *VM) toText(c goja.FunctionCall) goja.Value {
	if len(c.Arguments) == 0 {
		return vm.newString("")
	}
	return vm.text(c.Arguments[0])
}

func cutting(vm *VM, c goja.FunctionCall, original native) goja.Value {
	part := original(c)
	vm.chargeText(textLength(part))
	return part
}

func matchingEnd(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(1 + textLength(c.Argument(0))/charsCopied)
	return original(c)
}

// chargeSearch pays for the worst case, in which the pattern nearly matches at every place.
func (vm *VM) chargeSearch(c goja.FunctionCall) {
	length, pattern := textLength(c.This), textLength(c.Argument(0))
	vm.charge(stepsSearch + (length+pattern)/charsCopied + max(0, length-pattern)*pattern/pairsSearched)
}

func finding(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.chargeSearch(c)
	return original(c)
}

func rewriting(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(stepsRewrite + textLength(c.This))
	result := original(c)
	vm.limitText(textLength(result))
	return result
}

func padding(vm *VM, c goja.FunctionCall, original native) goja.Value {
	length := max(count(c.Argument(0)), textLength(c.This))
	vm.chargeText(length)
	vm.charge(length / charsScanned)
	return original(c)
}

func repeating(vm *VM, c goja.FunctionCall, original native) goja.Value {
	times := count(c.Argument(0))
	vm.chargeText(times * max(1, textLength(c.This)))
	vm.charge(times / charsScanned)
	return original(c)
}

// matches pays for a search, and counts the places where the first argument is found.
func (vm *VM) matches(c goja.FunctionCall) int {
	vm.chargeSearch(c)
	vm.charge(textLength(c.This) / charsScanned)
	if pattern := c.Argument(0).String(); pattern != "" {
		return strings.Count(c.This.String(), pattern)
	}
	return textLength(c.This) + 1
}

func splitting(vm *VM, c goja.FunctionCall, original native) goja.Value {
	vm.charge(stepsMatch * vm.matches(c))
	parts := original(c)
	vm.chargeArray(lengthOf(parts))
	return parts
}

func replacing(all bool) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		length, pattern := textLength(c.This), vm.text(c.Argument(0))
		matches := vm.matches(c)
		if !all {
			matches = min(matches, 1)
		} else if !isWellFormed(pattern) {
			matches = length // half of a pair also matches inside whole pairs, which counting misses
		}
		vm.charge(stepsMatch * matches)
		var replacement goja.Value
		if isFunction(c.Argument(1)) {
			replacement = vm.replacer(c.Argument(1))
		} else {
			text := vm.text(c.Argument(1))
			// Each "$" may stand for as much as the whole text.
			spelt := text.String()
			sides := strings.Count(spelt, "$`") + strings.Count(spelt, "$'")
			each := text.Length() + sides*length + strings.Count(spelt, "$&")*pattern.Length()
			vm.limitText(min(each, maxText+1)*matches - matches*pattern.Length() + length)
			vm.charge((1 + matches) * text.Length() / charsScanned)
			replacement = text
		}
		return cutting(vm, goja.FunctionCall{This: c.This, Arguments: []goja.Value{pattern, replacement}}, original)
	}
}

func isWellFormed(s goja.String) bool { return !strings.ContainsRune(s.String(), '\uFFFD') }

// replacer wraps a rule's function, to limit the total of what it returns.
func (vm *VM) replacer(function goja.Value) goja.Value {
	vm.charge(stepsObject)
	replace, total := vm.callback(function, goja.Undefined(), ""), 0
	return vm.rt.ToValue(func(c goja.FunctionCall) goja.Value {
		text := vm.text(replace(c.Arguments...))
		total += text.Length()
		vm.limitText(total)
		return text
	})
}
