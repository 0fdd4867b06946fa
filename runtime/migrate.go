package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// migrate returns a stored element as it is after the migrations that it has not had.
func (r *run) migrate(k *kind, stored *ledger.Element) (*ledger.Element, error) {
	if stored.Migrations < 0 || stored.Migrations > len(k.Migrations) {
		return nil, faultf(codeStoredData,
			"The stored %s has had %d migrations, and this rulebook lists %d.", k.ID, stored.Migrations, len(k.Migrations)).
			advise("Only ever add to a Framework's migrations.")
	}
	e := *stored
	for i := e.Migrations; i < len(k.Migrations); i++ {
		m := k.Migrations[i]
		e.Values, e.Children, e.Collections = rename(e.Values, m), rename(e.Children, m), rename(e.Collections, m)
		e.Refs = rename(e.Refs, m)
		if name, ok := repeated(slices.Concat(e.Values.Keys(), e.Children.Keys(), e.Collections.Keys(), e.Refs.Keys())); ok {
			return nil, faultf(codeStoredData,
				"A migration of %s renames something to %s, which the stored element has already.", k.ID, name).
				advise("Drop the old one in an earlier migration.")
		}
		for name, value := range m.Add.All() {
			if _, has := e.Values.Get(name); !has {
				e.Values.Set(name, value)
			}
		}
		e.Values, e.Children, e.Collections = drop(e.Values, m), drop(e.Children, m), drop(e.Collections, m)
		e.Refs = drop(e.Refs, m)
		if m.Source == "" {
			continue
		}
		result, err := r.call(rights{role: binding.Migration}, k.migrations[i], e.Values)
		if err != nil {
			return nil, err
		}
		values, ok := result.(ledger.Object)
		if !ok {
			return nil, faultf(codeBadResult,
				"migrate must return the new stored values as an object, not %s.", rulebook.Quote(result)).in(k.migrations[i])
		}
		e.Values = k.keepLent(e.Values, slices.Clone(values))
	}
	return &e, nil
}

// keepLent carries over the fields of traits that a migration's result leaves out, as its author may not know of them.
func (k *kind) keepLent(old, migrated ledger.Object) ledger.Object {
	for name := range k.Starts.All() {
		value, had := old.Get(name)
		if _, has := migrated.Get(name); had && !has && k.Field(name).Check(value) == nil {
			migrated.Set(name, value)
		}
	}
	return migrated
}

// rename changes all names at once, so that two may swap. It returns a copy.
func rename[T any](stored ordered.Map[T], m *rulebook.Migration) ordered.Map[T] {
	renamed := slices.Clone(stored)
	for i := range renamed {
		if name, ok := m.Rename.Get(renamed[i].Key); ok {
			renamed[i].Key = name
		}
	}
	return renamed
}

func drop[T any](stored ordered.Map[T], m *rulebook.Migration) ordered.Map[T] {
	return slices.DeleteFunc(stored, func(p ordered.Pair[T]) bool { return slices.Contains(m.Drop, p.Key) })
}

func repeated(names []string) (string, bool) {
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return names[i], true
		}
	}
	return "", false
}

// Migrate gives the values that a stored element has after the migrations that it has not had.
// Unlike [Rulebook.Restore], it does not hold them to today's fields.
func (r *Rulebook) Migrate(stored *ledger.Element) (ledger.Object, error) {
	k, fault := r.kind(stored.Framework)
	if fault != nil {
		return nil, fault
	}
	err := r.newTree().transact(rebuildBudget, func(r *run) (err error) {
		stored, err = r.migrate(k, stored)
		return err
	})
	if err != nil {
		return nil, err
	}
	return stored.Values, nil
}
