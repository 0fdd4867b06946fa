package campaign

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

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

func (a access) rights(m *Member) Rights {
	r := Rights{Owners: a.owners, MayAct: a.mayAct(m)}
	if r.Readers.All = slices.Contains(a.readers, everyMember); !r.Readers.All {
		r.Readers.Members = a.readers
	}
	return r
}

// view returns an element's values, or its root's if it is no longer in the tree.
func (t *tree) view(id ledger.ID) *runtime.View {
	root := t.live.View()
	if id != ledger.Root {
		if v := root.Find(id); v != nil {
			return v
		}
	}
	return root
}

func (t *tree) sheet(id ledger.ID, m *Member) *Sheet {
	return &Sheet{Element: *t.element(t.view(id)), Root: t.id, Version: t.version, Bundle: t.bundle, Rights: t.rights(m)}
}

func (t *tree) element(v *runtime.View) *Element {
	e := &Element{ID: ElementID(t.id, v.ID), Framework: v.Framework, Fields: v.Fields}
	for slot, child := range v.Children.All() {
		e.Children.Set(slot, t.element(child))
	}
	for name, views := range v.Collections.All() {
		members := make([]*Element, len(views))
		for i, member := range views {
			members[i] = t.element(member)
		}
		e.Collections.Set(name, members)
	}
	return e
}

func nameIn(fields ledger.Object) string {
	name, _ := fields.Get("name")
	return rulebook.Show(name)
}

// Element returns an element that the caller may read.
func (c *Caller) Element(ctx context.Context, element string) (*Sheet, error) {
	return readTree(ctx, c, element, func(t *tree, id ledger.ID) (*Sheet, error) { return t.sheet(id, c.Member), nil })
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
	var row Listed
	var a access
	var summary string
	query := w.Query(`SELECT id, made, owners, readers, summary FROM trees
		WHERE campaign = $4 AND made > $1 AND made < $2 AND `+readableBy+` ORDER BY made {order} LIMIT $3`, c.Campaign.ID, c.readerPattern())
	err = pager{c}.Each(ctx, query, []any{&row.ID, &row.Seq, &a.owners, &a.readers, &summary}, func() error {
		list = append(list, Listed{ID: row.ID, Seq: row.Seq, Rights: a.rights(c.Member)})
		return json.Unmarshal([]byte(summary), &list[len(list)-1].Summary)
	})
	list, more = Trim(w, list)
	return list, more, err
}

// readableBy is access.mayRead for a row of trees, where $5 is the caller's readerPattern.
const readableBy = `(readers = '*' OR owners || ' ' || readers LIKE $5)`

func (c *Caller) readerPattern() string {
	if c.isGM() {
		return "%"
	}
	return "%" + c.Member.ID + "%"
}

// Sharing changes who may use a tree. What it leaves out stays as it is.
type Sharing struct {
	Owners  *[]string `json:"owners,omitempty" doc:"Members' ids. Only a GM may give them."`
	Readers *Readers  `json:"readers,omitempty"`
}

func (c *Caller) share(ctx context.Context, element string, sharing Sharing) (*Sheet, error) {
	return writeTree(ctx, c, element, func(ch *change, id ledger.ID) (_ *Sheet, err error) {
		t, before := ch.tree, ch.tree.access
		if sharing.Owners != nil && !c.isGM() {
			return nil, forbidden("Only a GM may change an element's owners.")
		}
		if sharing.Owners != nil {
			t.owners, err = c.members("owners", *sharing.Owners, before.owners)
		}
		if sharing.Readers != nil && err == nil {
			t.readers, err = c.readers(*sharing.Readers, before.readers)
		}
		if err != nil {
			return nil, err
		}
		r := &record{Kind: KindAccess, Owners: t.owners, Readers: t.readers}
		for _, m := range c.roster.members {
			if before.mayRead(m) && !t.mayRead(m) {
				r.Lost = append(r.Lost, m.ID)
			}
			if before.mayAct(m) && !t.mayAct(m) {
				ch.endLinksOf(m)
			}
		}
		ch.append(r)
		return t.sheet(id, c.Member), nil
	})
}
