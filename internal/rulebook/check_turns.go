package rulebook

import (
	"slices"

	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

// turns checks the order and the turn of a combat block.
func (c *checker) turns(f *Framework, at Spot) {
	order, turn := f.Combat.Order, f.Combat.Turn
	if order != "" {
		c.refs(f, order, at.in("order"))
	}
	if turn != "" {
		c.refs(f, turn, at.in("turn"))
	}
	if (order == "") != (turn == "") && !f.Partial {
		c.fail(source.CodeWrongValue, at, "The combat block takes order and turn together.").
			advise("Name the refs that hold the turn order, and those that hold whoever acts now.")
	}
}

// waiting checks one name of a combat block's waiting.
func (c *checker) waiting(f *Framework, name string, at Spot) {
	t := f.Field(name)
	switch {
	case f.Secrecy(name) != ledger.Open:
		c.fail(CodeSecretLeak, at, "The roster would show whether there is anything in the secret %s.", name).
			advise("Name a field or a collection that is not secret.")
	case f.Collections.Has(name) || f.Fields == nil || f.Partial:
	case t == nil:
		c.fail(CodeUnknownField, at, "%s has no field or collection %s.", f.ID, Quote(name)).
			advise("Name a collection or a true/false field.").
			suggest(name, slices.Concat(f.Fields.Keys(), f.Collections.Keys()))
	case t.Kind != Boolean:
		c.fail(codeBadField, at, "waiting takes collections and true/false fields, and %s is %s.", name, t).
			advise("Derive a true/false field from it, and name that.")
	}
}
