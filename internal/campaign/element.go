package campaign

import (
	"context"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Element is a character, an item or another thing, with its current values.
type Element struct {
	ID          string                  `json:"id"`
	Framework   string                  `json:"framework"`
	Fields      ledger.Object           `json:"fields"`
	Children    ordered.Map[*Element]   `json:"children"`
	Collections ordered.Map[[]*Element] `json:"collections"`
	Refs        ordered.Map[[]string]   `json:"refs" doc:"For each list of other sheets, the ids of those that the caller knows."`
}

// A Sheet is an element, with what it shares with its whole tree.
type Sheet struct {
	Element
	Root    string `json:"root"`
	Version int64  `json:"version" doc:"Grows with every entry of the tree."`
	Bundle  string `json:"bundle"`
	Removed bool   `json:"removed,omitzero" doc:"Only in the answer of the action or the undo that removed it."`
	Rights
}

// Rights say who may use a tree, besides the GMs.
type Rights struct {
	Owners   []string `json:"owners"`
	Readers  Readers  `json:"readers"`
	MayAct   bool     `json:"mayAct" doc:"Whether the caller is an owner or a GM."`
	Onlooker bool     `json:"onlooker,omitzero" doc:"The caller gets only its name and its public fields."`
}

func newElement(root string, v *runtime.View) *Element {
	e := &Element{ID: ElementID(root, v.ID), Framework: v.Framework, Fields: v.Fields, Refs: v.Refs}
	e.Children, e.Collections = convertBelow(v, func(part *runtime.View) *Element { return newElement(root, part) })
	return e
}

func nameIn(fields ledger.Object) string {
	name, _ := fields.Get("name")
	return rulebook.Show(name)
}

// Element returns an element that the caller may read, or a root that they know.
func (c *Caller) Element(ctx context.Context, element string) (*Sheet, error) {
	return readTree(ctx, c, element, toKnow, func(t *tree, id ledger.ID) (*Sheet, error) { return c.sheet(ctx, t, id) })
}

func (c *Caller) sheet(ctx context.Context, t *tree, id ledger.ID) (*Sheet, error) {
	v, err := c.viewerOf(ctx, t, nil)
	if err != nil {
		return nil, err
	}
	return v.sheet(t, id), nil
}

// A Listed is one root element in a list.
type Listed struct {
	ID  string `json:"id"`
	Seq int64  `json:"seq" doc:"That of its creation, by which the list is paged."`
	Summary
	Rights
	Calls Calls `json:"-"`
}

// Elements lists the root elements that the caller knows, in the order of their creation:
// those in play or, for a GM, the removed ones.
func (c *Caller) Elements(ctx context.Context, removed bool, w Window) (list []Listed, more bool, err error) {
	if removed && !c.isGM() {
		return nil, false, forbidden("Only a GM may list the removed sheets.")
	} else if err := c.mustBeMember(); err != nil {
		return nil, false, err
	}
	v := c.viewer()
	rows, err := store.ListTrees(ctx, pager{c}, c.Campaign.ID, v.stored(), removed, w.Stored())
	if err != nil {
		return nil, false, err
	}
	rows, more = Trim(w, rows)
	list, err = v.listed(rows)
	return list, more, err
}

// Listed returns the rows that Elements has for some root elements, by id.
func (c *Caller) Listed(ctx context.Context, roots []string) (map[string]Listed, error) {
	if err := c.mustBeMember(); err != nil {
		return nil, err
	}
	rows, err := store.Trees(ctx, c.service.store, c.Campaign.ID, roots)
	if err != nil {
		return nil, err
	}
	list, err := c.viewer().listed(slices.DeleteFunc(rows, func(row store.Tree) bool { return row.Removed }))
	byID := map[string]Listed{}
	for _, listed := range list {
		byID[listed.ID] = listed
	}
	return byID, err
}
