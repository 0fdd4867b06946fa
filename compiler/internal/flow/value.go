package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// maxAtoms bounds the alternatives of one value; the rest are unknown.
const maxAtoms = 256

// A value is the set of results that an expression may have. Each is an atom.
type value struct {
	atoms   []*atom
	unknown bool    // it may be something else
	loose   bool    // some of the atoms may never get here
	domain  *domain // all that it may be, where a call says so
}

var anything = value{unknown: true}

type atomKind uint8

const (
	literalAtom  atomKind = iota // literal
	refAtom                      // framework, and from and name or levelsUp
	functionAtom                 // function, in scope
	globalAtom                   // name, such as "ledger" or "ledger.set"
	arrayAtom                    // items
	objectAtom                   // keys and their items
)

// undefined is JavaScript's, as a literal; null is nil.
type undefined struct{}

// An atom is one thing that a value may be.
type atom struct {
	kind    atomKind
	literal any
	at      int   // the offset where the literal is written; 0 if it is computed
	tested  *walk // the last walk that may have branched on it, after which it is not sure to reach a call

	framework *rulebook.Framework
	from      *atom // the ref that this is a child of, in the slot or collection of that name
	levelsUp  int   // without from: how far above self it is
	sheet     bool  // it is a root that self need not lie in: a target, or one that refs list or a rule made

	function ast.Node
	scope    *scope
	name     string

	items   []value
	keys    []string
	index   map[string]int // of keys, when they are many
	inexact bool           // items holds what it may contain, in no known number or order

	table      *rulebook.Table // that an object is a row of
	filteredBy *walk           // the last walk that may have branched on one of this row's cells
	row        *atom           // that a literal is a cell of, in the column of that name
}

func one(a *atom) value { return value{atoms: []*atom{a}} }

// constant is a literal that has no place in the source.
func constant(v any) value {
	switch v.(type) {
	case nil, undefined, bool, float64, string:
		return one(&atom{literal: v})
	}
	return anything
}

func array(items []value, inexact bool) value {
	return one(&atom{kind: arrayAtom, items: items, inexact: inexact})
}

func join(a, b value) value {
	joined := value{atoms: slices.Clip(a.atoms), unknown: a.unknown || b.unknown, loose: a.loose || b.loose}
	if len(a.atoms) == 0 {
		joined.atoms = b.atoms
		if !a.unknown {
			joined.domain = b.domain
		}
		return joined
	}
	for _, next := range b.atoms {
		if len(joined.atoms) == maxAtoms {
			joined.unknown = true
			break
		}
		if !slices.Contains(a.atoms, next) {
			joined.atoms = append(joined.atoms, next)
		}
	}
	return joined
}

func (v value) loosened() value {
	v.loose = true
	return v
}

// only returns the one thing that the value certainly is, or nil.
func (v value) only() *atom {
	if len(v.atoms) != 1 || v.unknown || v.loose {
		return nil
	}
	return v.atoms[0]
}

// literal returns the one literal that the value certainly is.
func (v value) literal() (any, bool) {
	if a := v.only(); a != nil && a.kind == literalAtom {
		return a.literal, true
	}
	return nil, false
}

func (v value) text() (string, bool) {
	literal, _ := v.literal()
	text, ok := literal.(string)
	return text, ok
}

func (v value) filter(keep func(*atom) bool) value {
	v.atoms = slices.DeleteFunc(slices.Clone(v.atoms), func(a *atom) bool { return !keep(a) })
	return v
}

func (a *atom) truthy() bool {
	return a.kind != literalAtom || !a.nullish() && a.literal != false && a.literal != 0.0 && a.literal != ""
}

func (a *atom) nullish() bool {
	return a.kind == literalAtom && (a.literal == nil || a.literal == undefined{})
}

// may says whether the value may pass a test, and whether it may fail it.
func (v value) may(test func(*atom) bool) (pass, fail bool) {
	if v.unknown || v.loose || len(v.atoms) == 0 {
		return true, true
	}
	return slices.ContainsFunc(v.atoms, test), slices.ContainsFunc(v.atoms, func(a *atom) bool { return !test(a) })
}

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
	return anything, false
}

// member is the value of an object's key, which is no longer certain once the object is inexact.
func (a *atom) member(i int) value {
	v := a.items[i]
	if a.inexact {
		v.unknown, v.loose, v.domain = true, true, nil
	}
	return v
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
	if a.kind == arrayAtom {
		a.items = []value{join(a.anyItem(), added)}
	}
	a.inexact = a.kind == arrayAtom || a.kind == objectAtom
}

// anyItem is an item whose index or key is unknown.
func (a *atom) anyItem() value {
	v := value{loose: true, unknown: len(a.items) > maxAtoms || a.inexact && a.kind == objectAtom}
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
