package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A secret is a key of a Framework's secret. The zero one stands for what is open.
type secret struct {
	framework *rulebook.Framework
	name      string
	secrecy   ledger.Secrecy
}

func secretOf(f *rulebook.Framework, name string) secret { return secret{f, name, f.Secrecy(name)} }

// findHidingPlaces notes, for each Framework, the most secret place that one of its elements may lie in.
func (c *checker) findHidingPlaces() {
	c.hidden = map[*rulebook.Framework]ledger.Secrecy{}
	var hide func(f *rulebook.Framework, secrecy ledger.Secrecy)
	hide = func(f *rulebook.Framework, secrecy ledger.Secrecy) {
		if secrecy > c.hidden[f] {
			c.hidden[f] = secrecy
			c.eachChild(f, func(_ string, child *rulebook.Framework) { hide(child, secrecy) })
		}
	}
	for _, f := range c.book.Frameworks {
		if len(f.Secret) > 0 {
			c.hasSecrets = true
			c.eachChild(f, func(name string, child *rulebook.Framework) { hide(child, f.Secrecy(name)) })
		}
	}
}

// holder is the most secret slot or collection that the element is known to lie in.
func (a *atom) holder() (most secret) {
	for ; a.from != nil; a = a.from {
		if s := secretOf(a.from.framework, a.name); s.secrecy > most.secrecy {
			most = s
		}
	}
	return most
}

// mayBeGiven reports whether the element may be one that the action acts on or takes as an input,
// or may lie in such a one and in none of its secrets.
func (w *walk) mayBeGiven(a *atom) bool {
	for {
		alike := func(given *atom) bool {
			return given.framework == a.framework && (given.from == nil || given.name == a.name)
		}
		if slices.ContainsFunc(w.given, alike) {
			return true
		}
		if a.from == nil || a.from.framework.Secrecy(a.name) != ledger.Open {
			return false
		}
		a = a.from
	}
}

// give lets an action read the secret elements among its arguments.
func (w *walk) give(args []value) {
	for _, arg := range args {
		for _, a := range arg.atoms {
			if a.kind == refAtom && !a.sheet && w.hidden[a.framework] != ledger.Open {
				w.given = append(w.given, a)
			} else if a.kind == arrayAtom {
				w.give(a.items)
			}
		}
	}
}

// withheld is the secret that keeps the rule from reading a name of an element.
func (w *walk) withheld(a *atom, name string) (secret, bool) {
	if own := secretOf(a.framework, name); own.secrecy > w.clearance {
		return own, true
	}
	holder := a.holder()
	return holder, holder.secrecy > w.clearance && !w.moved && !w.mayBeGiven(a)
}

// checkRead reports a read of a secret that the rule may not make.
func (u *use) checkRead(p part) {
	if !u.judgesSecrets() || u.secretly {
		return
	}
	for c := range u.texts(1) {
		// Of several names, each may be meant for another element.
		if !c.of.loose && (c.of.only() != nil || u.args.at(0).only() != nil) {
			u.checkReadOf(c.text, func(f *rulebook.Framework) bool { return p.in(f, c.text) })
		}
	}
}

// judgesSecrets is false where the walk cannot tell whether the call is made inside secretly.
func (u *use) judgesSecrets() bool {
	return u.hasSecrets && u.role != nil && !u.partial && u.left > 0 && !u.outOfTurn
}

// checkReadOf reports a read that is a leak for every element, or for one that the rule does not tell from the others.
// With no name, it is the element's Framework that is read.
func (u *use) checkReadOf(name string, has func(*rulebook.Framework) bool) {
	ref := u.args.at(0)
	var found secret
	var reads *atom
	always := !ref.unknown
	for _, a := range ref.atoms {
		if a.kind != refAtom || !has(a.framework) {
			continue
		}
		s, leaks := u.withheld(a, name)
		if leaks && (reads == nil || reads.sorted == u.walk) {
			found, reads = s, a
		}
		always = always && leaks
	}
	if reads != nil && (always || reads.kin != nil && reads.sorted != u.walk) {
		u.leak(found, reads.framework, name)
	}
}

// checkWrite reports a write inside secretly to something that is no secret.
// With no name, it is the element itself that is taken from its place.
func (u *use) checkWrite(ref, name value) {
	if !u.hasSecrets && !u.secretly {
		return
	}
	text, named := name.text()
	open := named && !ref.unknown && !u.partial && len(ref.atoms) > 0
	for _, a := range ref.atoms {
		open = open && (a.nullish() || a.kind == refAtom && a.framework.Secrecy(text) == ledger.Open && !u.mayBeHidden(a))
	}
	if !open {
		return
	}
	if text == "" {
		text = "the collection that this lies in"
	}
	u.tell(text + ", which is no secret")
	if u.secretly {
		u.errorAt(offset(u.site), rulebook.CodeSecretLeak, text,
			"Inside secretly only secrets may be written, and %s is none.", text).
			Advise("Return what the table may know from secretly, and write that outside it.").At.Length = len(u.Name)
	}
}

func (w *walk) mayBeHidden(a *atom) bool {
	top := a.root()
	if w.moved && !a.sheet {
		return w.hidden[a.framework] != ledger.Open
	}
	return a.holder().secrecy != ledger.Open || !top.sheet && w.hidden[top.framework] != ledger.Open
}

// tellsInSecret reports a call inside secretly whose effect all would see.
func (u *use) tellsInSecret() bool {
	if !u.Tells || !u.secretly {
		return false
	}
	u.errorAt(offset(u.site), rulebook.CodeSecretLeak, "",
		"%s cannot be called inside secretly, as all would see its effect.", u.Name).
		Advise("Return what the table may know from secretly, and act on that outside it.").At.Length = len(u.Name)
	return true
}

func (u *use) runSecretly() value {
	outer := u.secretly
	u.secretly = true
	result := u.apply(u.args.at(0), arguments{}, u.site)
	u.secretly = outer
	return result
}
