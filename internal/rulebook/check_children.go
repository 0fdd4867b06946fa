package rulebook

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/source"
)

// BadChildMessage is the published message for a bad link. It takes the slot's name.
const BadChildMessage = "Invalid child Framework constraint: %s."

func (c *checker) children(f *Framework, at Spot) {
	names := map[string]Spot{}
	name := func(name, what string, here Spot) {
		c.memberName(name, what, here)
		if f.Field(name) != nil {
			names[name] = at.in("fields", name)
		}
		c.claim(names, name, here, "Fields, slots, collections and refs share one set of names, and %s is taken.")
	}
	link := func(name, id string, at Spot) {
		if c.Framework(id) == nil {
			c.fail(CodeBadChild, at, BadChildMessage, name).
				advise("There is no Framework %s in this rulebook.", Quote(id)).suggest(id, c.ListableIDs())
		}
	}
	for slot, id := range f.ChildFrameworks.All() {
		name(slot, "slot", at.key("childFrameworks", slot))
		link(slot, id, at.in("childFrameworks", slot))
	}
	for key, collection := range f.Collections.All() {
		at := at.in("collections", key)
		name(key, "collection", at.key())
		if len(collection.Frameworks) == 0 {
			c.fail(CodeBadChild, at.in("frameworks"), BadChildMessage, key).
				advise("List the id of at least one Framework that it may hold.")
		}
		for i, id := range collection.Frameworks {
			link(key, id, at.in("frameworks", i))
		}
		c.most(collection, "a collection", at.in("max"))
	}
	for key, refs := range f.Refs.All() {
		at := at.in("refs", key)
		name(key, "list of refs", at.key())
		c.sheetFrameworks(refs.Frameworks, at.in("frameworks"))
		c.most(refs, "a list of refs", at.in("max"))
	}
}

func (c *checker) most(list *Collection, what string, at Spot) {
	if list.Max != nil && *list.Max < 1 {
		c.fail(source.CodeWrongValue, at, "The max of %s must be 1 or more, not %d.", what, *list.Max).
			advise("Leave max out for %s with no limit of its own.", what)
	}
}

// sheetFrameworks checks the Frameworks that refs or a target may have.
func (c *checker) sheetFrameworks(ids []string, at Spot) {
	if len(ids) == 0 {
		c.fail(source.CodeWrongValue, at, "No sheet could fit, as no Framework is listed.").
			advise("List the id of at least one.")
	}
	for i, id := range ids {
		if c.Framework(id) == nil {
			c.fail(CodeUnknownFramework, at.in(i), "There is no Framework %s.", Quote(id)).
				advise("Write the id that one of the files in schemas/ declares.").suggest(id, c.ListableIDs())
		}
	}
}

// slotReference holds a value of the FrameworkRef input that is named like a slot to that slot's Framework.
func (c *checker) slotReference(f *Framework, name string, in *Input, value any, at Spot) {
	want, isSlot := f.ChildFrameworks.Get(name)
	if isSlot && in.Type.Kind == FrameworkRef && c.Framework(want) != nil && value != want {
		c.fail(CodeBadChild, at, BadChildMessage, name).
			also(Spot{Framework: f}.in("childFrameworks", name), "The slot is declared here.").
			advise("The slot takes %s, not %s.", Quote(want), Quote(value)).Spoils = in
	}
}

// A size is that of the tree which a Framework's slots make by themselves.
type size struct {
	levels, elements int
	refused          bool // it is, or it holds, something that has been reported
}

// nesting follows the slots, which every element must fill, for loops and for trees past the limits.
func (c *checker) nesting() {
	sizes := map[*Framework]*size{}
	var trail []string
	var measure func(f *Framework) *size
	measure = func(f *Framework) *size {
		if known, ok := sizes[f]; ok {
			return known
		}
		sizes[f], trail = nil, append(trail, f.ID)
		total := &size{levels: 1, elements: 1}
		for slot, id := range f.ChildFrameworks.All() {
			child := c.Framework(id)
			if child == nil {
				continue
			}
			if below := measure(child); below != nil {
				total.levels, total.elements = max(total.levels, below.levels+1), min(total.elements+below.elements,
					MaxElements+1)
				total.refused = total.refused || below.refused
			} else if !total.refused {
				total.refused = true
				loop := strings.Join(trail[slices.Index(trail, id):], " -> ") + " -> " + id
				c.fail(codeSlotLoop, Spot{Framework: f}.in("childFrameworks", slot),
					"These slots contain each other: %s.", loop).
					advise("A slot is always filled, so building one would never end. Make one of them a collection.")
			}
		}
		c.treeLimits(f, total)
		sizes[f], trail = total, trail[:len(trail)-1]
		return total
	}
	if entry := c.Framework(c.Entry); entry != nil {
		measure(entry)
	}
	for _, f := range c.Frameworks {
		measure(f)
	}
}

func (c *checker) treeLimits(f *Framework, tree *size) {
	if !tree.refused && (tree.levels > MaxDepth || tree.elements > MaxElements) {
		tree.refused = true
		c.fail(source.CodeTooLarge, Spot{Framework: f}.key("childFrameworks"),
			"The slots of %s make a tree past the limit of %d levels and %d elements.", f.ID, MaxDepth, MaxElements).
			advise("Keep some of these parts as fields.")
	}
}
