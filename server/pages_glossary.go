package server

import (
	"cmp"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/server/internal/sheet"
)

// A glossary words the elements of one tree and their fields, for a reader who is looking at one of them.
type glossary struct {
	model    *rulebook.Rulebook
	words    *rulebook.Translator
	elements map[string]namedElement
	taken    rulebook.Namesakes
	own      string
}

type namedElement struct {
	framework string
	name      string // which no other element has
}

func (c *call) glossary(view *campaign.View) glossary {
	g := glossary{view.Rulebook, c.translator(view.Rulebook), map[string]namedElement{}, rulebook.Namesakes{}, c.element()}
	view.Tree.Walk(func(_ string, e *runtime.View) {
		name, _ := e.Fields.Get("name")
		g.learn(campaign.ElementID(view.Root, e.ID), e.Framework, name)
	})
	return g
}

// learn adds an element, such as one that has left the tree, unless it is known.
func (g glossary) learn(element, framework string, name any) {
	if _, known := g.elements[element]; known {
		return
	}
	shown := rulebook.Show(name)
	if f := g.model.Framework(framework); f != nil {
		shown = sheet.Name(g.words, f, name)
	}
	if shown != "" {
		shown = g.taken.Claim(shown)
	}
	g.elements[element] = namedElement{framework, shown}
}

// framework is an empty one where the rulebook does not have the element's.
func (g glossary) framework(element string) *rulebook.Framework {
	return cmp.Or(g.model.Framework(g.elements[element].framework), new(rulebook.Framework))
}

func (g glossary) label(element, field string) string {
	label := g.words.Field(g.framework(element), field)
	if name := g.elements[element].name; name != "" && element != g.own {
		return name + " · " + label
	}
	return label
}

func (g glossary) value(element, field string, value any) *sheet.Value {
	f := g.framework(element)
	if f.Field(field) == nil {
		return g.plain(value)
	}
	return sheet.Show(g.words, f, field, value)
}

// plain translates nothing in a value, as without its field there is no telling whether someone typed it.
func (g glossary) plain(value any) *sheet.Value { return sheet.ShowPlain(g.words, value) }
