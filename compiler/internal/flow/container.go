package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// maxItems bounds an array that is built from others.
const maxItems = 4096

// affords charges for visiting the items of an array or object. Out of steps, it allows only small ones.
func (w *walk) affords(a *atom) bool {
	if w.left <= 0 && len(a.items) > manyKeys {
		return false
	}
	w.left -= len(a.items)
	return true
}

// items returns what a loop over the value may meet. They are exact if it meets just those, in that order.
func (w *walk) items(list value) (items []value, exact bool) {
	for _, a := range list.atoms {
		if a.kind != arrayAtom || len(items)+len(a.items) > maxItems || !w.affords(a) {
			list.unknown = list.unknown || !a.nullish()
			continue
		}
		items = append(items, a.items...)
	}
	if a := list.only(); a != nil && a.kind == arrayAtom {
		return items, !a.inexact
	}
	for i := range items {
		items[i].loose = true
	}
	if list.unknown || len(items) == 0 {
		items = append(items, anything)
	}
	return items, false
}

// nextItem returns the item at i or, when the walk is out of steps, one that stands for all the rest.
func (w *walk) nextItem(items []value, i *int) value {
	if w.left > 0 {
		return items[*i]
	}
	*i = len(items)
	return anything
}

func (w *walk) arrayLiteral(e *ast.ArrayLiteral, in *scope) value {
	list := &atom{kind: arrayAtom, items: make([]value, 0, len(e.Value))}
	for _, item := range e.Value {
		if spread, ok := item.(*ast.SpreadElement); ok {
			w.extend(list, w.evaluate(spread.Expression, in))
		} else {
			list.items = append(list.items, w.evaluate(item, in))
		}
	}
	return one(list)
}

func (w *walk) extend(list *atom, more value) {
	if len(list.items) > maxItems {
		more = anything
	}
	items, exact := w.items(more)
	list.items, list.inexact = append(list.items, items...), list.inexact || !exact
}

func (w *walk) objectLiteral(e *ast.ObjectLiteral, in *scope) value {
	object := &atom{kind: objectAtom, at: offset(e)}
	for _, property := range e.Value {
		switch p := property.(type) {
		case *ast.PropertyShort:
			object.set(p.Name.Name.String(), w.evaluate(&p.Name, in))
		case *ast.PropertyKeyed:
			name, named := propertyKey(w.evaluate(p.Key, in))
			if v := w.evaluate(p.Value, in); named && (p.Kind == ast.PropertyKindValue || p.Kind == ast.PropertyKindMethod) {
				object.set(name, v)
			} else {
				object.mutate(v)
			}
		case *ast.SpreadElement:
			from := w.evaluate(p.Expression, in).only()
			if from == nil || from.kind != objectAtom || from.inexact || !w.affords(from) {
				object.mutate(anything)
				continue
			}
			for i, key := range from.keys {
				object.set(key, from.items[i])
			}
		}
	}
	return one(object)
}

// listOf is Object.keys, Object.values or Object.entries, by name.
func (w *walk) listOf(object value, name string) value {
	a := object.only()
	if a == nil || a.kind != objectAtom || !w.affords(a) {
		return anything
	}
	items := make([]value, len(a.keys))
	for i, key := range a.keys {
		k := constant(key)
		items[i] = a.member(i)
		k.loose = items[i].loose
		switch name {
		case "Object.keys":
			items[i] = k
		case "Object.entries":
			items[i] = array([]value{k, items[i]}, false)
		}
	}
	if a.inexact {
		items = append(items, anything)
	}
	return array(items, a.inexact)
}

// has is "key in object".
func (w *walk) has(object, key value) value {
	name, named := propertyKey(key)
	if a := object.only(); named && a != nil && a.kind == objectAtom && !a.inexact {
		if item, found := a.property(name); !found || !item.loose {
			return constant(found)
		}
	}
	w.test(key, object)
	return anything
}

func (w *walk) arrayMethod(list *atom, name string, args arguments, site *ast.CallExpression) value {
	if !w.affords(list) {
		return w.escape(args, site)
	}
	switch name {
	case "forEach", "map", "flatMap", "filter", "find", "findLast", "some", "every", "reduce", "reduceRight":
		return w.iterate(list, name, args, site)
	case "includes", "has":
		if i, known := position(list, args.at(0)); known {
			return constant(i >= 0)
		}
	case "indexOf":
		if i, known := position(list, args.at(0)); known && len(args.list) == 1 {
			return constant(float64(i))
		}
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
		list.mutate(args.array().atoms[0].anyItem())
		if name == "pop" || name == "shift" {
			return list.anyItem()
		}
		return anything
	}
	return w.escape(args, site)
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

// iterate runs the callback of an array's method on each item.
func (w *walk) iterate(list *atom, name string, args arguments, site *ast.CallExpression) value {
	items, total := list.items, join(args.at(1), anything)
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
		result := w.apply(args.at(0), arguments{list: given}, site)
		switch name {
		case "map":
			out.items = append(out.items, result)
		case "flatMap":
			w.extend(out, result)
		case "reduce", "reduceRight":
			total = join(total, result)
		case "filter", "find", "findLast", "some", "every":
			yes, no := w.decide(result)
			if name == "every" {
				yes, no = no, yes
			}
			out.inexact = out.inexact || yes && no
			if yes {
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
	case "reduce", "reduceRight":
		return total.loosened()
	}
	return anything
}
