package flow

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// checkProperty looks at a property that a rule spells out, as in row.price or self.hp.
func (w *walk) checkProperty(target value, name string, at int) {
	var found *atom
	for _, a := range target.atoms {
		switch {
		case a.nullish():
		case target.unknown || found != nil && (a.kind != found.kind || a.table != found.table):
			return
		default:
			found = a
		}
	}
	switch {
	case found == nil:
	case found.kind == refAtom && found.tested != w && found.framework.Field(name) != nil:
		w.warn(at, len(name), rulebook.CodeUnknownField, "An element has no properties, so .%s cannot reach its field.", name).
			Advise("Write element.var(ref, %q), or change it with ledger.set.", name).Severity = diag.Error
	case found.table != nil && found.position(name) < 0:
		if near := diag.Nearest(name, found.keys); near != "" {
			w.warn(at, len(name), codeUnknownColumn, "The table %s has no column %s.", found.table.ID, rulebook.Quote(name)).Near = near
		}
	}
}

// A domain is every text that a call can give.
type domain struct {
	of    string // what it gives, in words
	texts []string
}

// fieldValues is what element.var gives: a domain, if every Framework lists the values of that field.
func (u *use) fieldValues() value {
	name, named := u.args.at(1).text()
	if !named {
		return anything
	}
	d, known := u.domains[name]
	if !known {
		d = u.fieldDomain(name)
		u.domains[name] = d
	}
	return value{unknown: true, domain: d}
}

func (c *checker) fieldDomain(name string) *domain {
	var texts []string
	for _, f := range c.book.Frameworks {
		t := f.Field(name)
		if f.Fields == nil || t != nil && t.Literals == nil {
			return nil
		}
		if t != nil {
			for _, literal := range t.Literals {
				texts = append(texts, rulebook.Show(literal))
			}
		}
	}
	return &domain{"The field " + name, texts}
}

// checkComparison reports a misspelt text, which would make a comparison fail in silence.
func (w *walk) checkComparison(d *domain, other value) {
	a := other.only()
	if d == nil || a == nil {
		return
	}
	if text, ok := a.writtenText(); ok && !slices.Contains(d.texts, text) {
		if near := diag.Nearest(text, d.texts); near != "" {
			w.warn(a.at, len([]rune(text))+len(`""`), codeNeverEqual,
				"%s is never %s, so this comparison always has the same result.", d.of, rulebook.Quote(text)).Near = near
		}
	}
}

// warn reports a likely mistake once, however many rules reach it.
func (c *checker) warn(at, length int, code diag.Code, format string, args ...any) *diag.Diagnostic {
	key := finding{at: at, code: code}
	if c.reported[key] {
		return &diag.Diagnostic{}
	}
	c.reported[key] = true
	d := c.diags.Warnf(code, c.place(at), format, args...)
	d.At.Length = length
	return d
}
