package campaign

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A viewer is the projection: each method takes a stored thing, and gives what one reader may see of it.
// Every answer, page, event and embed about a tree is made from these methods' results, and from nothing else.
// Those for records are in projection_entry.go and projection_line.go, and the one for errors is in problem.go.
type viewer struct {
	*Member
	words words
	// now has the present access of the sheets that the thing names. A sheet that it lacks is unknown to all.
	now accesses
}

func (c *Caller) viewer() viewer { return viewer{Member: c.Member, words: c.words} }

// stranger is whoever holds a share link. They read no secret, and know no other sheet.
func stranger() viewer { return viewer{Member: new(Member)} }

func (v viewer) isGM() bool { return v.Role == GM }

func (v viewer) knows(sheet string) bool {
	a, ok := v.now[sheet]
	return ok && a.knows(v.Member)
}

// stored describes the viewer to the store, which can then pass over most of what they may not see.
func (v viewer) stored() store.Reader { return store.Reader{ID: v.ID, GM: v.isGM()} }

// admit fails unless the viewer has a right over an element. One that is secret from them does not exist.
func (v viewer) admit(t *tree, id ledger.ID, need right) error {
	if id != ledger.Root {
		hidden := !t.Removed && !t.mayRead(v.Member) || t.live.Secrecy(id) > t.clearance(v.Member)
		if hidden || t.live.Framework(id) == nil {
			return NotFound("element")
		}
	}
	return t.check(v.Member, need)
}

// viewerOf gives the viewer for a tree's elements. It takes the access of the sheets in a transaction from there.
func (c *Caller) viewerOf(ctx context.Context, t *tree, tx *transaction) (viewer, error) {
	v := c.viewer()
	if !hasRefs(t.model) {
		return v, nil
	}
	v.now = accesses{t.id: t.access}
	if tx != nil {
		for id, l := range tx.sheets {
			if l != nil {
				v.now[id] = l.access
			}
		}
	}
	var listed []string
	eachRefs(t.live.ViewFor(t.clearance(v.Member)), func(ids []string) { listed = append(listed, ids...) })
	return v, v.now.lookUp(ctx, c.service.store, t.campaign, listed)
}

func hasRefs(model *rulebook.Rulebook) bool {
	return slices.ContainsFunc(model.Frameworks, func(f *rulebook.Framework) bool { return len(f.Refs) > 0 })
}

// root gives what the viewer has of a tree.
func (v viewer) root(t *tree) *runtime.View {
	view := t.live.ViewFor(t.clearance(v.Member))
	if v.isOnlooker(t.access) {
		public, _ := t.live.Framework(ledger.Root).Glimpse(view.Fields)
		return &runtime.View{ID: view.ID, Framework: view.Framework, Fields: public}
	}
	hidden := v.mask(t.model)
	if len(hidden) == 0 && !hasRefs(t.model) {
		return view
	}
	return v.cut(view, hidden)
}

func (v viewer) isOnlooker(a access) bool { return v.ID != "" && a.standing(v.Member) == onlooker }

// cut leaves out the masked fields and the unknown sheets. It returns e itself if there are none
// in or below it, so that what draws it can tell that it is unchanged.
func (v viewer) cut(e *runtime.View, hidden mask) *runtime.View {
	shown := &runtime.View{ID: e.ID, Framework: e.Framework, Fields: hidden.fields(e)}
	whole := len(shown.Fields) == len(e.Fields)
	for name, ids := range e.Refs.All() {
		known := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !v.knows(id) })
		shown.Refs.Set(name, known)
		whole = whole && len(known) == len(ids)
	}
	shown.Children, shown.Collections = convertBelow(e, func(part *runtime.View) *runtime.View {
		cut := v.cut(part, hidden)
		whole = whole && cut == part
		return cut
	})
	if whole {
		return e
	}
	return shown
}

// element gives an element's values, or nil if it is not in the tree or not the viewer's to see.
func (v viewer) element(t *tree, id ledger.ID) *runtime.View {
	if id == ledger.Root {
		return v.root(t)
	}
	return v.root(t).Find(id)
}

func (v viewer) rights(a access) Rights {
	if v.isOnlooker(a) {
		return Rights{Onlooker: true}
	}
	r := Rights{Owners: a.Owners, MayAct: a.mayAct(v.Member)}
	r.Readers.All = slices.Contains(a.Readers, everyMember)
	if !r.Readers.All {
		r.Readers.Members = a.Readers
	}
	return r
}

func (v viewer) view(t *tree) *View {
	return &View{t.id, v.rights(t.access), t.clearance(v.Member), t.model, v.root(t)}
}

// sheet gives the root in place of an element that the viewer no longer has.
func (v viewer) sheet(t *tree, id ledger.ID) *Sheet {
	e := v.element(t, id)
	if e == nil {
		e = v.root(t)
	}
	return &Sheet{
		Element: *newElement(t.id, e),
		Root:    t.id, Version: t.version, Bundle: t.bundle, Removed: t.Removed, Rights: v.rights(t.access),
	}
}

// listed leaves out the rows that the viewer does not know of. GMs know the removed ones.
func (v viewer) listed(rows []store.Tree) ([]Listed, error) {
	var list []Listed
	for _, row := range rows {
		a := newAccess(row.Access)
		if !v.isGM() && !a.knows(v.Member) {
			continue
		}
		var s storedSummary
		if err := json.Unmarshal([]byte(row.Summary), &s); err != nil {
			return nil, err
		}
		switch {
		case v.isGM():
			s.Combat = cmp.Or(s.ForGMs, s.Combat)
		case v.isOnlooker(a):
			s.Combat, s.Calls = s.ForOnlookers, Calls{}
		case a.clearance(v.Member) == ledger.Owner:
			s.Combat = cmp.Or(s.ForOwners, s.Combat)
		}
		list = append(list, Listed{ID: row.ID, Seq: row.Made, Summary: s.Summary, Rights: v.rights(a), Calls: s.Calls})
	}
	return list, nil
}

// hasField reports whether a field of one of the viewer's elements exists for them.
func (v viewer) hasField(t *tree, id ledger.ID, field string) bool {
	f := t.live.Framework(id)
	return f.Field(field) != nil && f.Secrecy(field) <= t.clearance(v.Member) && !v.mask(t.model).hides(f.ID, field)
}

// explanation takes that of a field which the viewer has.
func (v viewer) explanation(t *tree, whole *runtime.Explanation) *Explanation {
	clearance, hidden := t.clearance(v.Member), v.mask(t.model)
	found, elements := whole.For(clearance), indexElements(t.live.ViewFor(clearance))
	e := &Explanation{
		Element: ElementID(t.id, found.Element), Field: found.Field,
		Stored: found.Stored, Value: found.Value, Secret: found.Secret,
	}
	for _, s := range found.Steps {
		step := Step{Function: s.Function, Name: s.Name, Result: s.Result, Partial: s.Concealed}
		for _, r := range s.Reads {
			owner := elements[r.Element]
			if hidden.hides(owner.Framework, r.Name) {
				step.Partial = true
				continue
			}
			named := Named{ElementID(t.id, r.Element), nameIn(owner.Fields)}
			step.Reads = append(step.Reads, Read{named, r.Path, r.Name, r.Kind, r.Value, r.Derived, r.Secret})
		}
		e.Steps = append(e.Steps, step)
	}
	return e
}
