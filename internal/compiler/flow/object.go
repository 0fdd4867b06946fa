package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// manyKeys is where searching a list of names gets slower than a map.
const manyKeys = 16

func (a *atom) position(key string) int {
	if a.index == nil {
		return slices.Index(a.keys, key)
	}
	if i, found := a.index[key]; found {
		return i
	}
	return -1
}

func (a *atom) property(key string) (value, bool) {
	if i := a.position(key); i >= 0 {
		return a.member(i), true
	}
	return a.other(), false
}

// other is the value of any key that an inexact object is not known to have.
func (a *atom) other() value {
	if a.origin != nil && a.origin.of.Kind == rulebook.Record && !a.origin.each.isNever() {
		return a.origin.each
	}
	return anything
}

// member is the value of an object's key, which is no longer certain once the object is inexact.
func (a *atom) member(i int) value {
	if a.inexact && a.table == nil {
		return a.items[i].widened().loosened()
	}
	return a.items[i]
}

func (a *atom) set(key string, v value) {
	if i := a.position(key); i >= 0 {
		a.items[i] = v
		return
	}
	a.keys, a.items = append(a.keys, key), append(a.items, v)
	if len(a.keys) < manyKeys {
		return
	}
	if a.index == nil {
		a.index = map[string]int{}
	}
	for i := len(a.index); i < len(a.keys); i++ {
		a.index[a.keys[i]] = i
	}
}

// mutate records a change to an array or object whose exact effect is unknown.
func (a *atom) mutate(added value) {
	if a.row != nil || a.table != nil {
		return // rows cannot be changed
	}
	if a.kind == arrayAtom {
		// What it held stays apart from what is added, so that each keeps its domain.
		held := []value{a.anyItem()}
		if len(a.items) == 0 {
			held = nil
		}
		if added.unknown || len(added.atoms) > 0 {
			held = append(held, added.loosened())
		}
		a.items = held
	}
	a.inexact = a.kind == arrayAtom || a.kind == objectAtom
}

// anyItem is an item whose index or key is unknown.
func (a *atom) anyItem() value {
	v := value{loose: true, unknown: len(a.items) > maxAtoms}
	if a.inexact && a.kind == objectAtom {
		v = join(v, a.other())
	}
	for _, item := range a.items[:min(len(a.items), maxAtoms)] {
		v = join(v, item)
	}
	return v
}

// data returns the stored form of an atom that is fully known,
// so long as it has no more parts than room.
func (a *atom) data(room *int) (any, bool) {
	*room--
	if a == nil || a.inexact || *room < 0 {
		return nil, false
	}
	if a.kind != arrayAtom && a.kind != objectAtom {
		return a.literal, a.kind == literalAtom && a.literal != undefined{}
	}
	list, object := []any{}, ledger.Object{}
	for i, item := range a.items {
		part, ok := item.only().data(room)
		if !ok {
			return nil, false
		}
		list = append(list, part)
		if a.kind == objectAtom {
			object = append(object, ledger.Member{Key: a.keys[i], Value: part})
		}
	}
	if a.kind == objectAtom {
		return object, true
	}
	return list, true
}
