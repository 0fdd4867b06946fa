package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/binding"
)

// An edit is a change to the copy that element.var gave, which the rule has not used since.
type edit struct {
	copy *atom
	at   ast.Node
	// takes says that it removed an item which the rule went on to use, as one might only to look at it.
	takes bool
}

// clock is the number of steps so far.
func (w *walk) clock() int { return w.caseSteps + w.steps - w.left }

// edits reports whether a method of an array changes it.
func edits(method string) bool {
	return slices.Contains([]string{"push", "unshift", "pop", "shift", "splice", "fill", "sort", "reverse"}, method)
}

// evaluateToEdit evaluates what is about to be changed, which is no use of it.
func (w *walk) evaluateToEdit(e ast.Expression, in *scope) value {
	outer := w.editing
	w.editing = true
	v := w.evaluate(e, in)
	w.editing = outer
	return v
}

// noteMethodEdit notes a call of a method that edits.
func (w *walk) noteMethodEdit(list value, method string, site *ast.CallExpression, resultUsed bool) {
	switch {
	case method == "push" || method == "unshift" || !resultUsed:
		w.noteEdit(list, site, false)
	case method == "sort" || method == "reverse" || method == "fill":
		w.noteUse(list)
	default:
		w.noteUse(list)
		if a := list.only(); a != nil && a.origin != nil && !a.origin.sorted && w.role == binding.Action {
			w.noteEdit(list, site, true)
		}
	}
	if a := list.only(); a != nil && a.origin != nil && (method == "sort" || method == "reverse") {
		a.origin.sorted = true
	}
}

func (w *walk) noteEdit(target value, at ast.Node, takes bool) {
	for _, a := range target.atoms {
		isPending := func(e edit) bool { return e.copy == a }
		if a.origin != nil && a.origin.isField && !w.inCase && !w.usedInLoop(a) && !slices.ContainsFunc(w.edited, isPending) {
			w.edited = append(w.edited, edit{a, at, takes})
		}
	}
}

// usedInLoop reports whether the next round of a loop under way would see an edit to a copy from before it.
// The objects in a list are others in each round.
func (w *walk) usedInLoop(a *atom) bool {
	i := slices.IndexFunc(w.loops, func(start int) bool { return start > a.origin.made })
	return i >= 0 && a.origin.used >= w.loops[i] && !a.isItem
}

// noteUse forgets the edits to all that a value holds.
func (w *walk) noteUse(v value) {
	for _, a := range v.atoms {
		if a.origin != nil {
			a.origin.used = w.clock()
		}
	}
	if len(w.edited) > 0 {
		w.edited = slices.DeleteFunc(w.edited, func(e edit) bool {
			room := maxAtoms
			return v.mayHold(e.copy, &room)
		})
	}
}

// mayHold looks for an atom among as many parts of a value as there is room for.
func (v value) mayHold(wanted *atom, room *int) bool {
	for _, a := range v.atoms {
		if a == wanted || *room <= 0 {
			return true
		}
		if a.table != nil || a.frozen || a.kind != arrayAtom && a.kind != objectAtom {
			continue
		}
		*room -= 1 + len(a.items)
		holds := func(part value) bool { return part.mayHold(wanted, room) }
		if slices.ContainsFunc(a.items, holds) || a.origin != nil && holds(a.origin.each) {
			return true
		}
	}
	return false
}

// noteStore forgets the edits that a call of ledger.set may store in a way that the walk has not followed.
func (w *walk) noteStore(name, v value) {
	field, named := name.text()
	a := v.only()
	isVague := v.unknown || a != nil && a.inexact && a.origin == nil
	w.edited = slices.DeleteFunc(w.edited, func(e edit) bool {
		return (!named || field == e.copy.origin.name) && (isVague || e.takes)
	})
}

func (w *walk) reportEdits() {
	for _, e := range w.edited {
		field := e.copy.origin.name
		d := w.warn(offset(e.at), 0, codeLostEdit, "This changes a copy of the field %s, which is never stored.", field)
		d.Advise("Keep the copy in a constant, change it, and then store it: ledger.set(ref, %q, copy).", field)
		if w.role != binding.Action {
			d.Advise("Only an action can change a field, with ledger.set.")
		}
	}
}
