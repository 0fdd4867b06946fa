package flow

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A misfit is a part of a value that its declared type does not allow.
type misfit struct {
	rulebook.Mistake
	cell *atom // the empty cell, if that is what is wrong
}

// misfit compares a value that is known only in part with the type that it is stored as.
func (w *walk) misfit(v value, t *rulebook.Type) *misfit {
	w.left--
	if t == nil || w.left <= 0 {
		return nil
	}
	if wanted := declaredTypes(t); w.mayNotBe(v, wanted) {
		message := fmt.Sprintf("must be %s, and this is %s", wanted, v.types())
		return &misfit{Mistake: rulebook.Mistake{Message: message, Hint: typeAdvice(v.types(), wanted)}}
	}
	if !t.Nullable {
		if cell := w.emptyCell(v); cell != nil {
			return &misfit{cell: cell}
		}
	}
	for _, a := range v.atoms {
		if m := w.atomMisfit(a, t, v.only() != nil); m != nil {
			return m
		}
	}
	return nil
}

func (w *walk) atomMisfit(a *atom, t *rulebook.Type, certain bool) *misfit {
	switch {
	case a.tested == w || a.table != nil:
	case a.kind == literalAtom && a.at != 0 && t.Literals != nil:
		if m := t.Check(a.literal); m != nil && m.Near != "" {
			return &misfit{Mistake: *m}
		}
	case a.kind == arrayAtom && t.Kind == rulebook.Array:
		for _, item := range a.items {
			if m := w.misfit(item, t.Item); m != nil {
				return m.under("0")
			}
		}
	case a.kind == objectAtom && (t.Kind == rulebook.Object || t.Kind == rulebook.Record):
		return w.objectMisfit(a, t, certain)
	}
	return nil
}

func (w *walk) objectMisfit(a *atom, t *rulebook.Type, certain bool) *misfit {
	for i, key := range a.keys {
		declared := t.Item
		if t.Kind == rulebook.Object {
			declared, _ = t.Properties.Get(key)
		}
		if declared == nil {
			near := diag.Nearest(key, t.Properties.Keys())
			return &misfit{Mistake: rulebook.Mistake{Part: "." + key, Message: "is not in the declared type", Near: near}}
		}
		if m := w.misfit(a.member(i), declared); m != nil {
			return m.under(key)
		}
	}
	for key, property := range t.Properties.All() {
		if certain && !a.inexact && !property.Optional && a.position(key) < 0 {
			return &misfit{Mistake: rulebook.Mistake{Part: "." + key, Message: "is missing"}}
		}
	}
	return nil
}

func (m *misfit) under(step string) *misfit {
	m.Part = "." + step + m.Part
	return m
}

// wantFit reports an argument, or a part v of it, that fits none of the types. subject starts the message.
func (u *use) wantFit(v value, argument int, types []*rulebook.Type, code diag.Code, subject, name string) {
	if slices.ContainsFunc(types, func(t *rulebook.Type) bool { return t != nil && t.Kind != types[0].Kind }) {
		v.arms = 0 // each path may be for another Framework
	}
	var m *misfit
	for _, t := range types {
		m = u.misfit(v, t)
		if m == nil {
			return
		}
	}
	switch {
	case m == nil:
	case m.cell != nil:
		u.reportEmpty(m.cell, u.argument(argument), u.Name)
	default:
		d := u.blameArgument(argument, code, "%s %s%s %s.", subject, name, m.Part, m.Message)
		d.Severity, d.Near, d.Hint = diag.Warning, m.Near, m.Hint
		if m.Part == "" && m.Near == "" {
			d.Severity = u.severityFor(v)
		}
	}
}
