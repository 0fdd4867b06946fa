package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A member of a mixed collection, or a target, may be of several Frameworks. Code is first followed for all
// of them at once. If it asks which one it has, it is followed again for each, and its tests are then decided.

// Code is followed again for at most maxCases Frameworks, and until the walk has taken stepsWithCases times its steps.
const (
	maxCases       = 32
	stepsWithCases = 2
)

// isMixed reports whether the value is an element of several Frameworks, which the rule has not yet told apart.
func (w *walk) isMixed(v value) bool {
	kinds := 0
	for _, a := range v.atoms {
		if a.kin != nil && a.sorted != w && !a.watched {
			kinds++
		} else if !a.nullish() {
			return false
		}
	}
	return kinds > 1 && kinds <= maxCases && !v.unknown
}

// loseTrack records that the rule may branch on a value, or choose among its Frameworks, unseen by the walk.
func (w *walk) loseTrack(v value) {
	w.test(v)
	for _, a := range v.atoms {
		a.sorted = w
	}
}

// ask records a question about a ref whose answer would be known if its Framework were.
func (w *walk) ask(ref value) {
	w.loseTrack(ref)
	w.questions++
}

// noteID records that the rule has asked for a Framework's id, which the walk knows. Until it is seen to be
// compared, the rule may test it where the walk cannot follow, as in a variable that changes or in a Set.
func (w *walk) noteID(id *atom) {
	if w.uncompared == nil {
		w.uncompared = map[*atom]bool{}
	}
	w.uncompared[id] = true
}

// mayBeRuledOut reports whether a test that the walk could not follow may keep elements of a Framework from here.
func (w *walk) mayBeRuledOut(f *rulebook.Framework) bool {
	for id := range w.uncompared {
		if id.literal == f.ID {
			return w.branched
		}
	}
	return false
}

// inCases calls follow with a mixed value and, if that asked about it, again with each thing that it may be.
// It reports whether it followed all those.
func (w *walk) inCases(mixed value, follow func(v value, again bool)) (asked bool) {
	watch := func(on bool) {
		for _, a := range mixed.atoms {
			a.watched = on
		}
	}
	questions := w.questions
	watch(true)
	follow(mixed, false)
	watch(false)
	if w.questions == questions || !slices.ContainsFunc(mixed.atoms, func(a *atom) bool { return a.sorted == w }) {
		return false
	}
	for _, a := range mixed.atoms {
		if w.left <= 0 || w.clock() > stepsWithCases*w.steps {
			return false
		}
		if a.kind == refAtom {
			chosen := *a
			chosen.sorted, chosen.chosen = nil, true
			w.asCase(func() { follow(one(&chosen), true) })
		}
	}
	return true
}

// asCase follows one case on steps of its own, so that the rest of the rule is followed as exactly as without it.
func (w *walk) asCase(follow func()) {
	inCase, left := w.inCase, w.left
	w.inCase, w.left, w.caseSteps = true, w.steps, w.clock()
	follow()
	w.inCase, w.left, w.caseSteps = inCase, left, w.clock()-(w.steps-left)
}

// eachMember is inCases for an item of a loop. What one loop asks of its items says nothing of the
// next loop's, unless it may end the rule, or its answer is a verdict on the whole list.
func (w *walk) eachMember(item value, verdict bool, follow func(v value, again bool)) (asked bool) {
	own := item.cloned()
	exits := w.exits()
	asked = w.inCases(own, follow)
	for i, a := range own.atoms {
		if a.tested == w {
			item.atoms[i].tested = w
		}
		if a.sorted == w && (verdict || w.exits() > exits) {
			item.atoms[i].sorted = w
		}
	}
	return asked
}

// mixedConstant finds a constant that a statement has just given a mixed value.
func (w *walk) mixedConstant(s ast.Statement, in *scope) *variable {
	declaration, ok := s.(*ast.LexicalDeclaration)
	if !ok {
		return nil
	}
	for _, b := range declaration.List {
		if name, ok := b.Target.(*ast.Identifier); ok {
			if v := in.own(name.Name); v != nil && v.fixed && w.isMixed(v.value) {
				return v
			}
		}
	}
	return nil
}

// sameElement compares two refs. Those of different Frameworks cannot be one element.
func (w *walk) sameElement(left, right value) (possible bool) {
	for _, a := range left.atoms {
		possible = possible || slices.ContainsFunc(right.atoms, func(b *atom) bool { return a.framework == b.framework })
	}
	for _, side := range [...]value{left, right} {
		if len(side.atoms) > 1 {
			w.ask(side)
		}
	}
	return possible || left.unknown || right.unknown
}

// checkKin warns of a name that only some Frameworks of a collection, a list of refs or a target have.
// It reports whether any of them has it.
func (u *use) checkKin(ref int, p part, code diag.Code, c candidate) (someHave bool) {
	var lacking, having []string
	for _, a := range u.args.at(ref).atoms {
		if a.kin == nil || p.in(a.framework, c.text) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(a.kin), func(id string) bool {
			f := u.book.Framework(id)
			return f == nil || !p.in(f, c.text)
		})
		having = append(having, others...)
		if len(others) > 0 && a.sorted != u.walk && !u.mayBeRuledOut(a.framework) {
			lacking = append(lacking, a.framework.ID)
		}
	}
	if lacking != nil && c.of.only() != nil {
		d := u.blame(c.atom, ref+1, code, "This element may be of the Framework %s, which has no %s %s.",
			slices.Min(lacking), p, rulebook.Quote(c.text))
		d.Severity = diag.Warning
		d.Advise("It is found only in %s. Test for that first, as in element.framework(ref) === %q.", list(having), having[0])
	}
	return having != nil
}
