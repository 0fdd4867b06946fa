package campaign

import (
	"cmp"
	"slices"

	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// shows reports whether a record has anything for one who reads its sheet, going by secrets alone for its changes.
func (v viewer) shows(r *record) bool {
	clearance := v.clearanceFor(r)
	return slices.ContainsFunc(r.Changes, func(c ledger.Change) bool { return c.Secret <= clearance }) || v.showsBesideWrites(r)
}

func (v viewer) showsBesideWrites(r *record) bool {
	if r.Kind != KindAction && r.Kind != KindUndo && r.Kind != KindFailed || r.Created || r.Removed || r.Returned {
		return true
	}
	return r.Part == 0 && (v.knowsAction(r) || v.line(r) != nil)
}

// event holds only its Seq if the record means nothing to the viewer.
func (v viewer) event(r *record) Event {
	e, now := Event{Seq: r.Seq, Topic: r.Topic, Line: v.line(r)}, v.now[r.root()]
	changed := false
	switch {
	case r.root() == "" || r.Kind == KindRoll || r.Kind == KindFailed:
	case !now.knows(v.Member):
		if slices.Contains(r.Lost, v.ID) {
			e.Gone = r.root()
		}
	case slices.Contains(r.Gained, v.ID):
		changed, e.Revealed = true, true
	case now.mayRead(v.Member):
		changed = r.Alters <= now.clearance(v.Member) || v.shows(r)
	default:
		changed = r.Public
	}
	if changed {
		e.Changed, e.Version = r.root(), r.Version
	}
	return e
}

// A span is the versions of a tree between two others.
type span struct{ after, before int64 }

// spans gives the versions that were written while the viewer could read a tree.
// grants are the tree's creation and its changes of access, in order; a GM's spans need none.
func (v viewer) spans(t *tree, grants []*record) []span {
	end := t.version + 1
	if v.isGM() {
		return []span{{0, end}}
	}
	var spans []span
	reading := false
	for _, grant := range grants {
		mayRead := access{Owners: grant.Owners, Readers: grant.Readers}.mayRead(v.Member)
		if mayRead && !reading {
			spans = append(spans, span{grant.Version - 1, end})
		} else if reading && !mayRead {
			spans[len(spans)-1].before = min(grant.Version, end)
		}
		reading = mayRead
	}
	return spans
}

// entry shows a record within the viewer's spans, unless it has nothing for them. first is the
// acting sheet's row of its entry, and present the elements that the viewer has of its tree today.
func (v viewer) entry(r, first *record, hidden mask, present map[ledger.ID]*runtime.View) (e Entry, shown bool) {
	writes := v.writes(r, hidden, present)
	if v.isVeiled(r) || writes == nil && !v.showsBesideWrites(r) {
		return e, false
	}
	e = Entry{
		Seq: r.Version, Kind: r.Kind, Time: storedTime(r.Time), Bundle: r.Bundle, Undoes: r.Undoes,
		Created: r.Created, Removed: r.Removed, Returned: r.Returned, Writes: writes,
	}
	if !v.isVeiled(first) {
		e.Subject, e.Line = v.subject(first), v.line(first)
		e.Inputs, e.Rolls, e.Rerolls = v.inputs(first), v.rolls(first, first.Rolls), v.rerolls(first)
	}
	return e, true
}

func (v viewer) writes(r *record, hidden mask, present map[ledger.ID]*runtime.View) (writes []Write) {
	changes := ledger.ChangesFor(r.Changes, v.clearanceFor(r))
	known := v.elementsOf(r, changes, present)
	mention := func(id ledger.ID) Mention {
		return Mention{Named{ElementID(r.root(), id), known[id].Name}, known[id].Framework}
	}
	for _, change := range changes {
		owner := mention(change.Element)
		w := Write{
			Op: change.Op, Element: owner.ID, ElementName: owner.Name, Framework: owner.Framework,
			Name: change.Name, Secret: change.Secret,
		}
		switch {
		case change.Member != nil:
			w.Member = mention(change.Member.ID)
		case change.Op == ledger.Refs:
			w.Old, w.New = v.knownAmong(change.Old), v.knownAmong(change.New)
			if ledger.Equal(w.Old.Any, w.New.Any) {
				continue
			}
		case hidden.hides(owner.Framework, change.Name):
			continue
		case change.Edits != nil:
			w.Edits = change.Edits
		default:
			w.Old, w.New = &change.Old, &change.New
		}
		writes = append(writes, w)
	}
	return writes
}

// knownAmong cuts a stored list of sheets' ids down to those that the viewer knows.
func (v viewer) knownAmong(ids ledger.Value) *ledger.Value {
	known := []any{}
	for _, id := range idsIn(ids) {
		if v.knows(id) {
			known = append(known, id)
		}
	}
	return &ledger.Value{Any: known}
}

func (v viewer) inputs(r *record) (inputs ledger.Object) {
	if !v.isTold(r) || !v.knowsAction(r) {
		return nil
	}
	for name, value := range r.For(v.clearanceFor(r)).Inputs.All() {
		_, hasAddresses := r.Targets.Get(name)
		value = convertChoices(value, func(choice any) any {
			if member, isMember := choice.(ledger.ID); isMember {
				return ElementID(r.root(), member)
			}
			if address, isText := choice.(string); isText && hasAddresses {
				return v.knownAt(r, address)
			}
			return choice
		})
		if value == nil {
			continue
		}
		if v.isGM() || !slices.Contains(r.Hidden, name) {
			inputs.Set(name, value)
		}
	}
	return inputs
}

// knownAt gives the id of the element at an address, or nil where the record's line would not name it.
func (v viewer) knownAt(r *record, address string) any {
	sheet, id := ledger.SplitAddress(address)
	if !v.knows(sheet) || !v.mayName(r, ledger.Mention{Sheet: sheet, Element: id}) {
		return nil
	}
	return ElementID(sheet, id)
}

// elementsOf describes the elements that some of a record's changes name.
// What the record does not say to the viewer comes from the changes, or from the present elements.
func (v viewer) elementsOf(r *record, changes []ledger.Change, present map[ledger.ID]*runtime.View) map[ledger.ID]touched {
	known, clearance := map[ledger.ID]touched{}, v.clearanceFor(r)
	if r.Part == 0 && r.Secret <= clearance {
		known[r.Element] = touched{Framework: r.Framework, Name: r.Name}
	}
	for _, e := range r.Touched {
		if e.Secret <= clearance {
			known[e.ID] = e
		}
	}
	fillIn := func(id ledger.ID, framework string, fields ledger.Object) {
		known[id] = touched{Framework: cmp.Or(known[id].Framework, framework), Name: cmp.Or(known[id].Name, nameIn(fields))}
	}
	for _, change := range changes {
		if m := change.Member; m != nil {
			fillIn(m.ID, m.Framework, m.Values)
		}
	}
	for _, id := range changedIDs(changes) {
		if e := present[id]; e != nil {
			fillIn(id, e.Framework, e.Fields)
		}
	}
	return known
}
