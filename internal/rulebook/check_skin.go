package rulebook

import (
	"slices"
	"strings"

	"fabled.example/fabledc/skin"
)

func (c *checker) readSkin() {
	c.skin = new(skin.Skin)
	if c.Skin == nil {
		return
	}
	if s, diags := skin.Parse(skin.File{Name: "skin", Data: c.Skin}); diags.HasErrors() {
		c.incomplete("a skin with mistakes")
	} else {
		c.skin = s
	}
}

func (c *checker) skinStyles(n *Node, at Spot) {
	if n.Color != "" {
		c.skinSlot(n.Color, at.in("color"), "color")
	}
	if n.Background != "" {
		c.skinSlot(n.Background, at.in("background"), "color", "image")
	}
	if n.Size != "" {
		c.skinSlot(n.Size, at.in("size"), "number", "range")
	}
}

// skinSlot wants a slot of one of the kinds, and returns the type of its values if it finds one.
func (c *checker) skinSlot(reference string, at Spot, kinds ...string) []*Type {
	name, _ := SkinSlot(reference)
	switch slot, ok := c.skin.Slot(name); {
	case !ok && isStyleValue(name):
		c.fail(skin.CodeUnknownSlot, at, "This key takes the name of a skin slot, and %s is a value.", Quote(name)).
			advise("Declare a slot (%s) under schema in skins/skins.json, give it the value there, and write its name here.",
				strings.Join(kinds, " or "))
	case !ok:
		c.fail(skin.CodeUnknownSlot, at, "The skin has no slot %s.", Quote(name)).
			advise("Declare it under schema in skins/skins.json, with one of these types: %s.", strings.Join(kinds, ", ")).
			suggest(name, c.skin.SlotNames())
	case !slices.Contains(kinds, string(slot.Type)):
		c.fail(codeLayout, at, "The skin slot %s is of type %s, which cannot go here.", name, slot.Type).
			advise("Name a slot of one of these types: %s.", strings.Join(kinds, ", "))
	case slot.Type == skin.Boolean:
		return []*Type{{Kind: Boolean}}
	case slot.Type == skin.Number || slot.Type == skin.Range:
		return []*Type{{Kind: Number}}
	case slot.Type == skin.List:
		return []*Type{{Kind: String, Literals: listOf(slot.Values)}}
	default:
		return []*Type{{Kind: String}}
	}
	return nil
}

// isStyleValue tells #ff0000, rgb(…) and 12px from a misspelt name.
func isStyleValue(text string) bool {
	return strings.ContainsAny(text, "#(") || strings.IndexAny(text, "0123456789") == 0
}
