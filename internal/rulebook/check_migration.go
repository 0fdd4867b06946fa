package rulebook

import (
	"maps"
	"slices"
)

// A nameState is what the migrations so far say about one stored name.
type nameState struct {
	gone  bool
	at    Spot  // where that was said
	added *Spot // where its starting value is given, if the migrations add it
	value any
	from  string // its name before, if it is renamed
}

// migrations checks that the list agrees with itself, and that it ends at today's fields.
// The fields before the first migration are unknown, as are those after one with a source.
func (c *checker) migrations(f *Framework, at Spot) {
	states := map[string]nameState{}
	before := len(c.problems)
	for i, m := range f.Migrations {
		c.migration(m, states, at.in(i))
		if m.Source != "" {
			clear(states)
		}
	}
	if f.Fields == nil || f.Partial || len(c.problems) > before {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		if last := states[name]; states[last.from].gone && f.Field(last.from) != nil && !slices.Contains(f.Names(), name) {
			c.fail(codeMigration, last.at,
				"This renames %s to %s, but construct declares %[1]s and not %[2]s.", Quote(last.from), Quote(name)).
				advise("The old name comes first. Swap the names, as in %s: %s, unless it is the constructor that still has the old one.", Quote(name), Quote(last.from))
			delete(states, name)
			delete(states, last.from)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		c.finalState(f, name, states[name])
	}
}

func (c *checker) migration(m *Migration, states map[string]nameState, at Spot) {
	take := func(name, verb string, at Spot) nameState {
		was := states[name]
		if was.gone {
			c.fail(codeMigration, at, "There is no field %s left to %s.", Quote(name), verb).
				also(was.at, "It goes away here.").
				advise("A migration acts on what the ones before it leave: rename, then add, then drop.")
		}
		states[name] = nameState{gone: true, at: at}
		return was
	}
	put := func(name string, now nameState) {
		if was, ok := states[name]; ok && !was.gone {
			c.fail(codeMigration, now.at, "The field %s already exists at this point.", Quote(name)).
				also(was.at, "It arrives here.").
				advise("Its stored value would be lost. Drop it in an earlier migration, or choose another name.")
		}
		states[name] = now
	}
	moved := make([]nameState, len(m.Rename))
	for i, rename := range m.Rename {
		moved[i] = take(rename.Key, "rename", at.key("rename", rename.Key))
	}
	for i, rename := range m.Rename {
		put(rename.Value,
			nameState{at: at.in("rename", rename.Key), added: moved[i].added, value: moved[i].value, from: rename.Key})
	}
	for name, value := range m.Add.All() {
		added := at.in("add", name)
		put(name, nameState{at: added.key(), added: &added, value: value})
	}
	for i, name := range m.Drop {
		take(name, "drop", at.in("drop", i))
	}
}

func (c *checker) finalState(f *Framework, name string, last nameState) {
	t := f.Field(name)
	switch {
	case last.gone && t != nil && f.Lender(name) == "":
		c.fail(codeMigration, last.at, "The migrations take the field %s away, but construct still declares it.", name).
			also(Spot{Framework: f}.in("fields", name), "The field is declared here.").
			advise("Take it out of the constructor, or add it again in a later migration.")
	case last.gone, last.added == nil && slices.Contains(f.Names(), name):
	case t == nil:
		c.fail(codeMigration, last.at, "The migrations leave a field %s, which construct does not declare.", Quote(name)).
			advise("Declare it in the constructor, or rename or drop it in a later migration.").suggest(name, f.Fields.Keys())
	case last.added != nil:
		if m := t.Check(last.value); m != nil {
			c.fail(codeMigration, *last.added, "The starting value of %s%s %s.", name, m.Part, m.Message).
				also(Spot{Framework: f}.in("fields", name), "The field is declared here.").Near = m.Near
		}
	}
}
