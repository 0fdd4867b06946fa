package server

import (
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/sheet"
)

// A wordedHistory is a page of history, with its writes in a reader's words.
type (
	wordedHistory struct {
		Entries []wordedEntry `json:"entries"`
		More    bool          `json:"more"`
	}
	wordedEntry struct {
		campaign.Entry
		Changes []wordedChange `json:"changes"`
	}
	wordedChange struct {
		Op     ledger.Op      `json:"op" enum:"set,splice,attach,detach,refs"`
		Label  string         `json:"label"`
		Old    *sheet.Value   `json:"old,omitzero"`
		New    *sheet.Value   `json:"new,omitzero"`
		Secret ledger.Secrecy `json:"secret,omitzero"`
	}
)

// splice is the Op of a change that shows only what was taken out of a long value, and what was put in.
const splice ledger.Op = "splice"

func (c *call) showHistory(none) (page wordedHistory, err error) {
	entries, more, err := c.History(c.ctx, c.element(), c.window)
	if err != nil {
		return page, err
	}
	view, err := c.View(c.ctx, c.element())
	if err != nil {
		return page, err
	}
	g := c.glossary(view)
	for _, entry := range entries {
		if entry.Root == view.Root {
			g.learn(entry.Element.ID, entry.Framework, entry.Element.Name)
			entry.Element.Name = g.elements[entry.Element.ID].name
		}
		var changes []wordedChange
		for _, w := range entry.Writes {
			changes = append(changes, g.changes(w)...)
		}
		entry.Writes = nil
		page.Entries = append(page.Entries, wordedEntry{entry, changes})
	}
	page.More = more
	return page, nil
}

func (g glossary) changes(w campaign.Write) []wordedChange {
	g.learn(w.Element, w.Framework, w.ElementName)
	change := wordedChange{Op: w.Op, Label: g.label(w.Element, w.Name), Secret: w.Secret}
	if w.Op == ledger.Refs { // the page finds these ids' names in its roster
		change.Old, change.New = g.plain(w.Old.Any), g.plain(w.New.Any)
		return []wordedChange{change}
	}
	if w.Op != ledger.Set {
		g.learn(w.Member.ID, w.Member.Framework, w.Member.Name)
		change.New = &sheet.Value{Text: g.elements[w.Member.ID].name}
		return []wordedChange{change}
	}
	if w.Edits == nil {
		change.Old, change.New = g.value(w.Element, w.Name, w.Old.Any), g.value(w.Element, w.Name, w.New.Any)
		return []wordedChange{change}
	}
	run := func(edit ledger.Edit, items any) *sheet.Value {
		shown := g.value(w.Element, w.Name, items)
		if len(edit.Path) > 0 { // it lies below the field, whose type does not describe it
			shown = g.plain(items)
		}
		if shown.Text == "" && len(shown.Items) == 0 {
			return nil
		}
		return shown
	}
	var changes []wordedChange
	for _, edit := range w.Edits {
		change.Op, change.Old, change.New = splice, run(edit, edit.Old.Any), run(edit, edit.New.Any)
		changes = append(changes, change)
	}
	return changes
}

// A wordedExplanation is an explanation in a reader's words.
type (
	wordedExplanation struct {
		Label  string         `json:"label"`
		Stored *sheet.Value   `json:"stored"`
		Steps  []wordedStep   `json:"steps"`
		Secret ledger.Secrecy `json:"secret,omitzero"`
	}
	wordedStep struct {
		Name    string       `json:"name"`
		Reads   []wordedRead `json:"reads"`
		Result  *sheet.Value `json:"result"`
		Partial bool         `json:"partial,omitzero"` // it also read something that is hidden from the reader
	}
	wordedRead struct {
		Label   string         `json:"label"`
		Value   *sheet.Value   `json:"value"`
		Element string         `json:"element"`
		Derived string         `json:"derived,omitempty"` // the field, if it has an explanation of its own
		Secret  ledger.Secrecy `json:"secret,omitzero"`
	}
)

func (c *call) showExplanation(none) (w wordedExplanation, err error) {
	e, err := c.Explain(c.ctx, c.element(), c.r.PathValue("field"))
	if err != nil {
		return w, err
	}
	view, err := c.View(c.ctx, c.element())
	if err != nil {
		return w, err
	}
	g := c.glossary(view)
	f := g.framework(g.own)
	w = wordedExplanation{Label: g.label(g.own, e.Field), Stored: g.value(g.own, e.Field, e.Stored), Secret: e.Secret}
	for _, s := range e.Steps {
		step := wordedStep{Name: s.Name, Partial: s.Partial, Result: g.value(g.own, e.Field, s.Result)}
		i := slices.IndexFunc(f.LedgerFunctions, func(l *rulebook.LedgerFunction) bool { return l.ID == s.Function })
		if i >= 0 {
			step.Name = g.words.LedgerFunction(f, f.LedgerFunctions[i])
		}
		for _, r := range s.Reads {
			owner := r.Element.ID
			read := wordedRead{Label: g.label(owner, r.Name), Value: g.value(owner, r.Name, r.Value), Element: owner}
			read.Secret = r.Secret
			if r.Derived {
				read.Derived = r.Name
			}
			step.Reads = append(step.Reads, read)
		}
		w.Steps = append(w.Steps, step)
	}
	return w, nil
}
