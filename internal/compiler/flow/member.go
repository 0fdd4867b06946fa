package flow

import (
	"slices"
	"strconv"
)

// member reads target[key].
func (w *walk) member(target, key value) value {
	doubtful := w.mayNotArrive(key)
	v := w.readMember(target, key)
	if doubtful && v.unknown {
		return v.widened()
	}
	return v
}

// mayNotArrive reports whether a name may have been set aside on the way, and with it the type of what it names.
func (w *walk) mayNotArrive(name value) bool {
	return slices.ContainsFunc(name.atoms, func(a *atom) bool { return a.types() == textType && (name.loose || a.tested == w) })
}

func (w *walk) readMember(target, key value) value {
	if name, ok := propertyKey(key); ok {
		v := w.property(target, name)
		if v.only() == nil {
			w.test(key)
		}
		return v
	}
	v := value{unknown: target.unknown, loose: true}
	for _, a := range target.atoms {
		w.left -= len(key.atoms)
		switch {
		case a.kind != arrayAtom && a.kind != objectAtom || !w.affords(a):
			if !a.nullish() {
				v = v.widened()
			}
		case key.unknown || a.kind == arrayAtom:
			v = join(v, a.anyItem())
		default:
			for _, k := range key.atoms {
				name, _ := k.spelling()
				v = join(v, w.property(one(a), name))
			}
		}
	}
	w.test(key)
	return v
}

func (w *walk) property(target value, name string) value {
	v := value{unknown: target.unknown, loose: target.loose}
	for _, a := range target.atoms {
		switch {
		case a.kind == globalAtom:
			v = join(v, one(&atom{kind: globalAtom, name: a.name + "." + name}))
		case a.kind == objectAtom:
			item, found := a.property(name)
			if !found && !a.inexact {
				item = constant(undefined{})
			}
			v = join(v, item)
		case a.kind == arrayAtom:
			if name == "length" && a.row != nil {
				w.mark(a)
			}
			v = join(v, a.item(name))
		case a.nullish():
			v = join(v, constant(undefined{}))
		case a.kind == refAtom:
			v = v.widened()
		default:
			w.unsureOfRow = w.unsureOfRow || a.row != nil
			w.test(one(a))
			v = v.widened()
		}
	}
	if types := target.types(); name == "length" && v.unknown && types != 0 && types&^(listType|textType) == 0 {
		v.notOf = allTypes &^ numberType
	}
	return v
}

func (a *atom) item(name string) value {
	switch i, err := strconv.Atoi(name); {
	case name == "length" && !a.inexact:
		return constant(float64(len(a.items)))
	case err != nil:
		return anything
	case a.inexact:
		return a.anyItem()
	case i < 0 || i >= len(a.items):
		return constant(undefined{})
	default:
		return a.items[i]
	}
}
