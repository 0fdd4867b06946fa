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
	field      part = "field"
	slot       part = "slot"
	collection part = "collection"
	refList    part = "list of refs"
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
	return u.children(u.args.at(0), u.args.at(1), p)
}

// checkName checks the name that follows the argument ref, and returns the Frameworks that this may be.
func (u *use) checkName(ref int, p part) []*rulebook.Framework {
	code := rulebook.CodeUnknownSlot
	if p == field {
		code = rulebook.CodeUnknownField
	}
	owners := p.frameworks(u.args.at(ref))
	u.left -= len(owners)
	for c := range u.texts(ref + 1) {
		if owners == nil || slices.ContainsFunc(owners, func(f *rulebook.Framework) bool { return p.in(f, c.text) }) {
			continue
		}
		// Of several names, each may be meant for another element.
		if c.of.only() == nil && u.isAnyName(c.text) || u.reported[finding{c.at, code, c.text}] {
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
			for _, known := range slices.Concat(field.names(f), slot.names(f), collection.names(f), refList.names(f)) {
				c.names[known] = true
			}
		}
	}
	return c.names[name]
}

func (c *checker) members(ref value, name string) value {
	return c.children(ref, constant(name), collection)
}

// children returns the elements in a slot, a collection or a list of refs.
func (c *checker) children(ref, name value, p part) value {
	found := value{unknown: ref.unknown}
	for _, parent := range ref.atoms {
		if parent.kind != refAtom {
			continue
		}
		found.unknown = found.unknown || parent.framework.Partial
		for _, holder := range p.names(parent.framework) {
			if !name.unknown && !slices.ContainsFunc(name.atoms, func(a *atom) bool { return a.literal == holder }) {
				continue
			}
			ids, _ := p.mayHold(parent.framework, holder)
			for _, id := range ids {
				f := c.book.Framework(id)
				if f == nil || len(found.atoms) == maxAtoms {
					return anything
				}
				child := &atom{kind: refAtom, framework: f, from: parent, name: holder, tested: parent.tested}
				if p == refList {
					child.from, child.sheet = nil, true
				}
				found.atoms = append(found.atoms, child)
			}
		}
	}
	found.unknown = found.unknown || len(found.atoms) == 0
	return found
}

// eachChild visits every Framework that f may hold, with the name of its slot or collection.
func (c *checker) eachChild(f *rulebook.Framework, visit func(name string, child *rulebook.Framework)) {
	for _, p := range [...]part{slot, collection} {
		for _, name := range p.names(f) {
			ids, _ := p.mayHold(f, name)
			for _, id := range ids {
				if child := c.book.Framework(id); child != nil {
					visit(name, child)
				} else {
					c.partial = true
				}
			}
		}
	}
}

func (c *checker) findParents() {
	c.parents = map[*rulebook.Framework][]*rulebook.Framework{}
	for _, f := range c.book.Frameworks {
		c.partial = c.partial || f.Partial
		c.eachChild(f, func(_ string, child *rulebook.Framework) {
			if known := c.parents[child]; len(known) == 0 || known[len(known)-1] != f {
				c.parents[child] = append(known, f)
			}
		})
	}
}

func (u *use) parent(ref value) value {
	found := value{unknown: ref.unknown}
	for _, child := range ref.atoms {
		switch {
		case child.kind != refAtom:
		case child.sheet:
			found = join(found, constant(nil))
		case child.from != nil && !u.moved:
			found = join(found, one(child.from))
		default:
			above := constant(nil)
			above.unknown = u.partial || len(u.parents[child.framework]) == 0
			for _, f := range u.parents[child.framework] {
				above.atoms = append(above.atoms, &atom{kind: refAtom, framework: f, levelsUp: child.levelsUp + 1, tested: child.tested})
			}
			u.left -= len(above.atoms)
			found = join(found, above)
		}
	}
	found.unknown = found.unknown || len(found.atoms) == 0
	return found
}

// frameworkID is known for a ref of one Framework. Otherwise the rule is about to choose among them.
func (u *use) frameworkID() value {
	ref := u.args.at(0)
	if u.judgesSecrets() && !u.secretly {
		u.checkReadOf("", func(*rulebook.Framework) bool { return true })
	}
	id := anything
	if all := slot.frameworks(ref); len(all) == 1 {
		id = constant(all[0].ID)
	} else {
		u.test(ref)
	}
	id.domain = u.ids
	return id
}
