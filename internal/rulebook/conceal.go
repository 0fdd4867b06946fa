package rulebook

import (
	"maps"
	"slices"
	"strings"
)

// Concealed lists, by Framework's id, the fields that only GMs and rules read: those that a hidden input of their name
// feeds, and that no layout, combat block or editable key names. A name is never one. The result must not be changed.
func (b *Rulebook) Concealed() map[string][]string { return b.concealed() }

func (b *Rulebook) findConcealed() map[string][]string {
	fields := map[string][]string{}
	for _, f := range b.Frameworks {
		for name, in := range f.Inputs.All() {
			if in.Hidden && name != "name" && f.Field(name) != nil && !f.Editable.Has(name) && !f.Combat.names(name) {
				fields[f.ID] = append(fields[f.ID], name)
			}
		}
	}
	if len(fields) == 0 {
		return fields
	}
	for _, f := range b.Frameworks {
		for _, frame := range f.Drawn() {
			b.revealDrawn(fields, f, frame.Layout)
		}
	}
	maps.DeleteFunc(fields, func(_ string, names []string) bool { return len(names) == 0 })
	return fields
}

func (c *Combat) names(field string) bool {
	return c != nil && (field == c.Health || field == c.MaxHealth ||
		slices.Contains(c.Status, field) || slices.Contains(c.Waiting, field))
}

// revealDrawn takes the fields that a layout of f names, in any language, off the concealed ones.
func (b *Rulebook) revealDrawn(fields map[string][]string, f *Framework, n *Node) {
	paths := n.Paths()
	for _, texts := range b.Locales {
		translated, _ := Placeholders(texts[n.Text])
		paths = append(paths, translated...)
	}
	for _, path := range paths {
		steps := strings.Split(path, ".")
		for i, step := range steps {
			owners, _ := b.ResolvePath(f, strings.Join(steps[:i], "."))
			for _, owner := range owners.Frameworks {
				fields[owner.ID] = slices.DeleteFunc(fields[owner.ID], func(name string) bool { return name == step })
			}
		}
	}
	for _, child := range n.Children {
		b.revealDrawn(fields, f, child)
	}
}

// Derives reports whether a ledger function gives a field its value.
func (f *Framework) Derives(field string) bool {
	return slices.ContainsFunc(f.LedgerFunctions, func(l *LedgerFunction) bool {
		return l.Field == field || slices.Contains(l.Fields, field)
	})
}

// MayLog reports whether a log template could show a field.
func (f *Framework) MayLog(field string) bool {
	why, _ := f.unloggable(new(Action), field)
	return why == ""
}
