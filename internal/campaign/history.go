package campaign

import (
	"context"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Entry is one thing that happened to a tree, with only what its reader may see.
type Entry struct {
	Seq    int64     `json:"seq" doc:"Its place among the tree's entries. The log counts otherwise."`
	Kind   Kind      `json:"kind" enum:"create,action,failed,undo,upgrade,remove,restore"`
	Time   time.Time `json:"time"`
	Bundle string    `json:"bundle"`
	Subject
	Writes  []Write `json:"writes"`
	Undoes  int64   `json:"undoes,omitzero" doc:"The seq of the action that an undo reverts."`
	MayUndo bool    `json:"mayUndo" doc:"Whether an undo by the caller would revert this entry now."`

	Inputs  ledger.Object `json:"inputs,omitempty" doc:"Like rolls and line, only for the entry's audience."`
	Rolls   []ledger.Roll `json:"rolls,omitempty"`
	Line    *Line         `json:"line,omitzero"`
	Rerolls int           `json:"rerolls,omitzero" doc:"For the audience, and always for GMs."`
}

// A Write is one change to an element.
type Write struct {
	Op          ledger.Op     `json:"op" enum:"set,attach,detach"`
	Element     string        `json:"element"`
	ElementName string        `json:"elementName,omitempty"`
	Framework   string        `json:"framework,omitempty" doc:"The element's."`
	Name        string        `json:"name" doc:"The field, or the collection."`
	Old         *ledger.Value `json:"old,omitzero"`
	New         *ledger.Value `json:"new,omitzero"`
	Edits       []ledger.Edit `json:"edits,omitempty" doc:"In place of old and new, for a small change to a long value."`
	Member      Mention       `json:"member,omitzero"`
}

// A Mention is an element as an entry knew it.
type Mention struct {
	Named
	Framework string `json:"framework"`
}

// History returns a page of what happened to the whole tree of an element while the caller could read it.
func (c *Caller) History(ctx context.Context, element string, w Window) (entries []Entry, more bool, err error) {
	var root *runtime.View
	t, err := readTree(ctx, c, element, func(t *tree, _ ledger.ID) (*tree, error) {
		root = t.live.View()
		return t, nil
	})
	if err != nil {
		return nil, false, err
	}
	found, more, err := c.readableRecords(ctx, t, w)
	if err != nil {
		return nil, false, err
	}
	v, elements := c.viewer(), indexElements(root)
	for _, r := range found {
		// What the entry's own rulebook concealed stays so, and so does the past of what is concealed today.
		hidden := v.mask(t.model)
		if r.Bundle != t.bundle && !v.isGM() {
			book, err := c.service.book(ctx, c.service.store, r.Bundle)
			if err != nil {
				return nil, false, err
			}
			hidden = v.mask(t.model, book.Model())
		}
		entries = append(entries, v.entry(t, r, hidden, elements))
	}
	return entries, more, nil
}

func (c *Caller) readableRecords(ctx context.Context, t *tree, w Window) (found []*record, more bool, err error) {
	var grants []*record
	if !c.isGM() {
		if grants, err = t.grants(ctx, pager{c}); err != nil {
			return nil, false, err
		}
	}
	var windows []store.Window
	for _, span := range c.viewer().spans(t, grants) {
		within := w.Stored()
		within.After, within.Before = max(within.After, span.after), min(within.Before, span.before)
		if within.After < within.Before {
			windows = append(windows, within)
		}
	}
	if w.Newest {
		slices.Reverse(windows)
	}
	page, err := store.History(ctx, pager{c}, t.campaign, t.id, windows)
	page.Entries, more = Trim(w, page.Entries)
	found, err = decodePage(page, err)
	return found, more || page.Cut, err
}

// grants reads the entries that said who may use the tree: its creation, and each change of access.
func (t *tree) grants(ctx context.Context, from store.Querier) ([]*record, error) {
	creation, err := t.recordAt(ctx, from, 1)
	if err != nil {
		return nil, err
	}
	grants := []*record{creation}
	for {
		page, err := store.AccessEntries(ctx, from, t.campaign, t.id, grants[len(grants)-1].Version)
		found, err := decodePage(page, err)
		grants = append(grants, found...)
		if err != nil || !page.Cut {
			return grants, err
		}
	}
}
