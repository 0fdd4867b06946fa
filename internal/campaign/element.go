package campaign

import (
	"context"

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
}

// A Sheet is an element, with what it shares with its whole tree.
type Sheet struct {
	Element
	Root    string `json:"root"`
	Version int64  `json:"version" doc:"Grows with every entry of the tree."`
	Bundle  string `json:"bundle"`
	Rights
}

// Rights say who may use a tree, besides the GMs.
type Rights struct {
	Owners  []string `json:"owners"`
	Readers Readers  `json:"readers"`
	MayAct  bool     `json:"mayAct" doc:"Whether the caller is an owner or a GM."`
}

func newElement(root string, v *runtime.View) *Element {
	e := &Element{ID: ElementID(root, v.ID), Framework: v.Framework, Fields: v.Fields}
	e.Children, e.Collections = convertBelow(v, func(part *runtime.View) *Element { return newElement(root, part) })
	return e
}

func nameIn(fields ledger.Object) string {
	name, _ := fields.Get("name")
	return rulebook.Show(name)
}

// Element returns an element that the caller may read.
func (c *Caller) Element(ctx context.Context, element string) (*Sheet, error) {
	return readTree(ctx, c, element, func(t *tree, id ledger.ID) (*Sheet, error) { return c.viewer().sheet(t, id), nil })
}

// A Summary is enough about a root element to list it.
type Summary struct {
	Framework string  `json:"framework"`
	Name      string  `json:"name"`
	Combat    *Combat `json:"combat,omitzero"`
}

// Combat holds the values of the fields that a Framework's combat block names.
type Combat struct {
	Health    any           `json:"health,omitzero"`
	MaxHealth any           `json:"maxHealth,omitzero"`
	Status    ledger.Object `json:"status"`
}

func (t *tree) summary() Summary {
	v := t.live.View()
	s := Summary{Framework: v.Framework, Name: nameIn(v.Fields)}
	if block := t.live.Framework(v.ID).Combat; block != nil {
		s.Combat = &Combat{}
		s.Combat.Health, _ = v.Fields.Get(block.Health)
		s.Combat.MaxHealth, _ = v.Fields.Get(block.MaxHealth)
		for _, field := range block.Status {
			value, _ := v.Fields.Get(field)
			s.Combat.Status.Set(field, value)
		}
	}
	return s
}

// A Listed is one root element in a list.
type Listed struct {
	ID  string `json:"id"`
	Seq int64  `json:"seq" doc:"That of its creation, by which the list is paged."`
	Summary
	Rights
}

// Elements lists the root elements that the caller may read, in the order of their creation.
func (c *Caller) Elements(ctx context.Context, w Window) (list []Listed, more bool, err error) {
	if err := c.mustBeMember(); err != nil {
		return nil, false, err
	}
	return c.list(ctx, false, w)
}

// Removed is Elements for the removed ones, and only for a GM.
func (c *Caller) Removed(ctx context.Context, w Window) (list []Listed, more bool, err error) {
	if !c.isGM() {
		return nil, false, forbidden("Only a GM may list the removed sheets.")
	}
	return c.list(ctx, true, w)
}

func (c *Caller) list(ctx context.Context, removed bool, w Window) (list []Listed, more bool, err error) {
	v := c.viewer()
	rows, err := store.ListTrees(ctx, pager{c}, c.Campaign.ID, v.stored(), removed, w.Stored())
	if err != nil {
		return nil, false, err
	}
	rows, more = Trim(w, rows)
	list, err = v.listed(rows)
	return list, more, err
}

// Listed returns the row that Elements has for one root element, or nil if it has none.
func (c *Caller) Listed(ctx context.Context, root string) (*Listed, error) {
	if err := c.mustBeMember(); err != nil || !IsID(root) {
		return nil, err
	}
	rows, err := store.ListTree(ctx, c.service.store, c.Campaign.ID, root)
	if err != nil || rows == nil || rows[0].Removed {
		return nil, err
	}
	list, err := c.viewer().listed(rows)
	if list == nil {
		return nil, err
	}
	return &list[0], nil
}
