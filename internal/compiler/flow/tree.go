package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
)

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
				if len(ids) > 1 {
					child.kin, child.sorted = ids, parent.sorted
				}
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

// parentOf gives the same value each time for one element, so that a test of it holds when it is fetched again.
func (u *use) parentOf(ref value) value {
	key := holding{holder: ref.only()}
	if known, fetched := u.members[key]; fetched && !u.moved {
		return known
	}
	found := u.parent(ref)
	if key.holder != nil && u.isMixed(found) {
		u.remember(key, found)
	}
	return found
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
			child.sorted = u.walk // a rule that climbs to the top can tell that from what lies between
			found = join(found, u.above(child, ref.only() != nil && !u.moved))
		}
	}
	found.unknown = found.unknown || len(found.atoms) == 0
	return found
}

// above is any element that the schemas allow to hold the child, or null.
func (u *use) above(child *atom, withKin bool) value {
	holders := u.parents[child.framework]
	var kin []string
	for _, f := range holders {
		if withKin && len(holders) > 1 {
			kin = append(kin, f.ID)
		}
	}
	v := constant(nil)
	v.unknown = u.partial || len(holders) == 0
	for _, f := range holders {
		v.atoms = append(v.atoms, &atom{kind: refAtom, framework: f, kin: kin, levelsUp: child.levelsUp + 1, tested: child.tested})
	}
	u.left -= len(v.atoms)
	return v
}

// frameworkID is known for a ref of one Framework. Otherwise the rule is about to choose among them.
func (u *use) frameworkID() value {
	ref := u.args.at(0)
	if u.judgesSecrets() && !u.secretly {
		u.checkReadOf("", func(*rulebook.Framework) bool { return true })
	}
	all := slot.frameworks(ref)
	if len(all) == 1 {
		id := constant(all[0].ID)
		id.domain = u.ids
		u.noteID(id.only())
		return id
	}
	u.ask(ref)
	id := some(textType)
	id.domain = u.ids.narrowedTo(all)
	return id
}
