package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/rulebook"
)

// maxAtoms bounds the alternatives of one value; the rest are unknown.
const maxAtoms = 256

// A value is the set of results that an expression may have. Each is an atom.
type value struct {
	atoms   []*atom
	unknown bool    // it may be something else
	loose   bool    // some of the atoms may never get here
	notOf   typeSet // the types that this something else cannot have
	arms    typeSet // each is the type that it surely has on one of the rule's paths
	domain  *domain // where all that it may be comes from, if that is known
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
	kind atomKind

	sheet   bool // it is a root that self need not lie in: a target, or one that refs list or a rule made
	chosen  bool // it stands for one of its kin, which the rule has asked about
	watched bool // inCases is following it
	inexact bool // items holds what it may contain, in no known number or order
	frozen  bool // the top level made it
	isItem  bool // it stands for each of the objects in a stored list

	literal any
	at      int   // the offset where the literal is written; 0 if it is computed
	tested  *walk // the last walk that may have branched on it, after which it is not sure to reach a call

	framework *rulebook.Framework
	from      *atom    // the ref that this is a child of, in the slot or collection of that name
	kin       []string // all the Frameworks of its collection, refs or target, if those are several
	sorted    *walk    // the last walk that may have told it from its kin
	levelsUp  int      // without from: how far above self it is

	function ast.Node
	scope    *scope
	name     string

	items  []value
	keys   []string
	index  map[string]int // of keys, when they are many
	origin *origin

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
	joined := value{atoms: slices.Clip(a.atoms), unknown: a.unknown || b.unknown, loose: a.loose || b.loose, arms: a.arms | b.arms}
	switch {
	case a.unknown && b.unknown:
		joined.notOf = a.notOf & b.notOf
	case a.unknown:
		joined.notOf = a.notOf
	case b.unknown:
		joined.notOf = b.notOf
	}
	switch {
	case a.isBlank():
		joined.domain = b.domain
	case b.isBlank() || a.domain == b.domain:
		joined.domain = a.domain
	case a.domain.unnarrowed() == b.domain.unnarrowed():
		joined.domain = a.domain.unnarrowed()
	}
	if len(a.atoms) == 0 {
		joined.atoms = b.atoms
		return joined
	}
	for _, next := range b.atoms {
		if len(joined.atoms) == maxAtoms {
			return joined.widened()
		}
		if !slices.Contains(a.atoms, next) {
			joined.atoms = append(joined.atoms, next)
		}
	}
	return joined
}

// either joins the values that two paths of a rule give.
func either(a, b value) value {
	joined := join(a, b)
	for _, t := range [...]typeSet{a.types(), b.types()} {
		if t&(t-1) == 0 && t != booleanType { // false often stands for "none"
			joined.arms |= t
		}
	}
	return joined
}

// isNever reports whether the value is that of a call which never returns, such as refuse.
func (v value) isNever() bool { return len(v.atoms) == 0 && !v.unknown && !v.loose }

// isBlank reports whether the value can be nothing but null or undefined.
func (v value) isBlank() bool { return !v.unknown && v.types() == 0 }

// widened is the value, or anything else.
func (v value) widened() value {
	v.unknown, v.notOf, v.domain = true, 0, nil
	return v
}

func (v value) loosened() value {
	v.loose = true
	return v
}

// cloned has atoms of its own, which can be marked without marking those of v.
func (v value) cloned() value {
	v.atoms = slices.Clone(v.atoms)
	for i, a := range v.atoms {
		v.atoms[i] = new(*a)
	}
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

// isVerdict reports whether the atom is the true or false of a test that the walk has decided.
func (a *atom) isVerdict() bool {
	_, isBoolean := a.literal.(bool)
	return isBoolean && a.at == 0 && a.row == nil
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
