package server

import (
	"slices"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/server/internal/sheet"
)

// A glossary words the fields of one tree's elements, for a reader who is looking at one of them.
type glossary struct {
	model *rulebook.Rulebook
	words *rulebook.Translator
	views map[string]*runtime.View
	own   string
}

func (c *call) glossary() (g glossary, err error) {
	err = c.Inspect(c.ctx, c.element(), func(in campaign.Inspection) error {
		g = glossary{in.Rulebook.Model(), c.translator(in.Rulebook.Model()), map[string]*runtime.View{}, c.element()}
		in.Tree.View().Walk(func(_ string, v *runtime.View) { g.views[campaign.ElementID(in.Root, v.ID)] = v })
		return nil
	})
	return g, err
}

// framework is an empty one for an element that has left the tree.
func (g glossary) framework(element string) *rulebook.Framework {
	if view := g.views[element]; view != nil {
		return g.model.Framework(view.Framework)
	}
	return new(rulebook.Framework)
}

func (g glossary) label(element, field string) string {
	f := g.framework(element)
	label := g.words.Field(f, field)
	if view := g.views[element]; view != nil && element != g.own {
		name, _ := view.Fields.Get("name")
		return sheet.Name(g.words, f, name) + " · " + label
	}
	return label
}

func (g glossary) value(element, field string, value any) *sheet.Value {
	return sheet.Show(g.words, g.framework(element), field, value)
}

// A chronicle is a page of history, with its writes in a reader's words.
type (
	chronicle struct {
		Entries []chronicleEntry `json:"entries"`
		More    bool             `json:"more"`
	}
	chronicleEntry struct {
		campaign.Entry
		Changes []chronicleChange `json:"changes"`
	}
	chronicleChange struct {
		Op    ledger.Op    `json:"op"`
		Label string       `json:"label"`
		Old   *sheet.Value `json:"old,omitzero"`
		New   *sheet.Value `json:"new"`
	}
)

func (c *call) chronicle(none) (page chronicle, err error) {
	entries, more, err := c.History(c.ctx, c.element(), c.window)
	if err != nil {
		return page, err
	}
	g, err := c.glossary()
	if err != nil {
		return page, err
	}
	for _, entry := range entries {
		var changes []chronicleChange
		for _, w := range entry.Writes {
			change := chronicleChange{Op: w.Op, Label: g.label(w.Element, w.Name), New: g.value(w.Member.ID, "name", w.Member.Name)}
			if w.Op == ledger.Set {
				change.Old, change.New = g.value(w.Element, w.Name, w.Old.Any), g.value(w.Element, w.Name, w.New.Any)
			}
			changes = append(changes, change)
		}
		entry.Writes = nil
		page.Entries = append(page.Entries, chronicleEntry{entry, changes})
	}
	page.More = more
	return page, nil
}

// A working is an explanation in a reader's words.
type (
	working struct {
		Label  string        `json:"label"`
		Stored *sheet.Value  `json:"stored"`
		Steps  []workingStep `json:"steps"`
	}
	workingStep struct {
		Name   string        `json:"name"`
		Reads  []workingRead `json:"reads"`
		Result *sheet.Value  `json:"result"`
	}
	workingRead struct {
		Label   string       `json:"label"`
		Value   *sheet.Value `json:"value"`
		Element string       `json:"element"`
		Derived string       `json:"derived,omitempty"` // the field, if it has a working of its own
	}
)

func (c *call) working(none) (w working, err error) {
	e, err := c.Explain(c.ctx, c.element(), c.r.PathValue("field"))
	if err != nil {
		return w, err
	}
	g, err := c.glossary()
	if err != nil {
		return w, err
	}
	f := g.framework(g.own)
	w = working{Label: g.label(g.own, e.Field), Stored: g.value(g.own, e.Field, e.Stored)}
	for _, s := range e.Steps {
		step := workingStep{Name: s.Name, Result: g.value(g.own, e.Field, s.Result)}
		if i := slices.IndexFunc(f.LedgerFunctions, func(l *rulebook.LedgerFunction) bool { return l.ID == s.Function }); i >= 0 {
			step.Name = g.words.LedgerFunction(f, f.LedgerFunctions[i])
		}
		for _, r := range s.Reads {
			read := workingRead{Label: g.label(r.Element.ID, r.Name), Value: g.value(r.Element.ID, r.Name, r.Value), Element: r.Element.ID}
			if r.Derived {
				read.Derived = r.Name
			}
			step.Reads = append(step.Reads, read)
		}
		w.Steps = append(w.Steps, step)
	}
	return w, nil
}
