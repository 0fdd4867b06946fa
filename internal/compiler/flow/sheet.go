package flow

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// sheets is a root element of any of those Frameworks.
func (c *checker) sheets(ids []string) value {
	var found value
	for _, id := range ids {
		f := c.book.Framework(id)
		if f == nil || len(found.atoms) == maxAtoms {
			return anything
		}
		sheet := &atom{kind: refAtom, framework: f, sheet: true}
		if len(ids) > 1 {
			sheet.kin = ids
		}
		found.atoms = append(found.atoms, sheet)
	}
	found.unknown = len(found.atoms) == 0
	return found
}

// create checks the new sheet's Framework and inputs, and returns its ref.
func (u *use) create() value {
	u.checkNew(0, anything)
	ids := u.args.at(0)
	var named []string
	for _, a := range ids.atoms {
		id, _ := a.literal.(string)
		named = append(named, id)
	}
	if ids.unknown {
		return anything
	}
	return withoutKin(u.sheets(named))
}

// setRefs reports an element that the list could never hold.
func (u *use) setRefs() {
	u.checkName(0, refList)
	u.wantArgument(2, listType, "a list of sheets")
	allowed := refList.frameworks(u.children(u.args.at(0), u.args.at(1), refList))
	name, _ := u.args.at(1).text()
	items, _ := u.items(u.args.at(2))
	for _, item := range items {
		if u.cannotBe(item, elementType) {
			u.blameArgument(2, rulebook.CodeBadWrite, "Refs list sheets, and an item here is %s.", item.types()).
				Severity = diag.Warning
		} else if a := u.allAre(item, (*atom).isChild); a != nil {
			u.blameArgument(2, rulebook.CodeBadWrite, "Refs list sheets, and this %s lies in %s.", a.framework.ID, a.name).
				Advise(sheetAdvice)
		} else if a := u.allAre(item, isNoneOf(allowed)); a != nil && name != "" {
			u.blameArgument(2, rulebook.CodeBadWrite, "The refs %s cannot list a sheet of %s.", name, a.framework.ID).
				Advise("Add %q to the frameworks of %s, or leave this sheet out.", a.framework.ID, name)
		} else if name != "" {
			u.checkKinFits(item, 2, allowed, rulebook.CodeBadWrite, name)
		}
	}
}

const sheetAdvice = "A sheet is an element that has no parent. Follow element.parent up to it."

func (u *use) remove() {
	if a := u.allAre(u.args.at(0), (*atom).isChild); a != nil {
		u.blameArgument(0, rulebook.CodeBadWrite, "Only a sheet can be removed, and this %s lies in %s.", a.framework.ID, a.name).
			Advise("Take a member out of its collection with ledger.detach.")
	}
}

// leave checks that the first argument is a member of a collection. done completes "can be".
func (u *use) leave(done, advice string) {
	isFixed := func(a *atom) bool { return a.sheet || a.from != nil && slot.in(a.from.framework, a.name) }
	if a := u.allAre(u.args.at(0), isFixed); a != nil {
		u.blameArgument(0, rulebook.CodeBadWrite, "Only a member of a collection can be %s, and this %s is in none.",
			done, a.framework.ID).Hint = advice
	}
	u.checkWrite(u.args.at(0), constant(""))
}

// move checks that the collection may hold the member, and returns the member in its new place.
func (u *use) move() value {
	u.leave("moved", "Sheets and the children in slots stay where they are.")
	u.checkName(1, collection)
	u.checkWrite(u.args.at(1), u.args.at(2))
	u.moved = true
	member, places := u.args.at(0), u.children(u.args.at(1), u.args.at(2), collection)
	if a := u.allAre(member, isNoneOf(collection.frameworks(places))); a != nil {
		u.blameArgument(0, rulebook.CodeBadChild, "The collection %s cannot hold the Framework %s.",
			places.atoms[0].name, a.framework.ID).
			Advise("Add %q to the collection's frameworks, or move it to another.", a.framework.ID)
	} else if name, named := u.args.at(2).text(); named {
		u.checkKinFits(member, 0, collection.frameworks(places), rulebook.CodeBadChild, name)
	}
	if kinds := collection.frameworks(member); kinds != nil {
		places = places.filter(func(a *atom) bool { return slices.Contains(kinds, a.framework) })
		places.unknown = places.unknown || len(places.atoms) == 0
	}
	for _, a := range places.atoms {
		if slices.ContainsFunc(member.atoms, func(m *atom) bool { return m.sorted == u.walk }) {
			a.sorted = u.walk
		}
	}
	return withoutKin(places)
}

// withoutKin is for an element that the rule has just made or moved, and so knows better than the walk does.
func withoutKin(refs value) value {
	refs = refs.cloned()
	for _, a := range refs.atoms {
		a.kin = nil
	}
	return refs
}

// checkKinFits warns where a collection or refs allow only some of the Frameworks that an element may be.
func (u *use) checkKinFits(v value, argument int, allowed []*rulebook.Framework, code diag.Code, name string) {
	for _, a := range v.atoms {
		if a.kin != nil && a.sorted != u.walk && isNoneOf(allowed)(a) {
			id := a.framework.ID
			d := u.blameArgument(argument, code, "This element may be of the Framework %s, which %s does not allow.", id, name)
			d.Advise("Test element.framework first, or add %q to the frameworks of %s.", id, name).Severity = diag.Warning
			return
		}
	}
}

func (a *atom) isChild() bool { return a.from != nil }

// isNoneOf tests a ref against some Frameworks, which are nil if they are not known.
func isNoneOf(allowed []*rulebook.Framework) func(*atom) bool {
	return func(a *atom) bool { return allowed != nil && !slices.Contains(allowed, a.framework) }
}

// allAre returns one of the refs that a value may be, if all of them pass a test and the rule has set none aside.
func (w *walk) allAre(v value, test func(*atom) bool) (found *atom) {
	for _, a := range v.atoms {
		switch {
		case a.nullish():
		case v.unknown || a.kind != refAtom || a.sorted == w || !test(a):
			return nil
		case found == nil:
			found = a
		}
	}
	return found
}
