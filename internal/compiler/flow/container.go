package flow

import "github.com/dop251/goja/ast"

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
			more := w.evaluate(spread.Expression, in)
			w.wantList(more, spread.Expression)
			w.extend(list, more)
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
	object := &atom{kind: objectAtom, at: offset(e), frozen: w.loading}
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
	item := func(key, v value) value {
		switch name {
		case "Object.keys":
			return key
		case "Object.values":
			return v
		}
		return array([]value{key, v}, false)
	}
	items := make([]value, len(a.keys))
	for i, key := range a.keys {
		k, v := constant(key), a.member(i)
		if v.loose {
			k, v = k.loosened(), v.widened() // the rule may tell by the key what the value is
		}
		items[i] = item(k, v)
	}
	if a.inexact {
		items = append(items, item(some(textType), a.other()))
	}
	return array(items, a.inexact)
}

// has is "key in object".
func (w *walk) has(object, key value) value {
	name, named := propertyKey(key)
	w.lookUp(object.only(), key)
	if named {
		w.probed = append(w.probed, name)
	}
	if a := object.only(); named && a != nil && a.kind == objectAtom && !a.inexact {
		if item, found := a.property(name); !found || !item.loose {
			return constant(found)
		}
	}
	w.test(key, object)
	return some(booleanType)
}
