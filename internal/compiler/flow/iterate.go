package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// iterate runs the callback of an array's method on each item.
func (w *walk) iterate(list *atom, name string, args arguments, site *ast.CallExpression) value {
	defer w.leaveLoop(w.enterLoop())
	items, total := list.items, join(args.at(1), anything)
	if start := args.at(1).types(); start == numberType {
		total = join(args.at(1), some(start))
	}
	out := &atom{kind: arrayAtom, inexact: list.inexact}
	for i := 0; i < len(items); i++ {
		index := constant(float64(i))
		item := w.nextItem(items, &i)
		if i == len(items) {
			out.inexact = true
		}
		if list.inexact || i == len(items) {
			index = anything
		}
		given := []value{item, index, one(list)}
		if name == "reduce" || name == "reduceRight" {
			given = slices.Insert(given, 0, total.loosened())
		}
		var result value
		if w.isMixed(item) {
			result, item = w.applyToMember(name, args.at(0), given, site)
		} else {
			result = w.apply(args.at(0), arguments{list: given}, site)
		}
		switch name {
		case "map":
			out.items = append(out.items, result)
		case "flatMap":
			w.extend(out, result)
		case "reduce", "reduceRight":
			total = either(total, result)
		case "filter", "find", "findLast", "findIndex", "some", "every":
			yes, no := w.decide(result)
			if name == "every" {
				yes, no = no, yes
			}
			out.inexact = out.inexact || yes && no
			if yes && !item.isNever() {
				out.items = append(out.items, item)
			}
			if !no && !list.inexact && name != "filter" && name != "findLast" {
				i = len(items)
			}
		}
	}
	switch name {
	case "map", "flatMap", "filter":
		return one(out)
	case "find", "findLast":
		if len(out.items) == 1 && !out.inexact {
			return out.items[0]
		}
		return join(out.anyItem(), constant(undefined{}))
	case "some", "every":
		if !out.inexact {
			return constant((len(out.items) > 0) == (name == "some"))
		}
		return some(booleanType)
	case "findIndex":
		return some(numberType)
	case "reduce", "reduceRight":
		return total.loosened()
	}
	return anything
}

// applyToMember calls back with an item of several Frameworks. It returns the result, and those of them that may pass.
func (w *walk) applyToMember(method string, callback value, given []value, site *ast.CallExpression) (result, passing value) {
	const afterItem = 2 // its index and the list
	place := len(given) - afterItem - 1
	var all value
	isVerdict := method == "some" || method == "every" || method == "findIndex"
	asked := w.eachMember(given[place], isVerdict, func(v value, again bool) {
		own := slices.Clone(given)
		own[place] = v
		answer := w.apply(callback, arguments{list: own}, site)
		if !again {
			all, result = v, answer
		}
		if method != "filter" && method != "find" && method != "findLast" {
			return
		}
		if yes, _ := w.decide(answer); yes && again && !answer.isNever() {
			passing = join(passing, v)
		}
	})
	if !asked || isVerdict {
		return result, all
	}
	return result, passing
}
