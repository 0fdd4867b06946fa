package scenario

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A placed element is one with its path, and with the secrecy of the place where it lies.
type placed struct {
	path    string
	secrecy ledger.Secrecy
	schema  *rulebook.Framework
	*runtime.View
}

// part writes what became of a sheet. It compares current values, so that it also shows derived ones, which no entry holds.
func (t *transcript) part(part ledger.Part) {
	before, tree := t.sheets[part.Sheet], t.play.Group.Tree(part.Sheet)
	if tree == nil {
		if len(before) > 0 { // or else the same action made it
			t.removed(placed{path: "@" + part.Sheet, View: before[0].View})
		}
		return
	}
	if len(before) > 0 && !part.Created && !slices.ContainsFunc(part.Changes, changesShape) {
		t.update(before, tree.View(), part.Changes)
		return
	}
	now := make([]placed, 0, len(before))
	tree.View().Walk(func(path string, v *runtime.View) {
		now = append(now, placed{PathTo(part.Sheet, path), tree.Secrecy(v.ID), t.play.model.Framework(v.Framework), v})
	})
	t.sheets[part.Sheet] = now
	if part.Created {
		t.event("created @", part.Sheet, " (", now[0].Framework, ")")
	}
	if !slices.EqualFunc(before, now, func(a, b placed) bool { return a.ID == b.ID }) {
		before = t.align(before, now)
	}
	attached := map[ledger.ID]bool{}
	for _, c := range part.Changes {
		if c.Op == ledger.Attach {
			attached[c.Member.ID] = true
		}
	}
	for i, element := range now {
		if before[i].View == nil {
			t.added(element)
			continue
		}
		if attached[element.ID] && before[i].path != element.path {
			t.event("moved ", before[i].path, mark(before[i].secrecy), " -> ", element.path, mark(element.secrecy))
		}
		t.fields(before[i].View, element, part.Changes)
	}
}

func changesShape(c ledger.Change) bool { return c.Op == ledger.Attach || c.Op == ledger.Detach }

// update writes the changes in and below an element of a sheet in which all keep their places. It takes
// the elements from that one on, in the order of a walk, and returns those that follow the ones below it.
func (t *transcript) update(elements []placed, now *runtime.View, changes []ledger.Change) []placed {
	before := elements[0].View
	elements[0].View = now
	t.fields(before, elements[0], changes)
	elements = elements[1:]
	for _, child := range now.Children.All() {
		elements = t.update(elements, child, changes)
	}
	for _, members := range now.Collections.All() {
		for _, member := range members {
			elements = t.update(elements, member, changes)
		}
	}
	return elements
}

// align writes a line for each element that is gone, and puts the others at the index that they have now.
func (t *transcript) align(before, now []placed) []placed {
	places := make(map[ledger.ID]int, len(now))
	for i, element := range now {
		places[element.ID] = i
	}
	lined := make([]placed, len(now))
	for _, element := range before {
		if i, ok := places[element.ID]; ok {
			lined[i] = element
		} else {
			t.removed(element)
		}
	}
	return lined
}

func (t *transcript) removed(element placed) {
	name, _ := element.Fields.Get("name")
	t.event("removed ", element.path, " (", element.Framework, " ", rulebook.Literal(name), ")", mark(element.secrecy))
}

func (t *transcript) added(element placed) {
	if element.ID != ledger.Root {
		t.event("added ", element.path, " (", element.Framework, ")", mark(element.secrecy))
	}
	for name, value := range element.Fields.All() {
		t.about(element, name, " = ", rulebook.Literal(value))
	}
	for name, sheets := range element.Refs.All() {
		if len(sheets) > 0 {
			t.about(element, name, " = ", sheetList(sheets))
		}
	}
}

func (t *transcript) fields(before *runtime.View, element placed, changes []ledger.Change) {
	for _, c := range changes {
		if c.Op == ledger.Set && c.Element == element.ID && element.schema.Derives(c.Name) {
			t.change(element, c.Name, rulebook.Literal(c.Old.Any), rulebook.Literal(c.New.Any), " (stored)")
		}
	}
	if before == element.View {
		return
	}
	for i, field := range element.Fields {
		if old := before.Fields[i].Value; !ledger.Equal(old, field.Value) {
			kind := ""
			if element.schema.Derives(field.Key) {
				kind = " (derived)"
			}
			t.change(element, field.Key, rulebook.Literal(old), rulebook.Literal(field.Value), kind)
		}
	}
	for name, sheets := range element.Refs.All() {
		old, _ := before.Refs.Get(name)
		t.change(element, name, sheetList(old), sheetList(sheets), "")
	}
}

func sheetList(names []string) string {
	if len(names) == 0 {
		return "[]"
	}
	return "[@" + strings.Join(names, ", @") + "]"
}

func (t *transcript) change(element placed, name, from, to, kind string) {
	if from != to {
		t.about(element, name, ": ", from, " -> ", to, kind)
	}
}

// about writes a line on one of an element's fields or refs.
func (t *transcript) about(element placed, name string, text ...string) {
	secrecy := max(element.secrecy, element.schema.Secrecy(name))
	t.write(indent, joinPath(element.path, name))
	t.write(text...)
	t.endLine(mark(secrecy))
}
