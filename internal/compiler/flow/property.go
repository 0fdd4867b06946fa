package flow

import (
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// An absence is a property that a row or a stored object lacks.
type absence struct {
	name string
	in   *atom
}

// checkProperty looks at a property that a rule spells out, as in row.price or self.hp.
func (w *walk) checkProperty(target value, name string, at int) {
	if w.mentions != nil {
		w.mentionColumn(target, name, at)
	}
	if slices.Contains(w.probed, name) {
		return
	}
	switch types := target.types(); {
	case types == objectType && !target.unknown:
		w.checkKey(target, name, at)
	case types == elementType:
		w.checkElementProperty(target, name, at)
	case name == "length" && types&(listType|textType) != 0 || name == "size" && types == listType || isIndex(name):
	case w.cannotBe(target, objectType|functionType):
		d := w.warn(at, len(name), codeUnknownProperty, "This is %s, which has no property %s.", types, rulebook.Quote(name))
		if d.Suggest(name, []string{"length"}).Near == "" {
			d.Hint = typeAdvice(types, objectType)
		}
		w.noteEntry(d, d.At)
	}
}

func isIndex(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }

func (w *walk) checkElementProperty(target value, name string, at int) {
	isField := func(a *atom) bool { return a.kind == refAtom && a.tested != w && a.framework.Field(name) != nil }
	if slices.ContainsFunc(target.atoms, isField) && !target.unknown {
		d := w.warn(at, len(name), rulebook.CodeUnknownField, "An element has no properties, so .%s cannot reach its field.", name).
			Advise("Write element.var(ref, %q), or change it with ledger.set.", name)
		if !w.inCase && !w.checksTypes {
			d.Severity = diag.Error
		}
	} else if !w.checksTypes {
		w.warn(at, len(name), rulebook.CodeUnknownField, "An element has no properties, so .%s is always undefined.", name).
			Advise("Read its fields with element.var, and its Framework with element.framework.")
	}
}

// checkKey keeps a missing property for later: a helper may serve rows of several tables, of which only some have it.
func (w *walk) checkKey(target value, name string, at int) {
	var lacks *atom
	for _, a := range target.atoms {
		isDeclared := a.table != nil || a.origin != nil && !a.inexact
		switch {
		case a.nullish():
		case a.position(name) >= 0 || !isDeclared && !a.isConstant(name):
			if _, noted := w.absences[at]; noted || isDeclared || a.frozen {
				w.absences[at] = absence{}
			}
			return
		default:
			lacks = a
		}
	}
	if _, noted := w.absences[at]; !noted && lacks != nil {
		w.absences[at] = absence{name, lacks}
	}
}

// isConstant reports whether the atom is an object of the top level, with a key that the name misspells.
func (a *atom) isConstant(name string) bool {
	return a.frozen && !a.inexact && diag.Nearest(name, a.keys) != ""
}

func (c *checker) reportAbsences() {
	for _, at := range slices.Sorted(maps.Keys(c.absences)) {
		name, in := c.absences[at].name, c.absences[at].in
		var d *diag.Diagnostic
		switch {
		case in == nil:
			continue
		case in.table != nil:
			d = c.warn(at, len(name), codeUnknownColumn, "The table %s has no column %s.", in.table.ID, rulebook.Quote(name))
		case in.origin != nil:
			d = c.warn(at, len(name), codeUnknownProperty, "The objects in %s have no property %s.",
				in.origin.name, rulebook.Quote(name))
		default:
			d = c.warn(at, len(name), codeUnknownProperty, "This constant has no property %s.", rulebook.Quote(name))
		}
		if d.Suggest(name, in.keys).Near == "" {
			d.Advise("Choose among %s.", list(in.keys))
		}
	}
}

// listMethods are those that neither a text nor a number has.
var listMethods = []string{"map", "filter", "find", "some", "every", "forEach", "reduce", "join", "push", "flatMap", "sort"}

// checkMethod looks at a call such as item.includes(…), whose target cannot have that method.
func (w *walk) checkMethod(target value, name string, at int) {
	wanted := allTypes &^ elementType
	if name == "includes" || name == "indexOf" {
		wanted = listType | textType | objectType
	} else if slices.Contains(listMethods, name) {
		wanted = listType | objectType
	}
	if w.cannotBe(target, wanted) {
		d := w.warn(at, len(name), codeUnknownProperty, "This is %s, which has no method %s.", target.types(), name)
		d.Hint = typeAdvice(target.types(), objectType)
		w.noteEntry(d, d.At)
	}
}
