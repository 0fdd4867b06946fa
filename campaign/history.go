package campaign

import (
	"context"
	"slices"
	"time"

	"fabled.example/fabledc/ledger"
)

// An Entry is one thing that happened to a tree, with only what its reader may see.
type Entry struct {
	Seq    int64     `json:"seq" doc:"Its place among the tree's entries. The log counts otherwise."`
	Kind   Kind      `json:"kind" enum:"create,action,failed,undo,upgrade"`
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
	Op      ledger.Op     `json:"op" enum:"set,attach,detach"`
	Element string        `json:"element"`
	Name    string        `json:"name" doc:"The field, or the collection."`
	Old     *ledger.Value `json:"old,omitzero"`
	New     *ledger.Value `json:"new,omitzero"`
	Member  Named         `json:"member,omitzero"`
}

// History returns a page of what has happened to the whole tree of an element that the caller may read.
func (c *Caller) History(ctx context.Context, element string, w Window) (entries []Entry, more bool, err error) {
	t, err := readTree(ctx, c, element, func(t *tree, _ ledger.ID) (*tree, error) { return t, nil })
	if err != nil {
		return nil, false, err
	}
	// Later entries may have been written for other readers than those just checked.
	found, cut, err := records(ctx, pager{c}, w.Query(`SELECT seq, body FROM entries
		WHERE tree = $5 AND version > $1 AND version < $2 AND version <= $6 AND campaign = $4 AND kind NOT IN ('roll', 'access')
		ORDER BY version {order} LIMIT $3`, t.campaign, t.id, t.version))
	if err != nil {
		return nil, false, err
	}
	found, more = Trim(w, found)
	for _, r := range found {
		entries = append(entries, c.entry(t, r))
	}
	return entries, more || cut, nil
}

func (c *Caller) entry(t *tree, r *record) Entry {
	e := Entry{
		Seq: r.Version, Kind: r.Kind, Time: storedTime(r.Time), Bundle: r.Bundle, Subject: c.subject(r), Undoes: r.Undoes,
		MayUndo: r.Version == t.undo && t.mayAct(c.Member) && c.mayUndo(r) == nil,
	}
	for _, change := range r.Changes {
		w := Write{Op: change.Op, Element: ElementID(t.id, change.Element), Name: change.Name}
		if change.Member == nil {
			w.Old, w.New = &change.Old, &change.New
		} else {
			w.Member = Named{ElementID(t.id, change.Member.ID), nameIn(change.Member.Values)}
		}
		e.Writes = append(e.Writes, w)
	}
	told := group(r.Audience).has(c.Member)
	if told || c.isGM() {
		e.Rerolls = r.Rerolls
	}
	if !told {
		return e
	}
	for name, value := range r.Inputs.All() {
		if id, ok := value.(ledger.ID); ok {
			value = ElementID(t.id, id)
		}
		if c.isGM() || !slices.Contains(r.Hidden, name) {
			e.Inputs.Set(name, value)
		}
	}
	if e.Rolls = r.Rolls; r.hasLine() {
		e.Line = c.line(r)
	}
	return e
}
