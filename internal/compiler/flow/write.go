package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
)

// maxData bounds the parts of a literal that are checked against a type.
const maxData = 1000

// targets returns the types of the field that a write names, in each Framework that has it.
func (u *use) targets(owners []*rulebook.Framework) (name string, types []*rulebook.Type) {
	u.checkWrite(u.args.at(0), u.args.at(1))
	name, named := u.args.at(1).text()
	if !named || u.checksTypes || u.args.at(1).only().tested == u.walk {
		return "", nil
	}
	for _, f := range owners {
		if t := f.Field(name); t != nil {
			types = append(types, t)
		}
	}
	return name, types
}

// set reports a literal that fits none of the types that the field may have.
func (u *use) set(owners []*rulebook.Framework) {
	name, types := u.targets(owners)
	u.noteWrite(owners, name)
	v := u.args.at(2)
	u.noteStore(u.args.at(1), v)
	u.noteStored(name, v, false)
	blamed := false
	for _, a := range v.atoms {
		room := maxData
		data, known := a.data(&room)
		fits := func(t *rulebook.Type) bool { return t.Check(data) == nil }
		if !known || len(types) == 0 || a.tested == u.walk || u.isOnTrial(a) || slices.ContainsFunc(types, fits) {
			continue
		}
		if m := types[0].Check(data); v.only() != nil || m.Near != "" {
			u.blame(a, 2, rulebook.CodeBadWrite, "The field %s%s %s.", name, m.Part, m.Message).Near = m.Near
			blamed = true
		}
	}
	if !blamed {
		u.wantFit(v, 2, types, rulebook.CodeBadWrite, "The field", name)
	}
}

func (u *use) addTo(owners []*rulebook.Framework) {
	name, types := u.targets(owners)
	u.noteWrite(owners, name)
	isNumber := func(t *rulebook.Type) bool { return t.Kind == rulebook.Number || t.Kind == rulebook.Mixed }
	if len(types) > 0 && !slices.ContainsFunc(types, isNumber) {
		u.blame(u.args.at(1).only(), 1, rulebook.CodeBadWrite,
			"ledger.add needs a number, but the field %s has the type %s.", name, types[0]).
			Advise("Work out the new value, and write it with ledger.set.")
	}
	amount := u.args.at(2)
	if literal, known := amount.literal(); known && amount.only().tested != u.walk {
		if _, ok := literal.(float64); !ok {
			u.blame(amount.only(), 2, rulebook.CodeBadWrite, "The amount for ledger.add must be a number.").
				Advise("Write ledger.add(ref, field, amount), with no quotes around the amount.")
		}
	}
}

// attach checks the new member's Framework and inputs, and returns its ref.
func (u *use) attach() value {
	members := u.held(collection)
	u.checkWrite(u.args.at(0), u.args.at(1))
	u.checkNew(2, members)
	if id, known := u.args.at(2).text(); known {
		members = members.filter(func(a *atom) bool { return a.framework.ID == id })
		members.unknown = members.unknown || len(members.atoms) == 0
	}
	return withoutKin(members)
}

// checkNew checks the Framework at an argument, which must be one of the members', and the inputs that follow it.
func (u *use) checkNew(argument int, members value) {
	for c := range u.texts(argument) {
		f := u.book.Framework(c.text)
		allowed := collection.frameworks(members)
		switch {
		case f == nil:
			u.blameUnknown(c, argument, u.book.FrameworkIDs(), rulebook.CodeUnknownFramework, "There is no Framework")
		case c.of.only() == nil:
		case allowed != nil && !slices.Contains(allowed, f):
			u.blame(c.atom, argument, rulebook.CodeBadChild, "The collection %s cannot hold the Framework %s.",
				members.atoms[0].name, f.ID).
				Advise("Add %q to the collection's frameworks, or attach another.", f.ID)
		case !f.Partial && f.Fields != nil:
			u.wantArgument(argument+1, objectType|textType, "the constructor's inputs or the id of a preset")
			u.preset(f, argument+1)
			u.params(f, argument+1)
		}
	}
}

func (u *use) preset(f *rulebook.Framework, argument int) {
	for c := range u.texts(argument) {
		if f.Preset(c.text) == nil {
			u.blameUnknown(c, argument, f.PresetIDs(), rulebook.CodeUnknownPreset, lacks([]string{f.ID})+" preset")
		}
	}
}

// params holds a literal object to the inputs of the Framework that it constructs.
func (u *use) params(f *rulebook.Framework, argument int) {
	object := u.args.at(argument).only()
	if argument == len(u.args.list) && !u.args.open {
		object = &atom{kind: objectAtom, at: offset(u.site)}
	}
	if object == nil || object.kind != objectAtom || object.inexact || object.origin != nil {
		return
	}
	given, literals := map[string]any{}, map[string]*atom{}
	for i, key := range object.keys {
		room, a := maxData, object.items[i].only()
		data, known := a.data(&room)
		given[key] = data
		if known && a.tested != u.walk && !u.isOnTrial(a) {
			literals[key] = a
		} else if in, _ := f.Inputs.Get(key); in != nil {
			u.wantFit(object.items[i], argument, []*rulebook.Type{in.Type}, rulebook.CodeBadInput, "The parameter", key)
		}
	}
	_, misfits := u.book.Arguments(f.Inputs, given, nil, nil)
	for _, m := range misfits {
		if m.Code != rulebook.CodeBadInput {
			u.errorAt(object.at, m.Code, m.Input, "%s", m.Message).Near = m.Near
		} else if a := literals[m.Input]; a != nil {
			u.blame(a, argument, m.Code, "%s", m.Message).Near = m.Near
		}
	}
}
