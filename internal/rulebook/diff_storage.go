package rulebook

import (
	"maps"
	"slices"
)

// A holding is what a stored element keeps under one name. One of its parts is set.
type holding struct {
	field      *Type
	added      bool // a field whose value a migration gives, which Check has held to its type
	slot       string
	collection *Collection
	refs       bool // the collection is a list of refs
}

func (h holding) isField() bool { return h.field != nil || h.added }

func (h holding) kind() string {
	switch {
	case h.isField():
		return "field"
	case h.slot != "":
		return "slot"
	case h.refs:
		return "list of refs"
	}
	return "collection"
}

func (f *Framework) holdings() map[string]holding {
	all := map[string]holding{}
	for name, t := range f.Fields.All() {
		all[name] = holding{field: t}
	}
	for name, child := range f.ChildFrameworks.All() {
		all[name] = holding{slot: child}
	}
	for name, c := range f.Collections.All() {
		all[name] = holding{collection: c}
	}
	for name, c := range f.Refs.All() {
		all[name] = holding{collection: c, refs: true}
	}
	return all
}

// storage follows what an element of the old Framework holds through the new migrations, and holds it to the new one.
func (d *differ) storage(old, f *Framework) {
	had := len(old.Migrations)
	if len(f.Migrations) < had || !sameJSON(old.Migrations, f.Migrations[:had]) {
		d.breaks("Put them back as they were, and only add to the end: stored elements have had them already.",
			"earlier migrations are changed or removed")
		return
	}
	stored, rewritten := old.holdings(), false
	for name, supplement := range d.dropped.members[old.ID].All() {
		kind := "list of refs"
		if held, ok := stored[name]; ok {
			kind = held.kind()
		}
		d.discards(supplement, "the %s %s is removed, and what is stored there would be lost", kind, name)
		delete(stored, name)
	}
	for i, m := range f.Migrations[had:] {
		stored = d.migrate(stored, m)
		if m.Source != "" {
			d.note("migration %d rewrites the stored values with %s", had+i+1, m.Source).Unproven = mayMisfit
			maps.DeleteFunc(stored, func(name string, h holding) bool { return h.isField() && f.Lender(name) == "" })
			rewritten = true
		}
	}
	wanted := f.holdings()
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if want, kept := wanted[name]; kept && want.kind() == stored[name].kind() {
			d.holding(name, stored[name], want)
			delete(wanted, name)
		} else {
			d.breaks(`Add a migration that has it under "rename", or under "drop" to give it up.`,
				"the %s %s is removed, and what is stored there would be lost", stored[name].kind(), name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch want := wanted[name]; {
		case want.slot != "":
			d.breaks("Use a collection, which starts empty.", "the slot %s is new, and stored elements have no child for it", name)
		case want.collection != nil:
			d.note("the %s %s is new, and starts empty", want.kind(), name)
		case f.Lender(name) != "":
			start, _ := f.Starts.Get(name)
			d.note("the field %s is new, from the trait %s, and starts as %s", name, f.Lender(name), Quote(start))
		case !rewritten:
			d.breaks(`Add a migration that gives it one under "add", or that has it under "rename".`,
				"the field %s is new, and stored elements have no value for it", name)
		}
	}
}

// migrate does to names and types what the runtime does to stored values.
func (d *differ) migrate(stored map[string]holding, m *Migration) map[string]holding {
	next := maps.Clone(stored)
	for from := range m.Rename.All() {
		delete(next, from)
	}
	for from, to := range m.Rename.All() {
		moved, held := stored[from]
		if _, taken := next[to]; held && taken {
			d.breaks("Drop the other in an earlier migration, or choose another name.",
				"%s is renamed to %s, which stored elements have already", from, to)
		} else if held {
			d.note("the %s %s is renamed to %s", moved.kind(), from, to)
			next[to] = moved
		}
	}
	for name, value := range m.Add.All() {
		if _, held := next[name]; !held {
			d.note("the field %s is added, as %s", name, Quote(value))
			next[name] = holding{added: true}
		}
	}
	for _, name := range m.Drop {
		if dropped, held := next[name]; held {
			d.note("the %s %s is dropped, with what is stored there", dropped.kind(), name)
			delete(next, name)
		}
	}
	return next
}

func (d *differ) holding(name string, old, want holding) {
	const refill = "Put it back, or drop it in a migration and use a new collection or list."
	switch {
	case old.field != nil && !want.field.Accepts(old.field):
		d.breaks(`Add a migration whose "source" converts it.`,
			"the field %s goes from %s to %s, which stored values may not fit", name, old.field, want.field)
	case old.field != nil && !old.field.Accepts(want.field):
		d.note("the field %s widens from %s to %s", name, old.field, want.field)
	case old.slot != want.slot:
		d.breaks(refill, "the slot %s goes from %s to %s, and stored children cannot follow", name, old.slot, want.slot)
	case old.collection != nil:
		was, is, before := old.collection, want.collection, len(d.found)
		for _, id := range was.Frameworks {
			const lost = "the %s %s no longer takes %s, which stored ones may hold"
			if supplement := d.dropped.frameworks[id]; supplement != "" {
				d.discards(supplement, lost, old.kind(), name, id)
			} else if !slices.Contains(is.Frameworks, id) {
				d.breaks(refill, lost, old.kind(), name, id)
			}
		}
		if is.Max != nil && (was.Max == nil || *was.Max > *is.Max) {
			d.breaks(refill, "the %s %s now holds at most %d, and stored ones may hold more", old.kind(), name, *is.Max)
		}
		if len(d.found) == before {
			d.compare("the "+old.kind()+" "+name, was, is)
		}
	}
}
