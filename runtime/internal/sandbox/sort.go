package sandbox

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

func (vm *VM) sort(c goja.FunctionCall) goja.Value {
	array, gaps := c.This.(*goja.Object), 0
	for i := range min(lengthOf(array), maxGap) {
		if array.GetIdx(int64(i)) == nil {
			gaps++
		}
	}
	items := vm.sorted(c)
	vm.charge(len(items) + lengthOf(array))
	splice := append([]goja.Value{vm.rt.ToValue(0), vm.rt.ToValue(len(items))}, items...)
	vm.engine.splice(goja.FunctionCall{This: array, Arguments: splice})
	// The gaps were sorted to the end as undefined. A short array may have them back.
	for i := len(items) - gaps; i < len(items) && len(items) <= maxGap; i++ {
		vm.must(array.Delete(strconv.Itoa(i)))
	}
	return array
}

// sorted is a merge sort, so that the comparisons, and with them the steps, never depend on a library's version.
func (vm *VM) sorted(c goja.FunctionCall) []goja.Value {
	before := func(a, b goja.Value) bool {
		x, y := vm.text(a), vm.text(b)
		vm.charge(1 + min(x.Length(), y.Length())/charsCopied)
		return x.CompareTo(y) < 0
	}
	if !goja.IsUndefined(c.Argument(0)) {
		compare := vm.callback(c.Argument(0), goja.Undefined(), "The first argument of sort")
		before = func(a, b goja.Value) bool { return vm.number(compare(a, b)).ToFloat() < 0 }
	}
	all := vm.itemsOf(c.This)
	defined := slices.DeleteFunc(all, goja.IsUndefined)
	for i := len(defined); i < len(all); i++ {
		all[i] = goja.Undefined()
	}
	mergeSort(defined, make([]goja.Value, len(defined)/2), before)
	return all
}

func mergeSort(items, spare []goja.Value, before func(a, b goja.Value) bool) {
	middle := len(items) / 2
	if middle == 0 {
		return
	}
	mergeSort(items[:middle], spare, before)
	mergeSort(items[middle:], spare, before)
	left, right := spare[:copy(spare, items[:middle])], items[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && before(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
