package dev

import (
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/campaign"
)

// A path leads from a sheet's root to one of its elements. Moves name elements by path, since an edit may renumber them.
type path []hop

// A hop goes from an element to the child in a slot, or to a member of a collection.
type hop struct {
	framework string // of the element that it starts from
	name      string
	index     int // in a collection, or inSlot
}

const inSlot = -1

// String is the path as a scenario writes it.
func (p path) String() string {
	var parts []string
	for _, h := range p {
		parts = append(parts, h.name)
		if h.index != inSlot {
			parts = append(parts, strconv.Itoa(h.index))
		}
	}
	return strings.Join(parts, ".")
}

// A placed element is one with its path.
type placed struct {
	*campaign.Element
	path path
}

// elementsOf lists an element that is at a path, and all that it holds.
func elementsOf(e *campaign.Element, at path) []placed {
	all := []placed{{e, at}}
	below := func(name string, index int) path {
		return append(slices.Clone(at), hop{e.Framework, name, index})
	}
	for slot, child := range e.Children.All() {
		all = append(all, elementsOf(child, below(slot, inSlot))...)
	}
	for collection, members := range e.Collections.All() {
		for i, member := range members {
			all = append(all, elementsOf(member, below(collection, i))...)
		}
	}
	return all
}

func elementAt(sheet []placed, path string) (placed, bool) {
	for _, e := range sheet {
		if e.path.String() == path {
			return e, true
		}
	}
	return placed{}, false
}
