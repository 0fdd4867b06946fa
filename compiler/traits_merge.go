package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A modelPath is the start of a path in a Framework, such as actions.3 or combat.status.0. Unused steps are nil.
type modelPath [3]any

// An origin is where a trait's file holds something that it gave to a Framework.
type origin struct {
	from *schema
	path []any
}

// locate turns a path in the Framework into the schema or trait that holds it, and the path in that file.
func (s *schema) locate(path []any) (*schema, []any) {
	for n := min(len(path), len(modelPath{})); n > 0; n-- {
		var start modelPath
		copy(start[:], path[:n])
		if o, lent := s.origins[start]; lent {
			return o.from, in(o.path, path[n:]...)
		}
	}
	return s, path
}

// keyAt is the place of a key of the Framework, in whichever file gave it.
func (s *schema) keyAt(path ...any) diag.Place {
	from, path := s.locate(path)
	return from.doc.KeyAt(path...)
}

// trace records that a path of the Framework comes from a path of a trait.
func (s *schema) trace(at modelPath, from *schema, path ...any) {
	if s.origins == nil {
		s.origins = map[modelPath]origin{}
	}
	s.origins[at] = origin{from, path}
}

// merge puts what a trait has after what the Framework has so far.
func (b *binder) merge(lent *schema) {
	id := lent.trait.ID
	for _, a := range lent.Actions {
		a.Trait = id
	}
	for _, l := range lent.LedgerFunctions {
		l.Trait = id
	}
	for _, invariant := range lent.Invariants {
		invariant.Trait = id
	}
	for _, preset := range lent.Content {
		preset.Trait = id
	}
	appendLent(b.schema, lent, "actions", &b.Actions, lent.Actions)
	appendLent(b.schema, lent, "ledgerFunctions", &b.LedgerFunctions, lent.LedgerFunctions)
	appendLent(b.schema, lent, "invariants", &b.Invariants, lent.Invariants)
	appendLent(b.schema, lent, "content", &b.Content, lent.Content)
	b.mergeHolders(lent, "collections", &b.Collections, lent.Collections)
	b.mergeHolders(lent, "refs", &b.Refs, lent.Refs)
	b.mergeEditable(lent)
	b.mergeCombat(lent)
	b.mergeOnlookers(lent)
	b.mergeSecrets(lent)
}

func appendLent[T any](s, lent *schema, key string, list *[]T, items []T) {
	for i, item := range items {
		s.trace(modelPath{key, len(*list)}, lent, key, i)
		*list = append(*list, item)
	}
}

// claim takes the name of a field, a collection or refs for a trait, unless the Framework has it already.
func (b *binder) claim(lent *schema, key, name string) bool {
	first, taken := b.memberPlace(name)
	if taken {
		lent.blame(b.diags.Errorf(rulebook.CodeDuplicate, lent.doc.KeyAt(key, name), "%s already has %s.", b.ID, name).
			Also(first, "It is first declared here.").
			Advise("Fields, slots, collections and refs share one set of names. Rename one of the two, or take it out."))
		return false
	}
	b.trace(modelPath{key, name}, lent, key, name)
	b.Lent.Set(name, lent.trait.ID)
	return true
}

func (s *schema) memberPlace(name string) (at diag.Place, found bool) {
	if _, found := s.Fields.Get(name); found {
		return s.fieldPlace(name), true
	}
	if _, found := s.ChildFrameworks.Get(name); found {
		return s.keyAt("childFrameworks", name), true
	}
	if _, found := s.Collections.Get(name); found {
		return s.keyAt("collections", name), true
	}
	if _, found := s.Refs.Get(name); found {
		return s.keyAt("refs", name), true
	}
	return at, false
}

func (b *binder) mergeHolders(lent *schema, key string, own *ordered.Map[*rulebook.Collection],
	given ordered.Map[*rulebook.Collection]) {
	for name, holder := range given.All() {
		if b.claim(lent, key, name) {
			own.Set(name, holder)
		}
	}
}

func (b *binder) mergeEditable(lent *schema) {
	for name, input := range lent.Editable.All() {
		if _, taken := b.Editable.Get(name); taken {
			lent.blame(b.diags.Errorf(rulebook.CodeDuplicate, lent.doc.KeyAt("editable", name),
				"The field %s of %s is editable already.", name, b.ID).
				Also(b.keyAt("editable", name), "It is made editable here.").Advise("Keep one of the two."))
			continue
		}
		b.trace(modelPath{"editable", name}, lent, "editable", name)
		b.Editable.Set(name, input)
	}
}

// disagree reports a key that can have only one value, and is given two.
func (b *binder) disagree(lent *schema, own, given any, path ...any) {
	lent.blame(b.diags.Errorf(codeBadTrait, lent.doc.At(path...), "The trait gives %s the value %s, and %s has %s already.",
		path[len(path)-1], rulebook.Quote(given), b.ID, rulebook.Quote(own)).
		Also(b.keyAt(path...), "That value is given here.").Advise("Keep one of the two, or make them agree."))
}

func (b *binder) mergeCombat(lent *schema) {
	given := lent.Combat
	if given == nil {
		return
	}
	if b.Combat == nil {
		b.Combat = &rulebook.Combat{}
		b.trace(modelPath{"combat"}, lent, "combat")
	}
	one := func(key string, own *string, given string) {
		switch {
		case given == "" || given == *own:
		case *own != "":
			b.disagree(lent, *own, given, "combat", key)
		default:
			*own = given
			b.trace(modelPath{"combat", key}, lent, "combat", key)
		}
	}
	several := func(key string, own *[]string, given []string) {
		for i, name := range given {
			if !slices.Contains(*own, name) {
				b.trace(modelPath{"combat", key, len(*own)}, lent, "combat", key, i)
				*own = append(*own, name)
			}
		}
	}
	one("health", &b.Combat.Health, given.Health)
	one("maxHealth", &b.Combat.MaxHealth, given.MaxHealth)
	one("order", &b.Combat.Order, given.Order)
	one("turn", &b.Combat.Turn, given.Turn)
	several("status", &b.Combat.Status, given.Status)
	several("waiting", &b.Combat.Waiting, given.Waiting)
}

func (b *binder) mergeOnlookers(lent *schema) {
	switch {
	case lent.Seen == nil:
	case b.Seen == nil:
		b.Seen = lent.Seen
		b.trace(modelPath{"seen"}, lent, "seen")
	case !ledger.Equal(b.Seen, lent.Seen):
		b.disagree(lent, b.Seen, lent.Seen, "seen")
	}
	if len(b.Public) == 0 && len(lent.Public) > 0 {
		b.trace(modelPath{"public"}, lent, "public")
	}
	for i, name := range lent.Public {
		if !slices.Contains(b.Public, name) {
			b.trace(modelPath{"public", len(b.Public)}, lent, "public", i)
			b.Public = append(b.Public, name)
		}
	}
}

// mergeSecrets keeps the more secret of two, so that no trait reveals anything.
func (b *binder) mergeSecrets(lent *schema) {
	for name, word := range lent.Secret.All() {
		if lent.Secrecy(name) > b.Secrecy(name) {
			b.Secret.Set(name, word)
			b.trace(modelPath{"secret", name}, lent, "secret", name)
		}
	}
}
