package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
)

func (w *walk) arrayMethod(list *atom, name string, args arguments, site *ast.CallExpression) value {
	if !w.affords(list) {
		return w.escape(args, site)
	}
	switch name {
	case "forEach", "map", "flatMap", "filter", "find", "findLast", "findIndex", "some", "every", "reduce", "reduceRight":
		return w.iterate(list, name, args, site)
	case "includes", "has":
		if i, known := w.find(list, args.at(0), site); known {
			return constant(i >= 0)
		}
		return some(booleanType)
	case "indexOf", "lastIndexOf":
		if i, known := w.find(list, args.at(0), site); known && len(args.list) == 1 && (name == "indexOf" || i < 0) {
			return constant(float64(i))
		}
		return some(numberType)
	case "join":
		return some(textType)
	case "slice":
		if from, to, ok := sliceBounds(args, len(list.items)); ok && !list.inexact {
			return array(slices.Clone(list.items[from:to]), false)
		}
		return array([]value{list.anyItem()}, true)
	case "concat":
		joined := &atom{kind: arrayAtom, items: slices.Clone(list.items), inexact: list.inexact || args.open}
		for _, more := range args.list {
			w.extend(joined, more)
		}
		return one(joined)
	case "at":
		return list.anyItem()
	case "sort", "reverse", "toSorted", "toReversed":
		if len(args.list) > 0 {
			w.apply(args.list[0], arguments{list: []value{list.anyItem(), list.anyItem()}}, site)
		}
		if name == "sort" || name == "reverse" {
			list.inexact = true
		}
		return array(slices.Clone(list.items), true)
	case "push", "unshift", "add", "pop", "shift", "splice", "fill", "copyWithin", "delete", "clear":
		added := args
		switch name {
		case "pop", "shift":
			w.test(list.anyItem().filter(func(a *atom) bool { return a.at != 0 })) // it may be gone
		case "splice":
			added = args.from(2)
		case "copyWithin", "delete":
			w.search(list, args.at(0))
			added = arguments{}
		}
		list.mutate(added.array().atoms[0].anyItem())
		if name == "add" {
			return one(list)
		}
		if name == "pop" || name == "shift" {
			return list.anyItem()
		}
		return anything
	}
	return w.escape(args, site)
}

// find looks for a value in a list, and gives its place or -1 where that is known.
func (w *walk) find(list *atom, item value, site *ast.CallExpression) (i int, known bool) {
	w.search(list, item)
	if i, known := position(list, item); known {
		delete(w.uncompared, item.only())
		return i, true
	}
	mayMatch := func(listed value) bool { return !item.rulesOut(listed) }
	if !list.inexact && len(list.items) > 0 && !slices.ContainsFunc(list.items, mayMatch) {
		return -1, true
	}
	held := list.anyItem()
	if held.types() == elementType && item.types() == elementType && !w.sameElement(item, held) {
		return -1, true
	}
	if site != nil && len(site.ArgumentList) > 0 && list.origin != nil && w.cannotBe(item, held.types()) {
		w.warnAt(site.ArgumentList[0], codeNeverEqual, "This is %s and each item of %s is %s, so it is never found.",
			item.types(), list.origin.name, held.types()).Hint = typeAdvice(item.types(), held.types())
	}
	if list.row != nil {
		w.mark(list)
	}
	w.branchOn(held)
	w.test(item)
	return -1, false
}

// position finds a literal in a list of literals, or gives -1.
func position(list *atom, item value) (i int, known bool) {
	wanted, known := item.literal()
	for i, item := range list.items {
		literal, isLiteral := item.literal()
		known = known && isLiteral
		if known && literal == wanted {
			return i, !list.inexact
		}
	}
	return -1, known && !list.inexact
}
