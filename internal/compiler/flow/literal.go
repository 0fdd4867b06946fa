package flow

import (
	"errors"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
)

func (u *use) dice() {
	for c := range u.texts(0) {
		// A loose text may be only the start of an expression, or no dice at all.
		if c.of.loose {
			continue
		}
		parse := dice.ParseTyped
		if c.at == 0 {
			parse = dice.Parse // no line spells this text out
		}
		expr, err := parse(c.text)
		if mistake, ok := errors.AsType[*dice.Error](err); ok && c.worthReporting("") {
			u.blame(c.atom, 0, rulebook.CodeBadDice, "The dice %s cannot be rolled: %s.", rulebook.Quote(c.text), mistake.Message)
		}
		if err != nil || c.at == 0 {
			continue
		}
		length := quotedLength(c.text)
		if doubt := expr.Doubt(); doubt != "" {
			u.warn(c.at, length, codeNeverSucceeds, "%s", doubt)
		}
		if caution := expr.Caution(); caution != "" {
			u.warn(c.at, length, rulebook.CodeStrictBound, "%s", caution)
		}
	}
}

func (u *use) table() value {
	for c := range u.texts(0) {
		if u.book.Table(c.text) == nil {
			u.blameUnknown(c, 0, u.book.TableIDs(), rulebook.CodeUnknownTable, "There is no table")
		}
	}
	id, _ := u.args.at(0).text()
	t := u.book.Table(id)
	switch u.Name {
	case "table.rows":
		return array([]value{u.rowFor(t, anything)}, true)
	case "table.roll":
		return u.rowFor(t, anything)
	}
	if t != nil && t.Columns != nil {
		key, known := u.args.at(1).literal()
		if kind := t.KeyType(); !known && kind.Base() != "range" {
			u.wantArgument(1, columnTypes(kind), "")
		}
		if u.Name == "table.has" {
			u.compare(value{domain: &domain{of: "A key of the table " + t.ID, table: t}}, u.args.at(1))
		}
		switch row := t.Find(key); {
		case u.Name == "table.has" && known:
			return constant(row >= 0)
		case u.Name == "table.get" && row >= 0:
			return one(knownRow(t, row))
		case u.Name == "table.get":
			u.checkKeys(t)
		}
	}
	result := some(booleanType)
	if u.Name == "table.get" {
		result = u.rowFor(t, u.args.at(1))
	}
	u.test(u.args.at(1))
	return result
}

func (u *use) checkKeys(t *rulebook.Table) {
	keys := u.args.at(1)
	for _, a := range keys.atoms {
		text, spelt := a.spelling()
		if !spelt || a.tested == u.walk || t.Find(a.literal) >= 0 || u.reported[finding{a.at, rulebook.CodeUnknownRow, text}] {
			continue
		}
		u.left -= t.Len()
		if near := t.NearestKey(a.literal); (candidate{a, text, keys}).worthReporting(near) {
			u.blame(a, 1, rulebook.CodeUnknownRow, "The table %s has no row %s.", t.ID, rulebook.Quote(a.literal)).Near = near
		}
	}
}

// writtenText returns a text that a line of a rule spells in full.
func (a *atom) writtenText() (string, bool) {
	text, ok := a.literal.(string)
	return text, ok && a.at != 0
}
