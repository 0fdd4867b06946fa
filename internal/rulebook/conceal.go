package rulebook

import (
	"slices"
	"strings"
	"sync"
)

// concealment holds, by Framework, the fields that players are not given.
type concealment struct {
	once   sync.Once
	fields map[string][]string
}

// Concealed lists, by Framework's id, the fields that only GMs and rules read: those that a hidden input of their name
// feeds, and that no layout, combat block or editable key names. A name is never one. The result must not be changed.
func (b *Rulebook) Concealed() map[string][]string {
	c := b.concealment
	c.once.Do(func() {
		c.fields = map[string][]string{}
		for _, f := range b.Frameworks {
			for name, in := range f.Inputs.All() {
				_, editable := f.Editable.Get(name)
				if in.Hidden && name != "name" && f.Field(name) != nil && !editable && !f.Combat.names(name) {
					c.fields[f.ID] = append(c.fields[f.ID], name)
				}
			}
		}
		if len(c.fields) == 0 {
			return
		}
		for _, f := range b.Frameworks {
			for _, frame := range f.Drawn() {
				b.revealDrawn(f, frame.Layout)
			}
		}
	})
	return c.fields
}

func (c *Combat) names(field string) bool {
	return c != nil && (field == c.Health || field == c.MaxHealth ||
		slices.Contains(c.Status, field) || slices.Contains(c.Waiting, field))
}

// revealDrawn takes the fields that a layout of f names, in any language, off the concealed ones.
func (b *Rulebook) revealDrawn(f *Framework, n *Node) {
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
				b.concealment.reveal(owner.ID, step)
			}
		}
	}
	for _, child := range n.Children {
		b.revealDrawn(f, child)
	}
}

func (c *concealment) reveal(framework, field string) {
	c.fields[framework] = slices.DeleteFunc(c.fields[framework], func(name string) bool { return name == field })
	if len(c.fields[framework]) == 0 {
		delete(c.fields, framework)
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
