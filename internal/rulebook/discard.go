package rulebook

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// Discards are what supplements gave to one rulebook, and a later one has no room for.
// A supplement has no say in the game's migrations, so this is how its stored data is given up.
type Discards struct {
	frameworks map[string]string              // the id of each one's supplement
	members    map[string]ordered.Map[string] // likewise for the fields, collections and refs of each Framework
	tables     map[string]string
}

// FindDiscards looks among the supplements for which counts is true.
func FindDiscards(before, after *Rulebook, counts func(supplement string) bool) Discards {
	d := Discards{frameworks: map[string]string{}, members: map[string]ordered.Map[string]{}, tables: map[string]string{}}
	for _, part := range before.Parts {
		if part.ID == before.ID || !counts(part.ID) {
			continue
		}
		for _, id := range part.Frameworks {
			if after.Framework(id) == nil {
				d.frameworks[id] = part.ID
			}
		}
		for _, id := range part.Tables {
			if after.Table(id) == nil {
				d.tables[id] = part.ID
			}
		}
	}
	was, is := before.supplementOfTraits(), after.supplementOfTraits()
	for _, old := range before.Frameworks {
		f := after.Framework(old.ID)
		for name, trait := range old.Lent.All() {
			supplement := was[trait]
			if f == nil || supplement == "" || !counts(supplement) || f.renames(name, len(old.Migrations)) {
				continue
			}
			// What another supplement now has under that name is another thing.
			successor := is[f.Lender(name)]
			if !slices.Contains(f.Names(), name) || successor != "" && successor != supplement {
				d.members[old.ID] = append(d.members[old.ID], ordered.Pair[string]{Key: name, Value: supplement})
			}
		}
	}
	return d
}

// supplementOfTraits gives the id of the supplement that declares each trait. The game's own are left out.
func (b *Rulebook) supplementOfTraits() map[string]string {
	supplements := map[string]string{}
	for _, part := range b.Parts {
		for _, id := range part.Traits {
			if part.ID != b.ID {
				supplements[id] = part.ID
			}
		}
	}
	return supplements
}

// renames reports whether a migration after the first few gives a stored name another.
func (f *Framework) renames(name string, had int) bool {
	later := f.Migrations[min(had, len(f.Migrations)):]
	return slices.ContainsFunc(later, func(m *Migration) bool { return m.Rename.Has(name) })
}

// HasFramework reports whether the elements of a Framework are discarded.
func (d Discards) HasFramework(id string) bool { return d.frameworks[id] != "" }

// Prune takes what is discarded out of a stored element and all below it. It tells lost of each value,
// with the element that held it, and of each member, as a *ledger.Element.
func (d Discards) Prune(e *ledger.Element, lost func(holder *ledger.Element, name string, what any)) {
	goes := d.members[e.Framework].Has
	for name, value := range e.Values.All() {
		if goes(name) {
			lost(e, name, value)
		}
	}
	e.Values = slices.DeleteFunc(e.Values, func(m ledger.Member) bool { return goes(m.Key) })
	e.Refs = slices.DeleteFunc(e.Refs, func(m ordered.Pair[[]string]) bool { return goes(m.Key) })
	for _, child := range e.Children.All() {
		d.Prune(child, lost)
	}
	var kept ordered.Map[[]*ledger.Element]
	for name, members := range e.Collections.All() {
		var staying []*ledger.Element
		for _, member := range members {
			if goes(name) || d.HasFramework(member.Framework) {
				lost(e, name, member)
				continue
			}
			d.Prune(member, lost)
			staying = append(staying, member)
		}
		if !goes(name) {
			kept.Set(name, staying)
		}
	}
	e.Collections = kept
}
