package campaign

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A viewer is the projection: each method takes a stored thing, and gives what one reader may see of it.
// Every answer, page, event and embed about a tree is made from these methods' results, and from nothing else.
// Those for entries are in projection_entry.go, and the one for errors is in problem.go.
type viewer struct {
	*Member
	words words
}

func (c *Caller) viewer() viewer { return viewer{c.Member, c.words} }

// stranger is whoever holds a share link.
func stranger() viewer { return viewer{Member: new(Member)} }

func (v viewer) isGM() bool { return v.Role == GM }

// stored describes the viewer to the store, which can then pass over most of what they may not see.
func (v viewer) stored() store.Reader { return store.Reader{ID: v.ID, GM: v.isGM()} }

// A mask lists, by Framework, the fields that are kept from a viewer.
type mask map[string][]string

// mask keeps back what any of the rulebooks conceals.
func (v viewer) mask(models ...*rulebook.Rulebook) mask {
	var m mask
	for _, model := range models {
		if v.isGM() || len(model.Concealed()) == 0 {
			continue
		}
		if m == nil {
			m = mask{}
		}
		for framework, fields := range model.Concealed() {
			m[framework] = append(m[framework], fields...)
		}
	}
	return m
}

// hides takes "" for a Framework that is not known, and that may therefore be any.
func (m mask) hides(framework, field string) bool {
	if framework == "" {
		return slices.ContainsFunc(slices.Collect(maps.Keys(m)), func(id string) bool { return m.hides(id, field) })
	}
	return slices.Contains(m[framework], field)
}

// apply returns e itself if nothing in or below it is hidden, so that what draws it can tell that it is unchanged.
func (m mask) apply(e *runtime.View) *runtime.View {
	if m == nil {
		return e
	}
	shown := &runtime.View{ID: e.ID, Framework: e.Framework, Fields: e.Fields}
	whole := m[e.Framework] == nil
	if !whole {
		shown.Fields = slices.DeleteFunc(slices.Clone(e.Fields), func(f ledger.Member) bool { return m.hides(e.Framework, f.Key) })
	}
	shown.Children, shown.Collections = convertBelow(e, func(part *runtime.View) *runtime.View {
		masked := m.apply(part)
		whole = whole && masked == part
		return masked
	})
	if whole {
		return e
	}
	return shown
}

// convertBelow converts an element's children and members.
func convertBelow[T any](e *runtime.View, convert func(*runtime.View) T) (children ordered.Map[T], collections ordered.Map[[]T]) {
	for slot, child := range e.Children.All() {
		children.Set(slot, convert(child))
	}
	for name, views := range e.Collections.All() {
		members := make([]T, len(views))
		for i, member := range views {
			members[i] = convert(member)
		}
		collections.Set(name, members)
	}
	return children, collections
}

// element gives an element's values, or its root's if it is no longer in the tree.
func (v viewer) element(t *tree, id ledger.ID) *runtime.View {
	return v.mask(t.model).apply(t.find(id))
}

func (v viewer) rights(a access) Rights {
	r := Rights{Owners: a.owners, MayAct: a.mayAct(v.Member)}
	r.Readers.All = slices.Contains(a.readers, everyMember)
	if !r.Readers.All {
		r.Readers.Members = a.readers
	}
	return r
}

func (v viewer) view(t *tree, id ledger.ID) *View {
	return &View{Root: t.id, Element: id, Rights: v.rights(t.access), Rulebook: t.model, Tree: v.element(t, ledger.Root)}
}

func (v viewer) sheet(t *tree, id ledger.ID) *Sheet {
	return &Sheet{
		Element: *newElement(t.id, v.element(t, id)),
		Root:    t.id, Version: t.version, Bundle: t.bundle, Rights: v.rights(t.access),
	}
}

// listed leaves out the rows that the viewer does not know of. A summary holds no field that could be concealed.
func (v viewer) listed(rows []store.Tree) ([]Listed, error) {
	var list []Listed
	for _, row := range rows {
		a := newAccess(row.Access)
		if !a.knownTo(v.Member) {
			continue
		}
		listed := Listed{ID: row.ID, Seq: row.Made, Rights: v.rights(a)}
		if err := json.Unmarshal([]byte(row.Summary), &listed.Summary); err != nil {
			return nil, err
		}
		list = append(list, listed)
	}
	return list, nil
}

// mayUse reports whether an action exists for the viewer, given that they may act on its element.
func (v viewer) mayUse(a *rulebook.Action) bool { return v.isGM() || !a.GMOnly() }

// hasField reports whether a field exists for the viewer.
func (v viewer) hasField(t *tree, id ledger.ID, field string) bool {
	f := t.live.Framework(id)
	return f.Field(field) != nil && !v.mask(t.model).hides(f.ID, field)
}

func (v viewer) explanation(t *tree, found *runtime.Explanation) *Explanation {
	hidden, elements := v.mask(t.model), indexElements(t.live.View())
	e := &Explanation{Element: ElementID(t.id, found.Element), Field: found.Field, Stored: found.Stored, Value: found.Value}
	for _, s := range found.Steps {
		step := Step{Function: s.Function, Name: s.Name, Result: s.Result}
		for _, r := range s.Reads {
			owner := elements[r.Element]
			if hidden.hides(owner.Framework, r.Name) {
				step.Partial = true
				continue
			}
			named := Named{ElementID(t.id, r.Element), nameIn(owner.Fields)}
			step.Reads = append(step.Reads, Read{named, r.Path, r.Name, r.Kind, r.Value, r.Derived})
		}
		e.Steps = append(e.Steps, step)
	}
	return e
}

// indexElements finds each element in and below a root by its ID.
func indexElements(root *runtime.View) map[ledger.ID]*runtime.View {
	elements := map[ledger.ID]*runtime.View{}
	root.Walk(func(_ string, e *runtime.View) { elements[e.ID] = e })
	return elements
}
