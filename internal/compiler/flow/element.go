package flow

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
)

// A part is one of the things that share a Framework's name space.
type part string

const (
	field      = part(OfField)
	slot       = part(OfSlot)
	collection = part(OfCollection)
	refList    = part(OfRefs)
)

func (p part) names(f *rulebook.Framework) []string {
	switch p {
	case slot:
		return f.ChildFrameworks.Keys()
	case collection:
		return f.Collections.Keys()
	case refList:
		return f.Refs.Keys()
	}
	return f.Fields.Keys()
}

// mayHold returns the ids of the Frameworks that a slot, a collection or a list of refs may hold.
func (p part) mayHold(f *rulebook.Framework, name string) (ids []string, found bool) {
	if p == slot {
		id, found := f.ChildFrameworks.Get(name)
		return []string{id}, found
	}
	declared := f.Collections
	if p == refList {
		declared = f.Refs
	}
	c, found := declared.Get(name)
	if c != nil {
		ids = c.Frameworks
	}
	return ids, found
}

func (p part) in(f *rulebook.Framework, name string) bool {
	if p == field {
		return f.Field(name) != nil
	}
	_, found := p.mayHold(f, name)
	return found
}

// frameworks returns all that a ref may be, or nil if any is not known well enough to tell what it lacks.
func (p part) frameworks(ref value) (all []*rulebook.Framework) {
	for _, a := range ref.atoms {
		switch {
		case a.kind != refAtom:
		case ref.unknown || p == field && a.framework.Fields == nil || p != field && a.framework.Partial:
			return nil
		case !slices.Contains(all, a.framework):
			all = append(all, a.framework)
		}
	}
	return all
}

// held checks the slot, collection or refs that the call names, and returns what may be in there.
func (u *use) held(p part) value {
	u.checkName(0, p)
	found := u.children(u.args.at(0), u.args.at(1), p)
	name, named := u.args.at(1).text()
	key := holding{u.args.at(0).only(), name}
	if !named || key.holder == nil || !u.isMixed(found) {
		return found
	}
	if _, fetched := u.members[key]; !fetched || key.holder.tested == u.walk && u.members[key].atoms[0].tested != u.walk {
		u.remember(key, found)
	}
	return u.members[key]
}

func (w *walk) remember(key holding, v value) {
	if w.members == nil {
		w.members = map[holding]value{}
	}
	w.members[key] = v
}

// A holding is a collection or a list of refs of one element or, with no name, its parent.
type holding struct {
	holder *atom
	name   string
}

// checkName checks the name that follows the argument ref, and returns the Frameworks that this may be.
func (u *use) checkName(ref int, p part) []*rulebook.Framework {
	code := rulebook.CodeUnknownSlot
	if p == field {
		code = rulebook.CodeUnknownField
	}
	u.mentionArgument(ref+1, MentionKind(p), "", u.args.at(ref))
	owners := p.frameworks(u.args.at(ref))
	u.left -= len(owners)
	for c := range u.texts(ref + 1) {
		has := func(f *rulebook.Framework) bool { return p.in(f, c.text) }
		if owners == nil || u.checkKin(ref, p, code, c) || slices.ContainsFunc(owners, has) {
			continue
		}
		// Of several names, each may be meant for another element. So may one that follows a test of the Framework.
		mayBeAnothers := c.of.only() == nil || slices.ContainsFunc(owners, u.mayBeRuledOut)
		if mayBeAnothers && u.isAnyName(c.text) || u.reported[finding{c.at, code, c.text}] {
			continue
		}
		var known, ids []string
		for _, f := range owners {
			known, ids = append(known, p.names(f)...), append(ids, f.ID)
		}
		if near := diag.Nearest(c.text, known); c.worthReporting(near) {
			d := u.blame(c.atom, ref+1, code, "%s %s %s.", lacks(ids), p, rulebook.Quote(c.text))
			d.Near, d.Hint = near, nameAdvice(p, owners[0], c.text, near, known)
		}
	}
	return owners
}

func lacks(ids []string) string {
	if len(ids) == 1 {
		return "The Framework " + ids[0] + " has no"
	}
	return "None of the Frameworks that this may be (" + list(ids) + ") has a"
}

func list(names []string) string {
	return prose.List(slices.Compact(slices.Sorted(slices.Values(names))), 12)
}

func nameAdvice(wanted part, f *rulebook.Framework, name, near string, known []string) string {
	switch head, _, dotted := strings.Cut(name, "."); {
	case slot.in(f, head):
		return head + " is a slot: reach its child with element.child."
	case collection.in(f, head):
		return head + " is a collection: list its members with element.children."
	case refList.in(f, head):
		return head + " is a list of refs: read it with element.refs, and change it with ledger.setRefs."
	case field.in(f, head) && dotted && wanted == field:
		return "Read " + head + " whole with element.var, and take the part from that."
	case field.in(f, name):
		return name + " is a field: read it with element.var."
	case near != "":
		return ""
	case len(known) > 0:
		return "Choose among " + list(known) + "."
	}
	return "Declare it first."
}

func (c *checker) isAnyName(name string) bool {
	if c.names == nil {
		c.names = map[string]bool{}
		for _, f := range c.book.Frameworks {
			for _, known := range f.Names() {
				c.names[known] = true
			}
		}
	}
	return c.names[name]
}
