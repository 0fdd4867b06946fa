package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
)

// A domain says where a text comes from, and so which texts it is known to be at times.
// They are listed only once a rule compares it with one.
type domain struct {
	of     string // in words
	closed bool   // it can be no other text

	literals []any
	input    *rulebook.Input
	table    *rulebook.Table // with column; with none, its keys
	column   string
	field    string // with owners
	owners   []*rulebook.Framework

	// Of an element's Framework id: the Frameworks that it may have, and the domain of all ids.
	among []*rulebook.Framework
	whole *domain

	// tags are the refs that it was read from, if it may tell their Frameworks apart.
	tags   []*atom
	isFlag bool
}

// narrowedTo is the domain of Framework ids, for an element that has one of those. With none, it may have any.
func (d *domain) narrowedTo(frameworks []*rulebook.Framework) *domain {
	if frameworks == nil {
		return d
	}
	narrow := *d
	narrow.among, narrow.whole = frameworks, d
	return &narrow
}

// unnarrowed undoes narrowedTo.
func (d *domain) unnarrowed() *domain {
	if d != nil && d.whole != nil {
		return d.whole
	}
	return d
}

// rulesOut reports whether the value is an element's Framework id, and the other a text that this cannot be.
func (v value) rulesOut(other value) bool {
	text, isText := other.text()
	if !isText || v.loose || v.domain == nil || !v.domain.closed || v.domain.among == nil {
		return false
	}
	return !slices.ContainsFunc(v.domain.among, func(f *rulebook.Framework) bool { return f.ID == text })
}

// fieldDomain is that of a field of those Frameworks, or of the items of that field.
func (u *use) fieldDomain(name string, owners []*rulebook.Framework) *domain {
	d := &domain{field: name, owners: owners}
	if listed := u.fieldOfAny(name).domain; listed != nil {
		*d = *listed
	} else {
		d.of = "The field " + name
	}
	if refs := u.args.at(0).atoms; slices.ContainsFunc(refs, func(a *atom) bool { return a.kin != nil }) {
		d.tags, d.isFlag = refs, u.fieldOfAny(name).types() == booleanType
	}
	return d
}

// known lists the texts of a domain.
func (c *checker) known(d *domain) []string {
	values := slices.Clip(d.literals)
	switch {
	case d.input != nil && d.input.Type != nil:
		for _, option := range c.book.Options(d.input) {
			values = append(values, option.Value)
		}
	case d.table != nil && d.column == "":
		values = d.table.Keys()
	case d.table != nil:
		kind, _ := d.table.Columns.Get(d.column)
		if texts := c.book.ColumnTexts(kind); texts != nil {
			return texts
		}
		values = d.table.Column(d.column)
	}
	texts := textsIn(values)
	for _, f := range d.owners {
		for _, inputs := range [...]rulebook.Inputs{f.Inputs, f.Editable} {
			if in, _ := inputs.Get(d.field); in != nil {
				texts = append(texts, c.known(&domain{input: in})...)
			}
		}
	}
	for _, stored := range c.storedIn[d.field] {
		texts = append(texts, c.known(stored)...)
	}
	return texts
}

func textsIn(values []any) (texts []string) {
	for _, v := range values {
		switch v := v.(type) {
		case string:
			texts = append(texts, v)
		case []any:
			texts = append(texts, textsIn(v)...)
		}
	}
	return texts
}

// maxDomains bounds those that are kept for one field, or one comparison.
const maxDomains = 16

func (d *domain) same(other *domain) bool {
	return d.of == other.of && d.input == other.input && d.table == other.table &&
		slices.Equal(d.owners, other.owners) && sameItems(d.literals, other.literals)
}

// sameItems is quick for a list that two domains share, such as that of all Frameworks' ids.
func sameItems(a, b []any) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// noteStored adds the texts that a rule stores in a field, or in a list there, to those that it is known to hold.
func (c *checker) noteStored(field string, v value, inList bool) {
	add := func(d *domain) {
		if known := c.storedIn[field]; d.field == "" && len(known) < maxDomains && !slices.ContainsFunc(known, d.same) {
			c.storedIn[field] = append(known, d)
		}
	}
	if v.domain != nil {
		add(v.domain)
	}
	for _, a := range v.atoms {
		if text, ok := a.writtenText(); ok {
			add(&domain{literals: []any{text}})
		}
		for _, item := range a.items {
			if a.kind == arrayAtom && !inList {
				c.noteStored(field, item, true)
			}
		}
	}
}
