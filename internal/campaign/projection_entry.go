package campaign

import (
	"cmp"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

func (v viewer) isTold(r *record) bool { return group(r.Audience).has(v.Member) }

func (v viewer) knowsAction(r *record) bool { return v.isGM() || !r.GMOnly }

func (v viewer) subject(r *record) Subject {
	s := Subject{Actor: r.Actor, Root: r.root(), Framework: r.Framework}
	if s.Root != "" {
		s.Element = Named{ElementID(s.Root, r.Element), r.Name}
	}
	if v.knowsAction(r) {
		s.Action = Named{r.Action, v.words.actionName(r)}
	}
	return s
}

// line is nil unless the record has one that the viewer was told, and they know its tree now.
func (v viewer) line(r *record, now access) *Line {
	if !r.hasLine() || !v.isTold(r) || r.root() != "" && !now.knownTo(v.Member) {
		return nil
	}
	l := &Line{
		Seq: r.Seq, Label: "Game", Whisper: r.Whisper, Kind: r.Kind, Time: storedTime(r.Time),
		Subject: v.subject(r), Sentences: r.Line, Rolls: r.Rolls, Rerolls: r.Rerolls,
	}
	if r.Kind == KindRoll || r.Kind == KindTray {
		l.Label = "Roll"
	}
	if r.Edit != nil {
		l.Edit = &Edit{Field: r.Edit.Field, Label: v.words.editedLabel(r), Old: r.Edit.Old, New: r.Edit.New}
	}
	if r.TookBack != nil {
		l.Undoes = &Undone{Seq: r.TookBack.Seq}
		l.Undoes.Text, l.Undoes.Parts = v.words.line(r, r.TookBack.Line)
	}
	if len(r.Line) > 0 {
		l.Text, l.Parts = v.words.line(r, r.Line)
	} else {
		l.Text = diag.Printable(l.sumUp())
	}
	return l
}

// event holds only its Seq if the entry means nothing to the viewer.
func (v viewer) event(r *record, now access) Event {
	e := Event{Seq: r.Seq, Topic: r.Topic, Line: v.line(r, now)}
	switch {
	case !now.mayRead(v.Member):
		if slices.Contains(r.Lost, v.ID) {
			e.Gone = r.root()
		}
	case r.Kind != KindRoll && r.Kind != KindFailed:
		e.Changed, e.Version, e.Revealed = r.root(), r.Version, slices.Contains(r.Gained, v.ID)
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
		mayRead := access{owners: grant.Owners, readers: grant.Readers}.mayRead(v.Member)
		if mayRead && !reading {
			spans = append(spans, span{grant.Version - 1, end})
		} else if reading && !mayRead {
			spans[len(spans)-1].before = min(grant.Version, end)
		}
		reading = mayRead
	}
	return spans
}

// entry shows a record within the viewer's spans. elements are the tree's present ones.
func (v viewer) entry(t *tree, r *record, hidden mask, elements map[ledger.ID]*runtime.View) Entry {
	e := Entry{
		Seq: r.Version, Kind: r.Kind, Time: storedTime(r.Time), Bundle: r.Bundle, Subject: v.subject(r), Undoes: r.Undoes,
		MayUndo: r.Version == t.undo && t.mayAct(v.Member) && mayUndo(v.Member, r) == nil,
		Line:    v.line(r, t.access),
	}
	known := r.elements(elements)
	mention := func(id ledger.ID) Mention {
		return Mention{Named{ElementID(t.id, id), known[id].Name}, known[id].Framework}
	}
	for _, change := range r.Changes {
		owner := mention(change.Element)
		w := Write{Op: change.Op, Element: owner.ID, ElementName: owner.Name, Framework: owner.Framework, Name: change.Name}
		change = change.Shortened()
		switch {
		case change.Member != nil:
			w.Member = mention(change.Member.ID)
		case hidden.hides(owner.Framework, change.Name):
			continue
		case change.Edits != nil:
			w.Edits = change.Edits
		default:
			w.Old, w.New = &change.Old, &change.New
		}
		e.Writes = append(e.Writes, w)
	}
	if v.isTold(r) || v.isGM() {
		e.Rerolls = r.Rerolls
	}
	if v.isTold(r) {
		e.Inputs, e.Rolls = v.inputs(r), r.Rolls
	}
	return e
}

func (v viewer) inputs(r *record) (inputs ledger.Object) {
	for name, value := range r.Inputs.All() {
		if id, ok := value.(ledger.ID); ok {
			value = ElementID(r.root(), id)
		}
		if v.isGM() || v.knowsAction(r) && !slices.Contains(r.Hidden, name) {
			inputs.Set(name, value)
		}
	}
	return inputs
}

// elements describes the elements that a record's changes name. What the record does not say comes from the present ones.
func (r *record) elements(present map[ledger.ID]*runtime.View) map[ledger.ID]touched {
	known := map[ledger.ID]touched{r.Element: {r.Element, r.Framework, r.Name}}
	for _, e := range r.Touched {
		known[e.ID] = e
	}
	fillIn := func(id ledger.ID, framework string, fields ledger.Object) {
		known[id] = touched{id, cmp.Or(known[id].Framework, framework), cmp.Or(known[id].Name, nameIn(fields))}
	}
	for _, change := range r.Changes {
		if m := change.Member; m != nil {
			fillIn(m.ID, m.Framework, m.Values)
		}
	}
	for _, id := range changedIDs(r.Changes) {
		if e := present[id]; e != nil {
			fillIn(id, e.Framework, e.Fields)
		}
	}
	return known
}
