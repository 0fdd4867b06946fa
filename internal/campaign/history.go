package campaign

import (
	"context"
	"maps"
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
	Created  bool `json:"created,omitzero" doc:"The action made this sheet."`
	Removed  bool `json:"removed,omitzero" doc:"The action removed this sheet."`
	Returned bool `json:"returned,omitzero" doc:"The undo brought this sheet back."`

	Writes  []Write `json:"writes"`
	Undoes  int64   `json:"undoes,omitzero" doc:"The seq of the action that an undo reverts."`
	MayUndo bool    `json:"mayUndo" doc:"Whether an undo by the caller would revert this entry now, unless a secret write stands in the way."`

	Inputs  ledger.Object `json:"inputs,omitempty" doc:"Like rolls and line, only for the entry's audience."`
	Rolls   []ledger.Roll `json:"rolls,omitempty"`
	Line    *Line         `json:"line,omitzero"`
	Rerolls int           `json:"rerolls,omitzero" doc:"For the audience, and always for GMs."`
}

// A Write is one change to an element.
type Write struct {
	Op          ledger.Op      `json:"op" enum:"set,attach,detach,refs"`
	Element     string         `json:"element"`
	ElementName string         `json:"elementName,omitempty"`
	Framework   string         `json:"framework,omitempty" doc:"The element's."`
	Name        string         `json:"name" doc:"The field, the collection or the refs."`
	Old         *ledger.Value  `json:"old,omitzero"`
	New         *ledger.Value  `json:"new,omitzero"`
	Edits       []ledger.Edit  `json:"edits,omitempty" doc:"In place of old and new, for a small change to a long value."`
	Member      Mention        `json:"member,omitzero"`
	Secret      ledger.Secrecy `json:"secret,omitzero"`
}

// A Mention is an element as an entry knew it.
type Mention struct {
	Named
	Framework string `json:"framework"`
}

// History returns a page of what happened to the whole tree of an element while the caller could read it.
func (c *Caller) History(ctx context.Context, element string, w Window) (entries []Entry, more bool, err error) {
	h := history{caller: c}
	h.tree, err = readTree(ctx, c, element, toRead, func(t *tree, _ ledger.ID) (*tree, error) {
		h.present = indexElements(t.live.ViewFor(t.clearance(c.Member)))
		return t, nil
	})
	if err != nil {
		return nil, false, err
	}
	var grants []*record
	if !c.isGM() {
		if grants, err = h.tree.grants(ctx, pager{c}); err != nil {
			return nil, false, err
		}
	}
	h.spans = c.viewer().spans(h.tree, grants)
	if h.undoable, err = c.undoable(ctx, h.tree); err != nil {
		return nil, false, err
	}
	return listing[Entry]{
		read:  func(w store.Window) (store.Page, error) { return h.read(ctx, w) },
		place: func(r *record) int64 { return r.Version },
		show:  func(_ store.Page, records []*record) ([]Entry, error) { return h.show(ctx, records) },
	}.page(c.service, w)
}

// A history is one tree's, for one caller.
type history struct {
	caller   *Caller
	tree     *tree
	present  map[ledger.ID]*runtime.View
	spans    []span
	undoable int64 // a version, or 0
}

func (h history) read(ctx context.Context, w store.Window) (store.Page, error) {
	var windows []store.Window
	for _, span := range h.spans {
		within := w
		within.After, within.Before = max(w.After, span.after), min(w.Before, span.before)
		if within.After < within.Before {
			windows = append(windows, within)
		}
	}
	if w.Newest {
		slices.Reverse(windows)
	}
	return store.History(ctx, pager{h.caller}, h.tree.campaign, h.tree.id, windows)
}

func (h history) show(ctx context.Context, records []*record) (entries []Entry, err error) {
	c, t, v := h.caller, h.tree, h.caller.viewer()
	firsts, err := firstRows(ctx, pager{c}, t.campaign, records)
	if err != nil {
		return nil, err
	}
	v.now, err = presentAccess(ctx, pager{c}, t.campaign, slices.AppendSeq(slices.Clone(records), maps.Values(firsts)))
	if err != nil {
		return nil, err
	}
	v.now[t.id] = t.access // by which the caller was let in
	for _, r := range records {
		hidden, err := h.mask(ctx, r)
		if err != nil {
			return nil, err
		}
		if e, shown := v.entry(r, firsts[r.firstSeq()], hidden, h.present); shown {
			e.MayUndo = r.Version == h.undoable
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// mask keeps back what a record's own rulebook concealed, and the past of what is concealed today.
func (h history) mask(ctx context.Context, r *record) (mask, error) {
	s, v := h.caller.service, h.caller.viewer()
	if r.Bundle == h.tree.bundle || v.isGM() {
		return v.mask(h.tree.model), nil
	}
	book, err := s.book(ctx, s.store, r.Bundle)
	if err != nil {
		return nil, err
	}
	return v.mask(h.tree.model, book.Model()), nil
}

// grants reads the entries that said who may use the tree: its creation, and each change of access.
func (t *tree) grants(ctx context.Context, from store.Querier) ([]*record, error) {
	creation, err := t.recordAt(ctx, from, 1)
	if err != nil {
		return nil, err
	}
	grants := []*record{creation}
	err = store.EachAccessEntry(ctx, from, t.campaign, t.id, func(entry store.Entry) error {
		r, err := decodeRecord(entry)
		grants = append(grants, r)
		return err
	})
	return grants, err
}
