package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/skin"
)

// checkModel links the model, and gives the problems of its checks their places.
func (c *build) checkModel(diags *diag.List) {
	c.listParts()
	for _, p := range c.problems() {
		c.contain(p)
		if c.isNew(p) {
			d := diags.Errorf(p.Code, c.place(p.At), "%s", p.Message)
			d.Hint, d.Near = p.Hint, p.Near
			if p.Also != nil && c.file(*p.Also) != nil {
				d.Also(c.place(*p.Also), "%s", p.AlsoMessage)
			}
			if s := c.lender(p.At); s != nil {
				s.blame(d)
			}
		}
	}
	c.linkPresets(diags)
	each(c.model.Frameworks, diags, func(_ int, f *rulebook.Framework, diags *diag.List) {
		s := c.schemas[f]
		for _, from := range append([]*schema{s}, s.copies...) {
			for _, missing := range from.absent {
				*diags = append(*diags, missing...)
			}
		}
		c.checkChildren(s, diags)
		s.faulty = s.faulty || len(*diags) > 0
		c.checkRolledInputs(f, diags)
	})
}

// problems runs the model's checks. A Framework that lacks its name is then lent
// one, so that the layouts, logs and scenarios which show it are not refused as well.
func (c *build) problems() []rulebook.Problem {
	all := c.model.Check()
	var nameless []rulebook.Problem
	for _, p := range all {
		if f := p.At.Framework; p.Code == rulebook.CodeMissingName && f.Field("name") == nil {
			f.Fields.Set("name", &rulebook.Type{Kind: rulebook.String})
			nameless = append(nameless, p)
		}
	}
	if nameless == nil {
		return all
	}
	return append(nameless, c.model.Check()...)
}

// contain keeps later stages from reporting what only follows from a problem.
func (c *build) contain(p rulebook.Problem) {
	if p.Spoils != nil {
		p.Spoils.Type = nil
	}
	if len(p.At.Path) == 0 || p.At.Frame != nil || p.At.Table != nil {
		return
	}
	key := p.At.Path[0].(string)
	if s := c.schemas[p.At.Framework]; s != nil {
		s.faulty = s.faulty || !slices.Contains([]string{"actions", "sections", "frames", "combat", "editable", "migrations"}, key)
	} else if key == "entry" && c.model.Kind != "supplement" {
		c.model.Entry = ""
	}
	c.excuse(p.At)
	if p.Also != nil {
		c.excuse(*p.Also)
	}
}

// excuse forgets that a rule's function was not found, when the rule's id or source is what is wrong.
func (c *build) excuse(at rulebook.Spot) {
	if s, path := c.fileOf(at); s != nil && len(path) == 3 && (path[2] == "id" || path[2] == "source") {
		delete(s.absent, [2]any(path))
	}
}

// isNew reports whether a problem is more than the consequence of a mistake in reading.
// Tables are checked as they are read, where their rows and columns are known.
func (c *build) isNew(p rulebook.Problem) bool {
	doc := c.file(p.At)
	if p.Code == "" || p.At.Table != nil || doc == nil || p.Code == skin.CodeUnknownSlot && c.skinLost {
		return false
	}
	_, path := c.fileOf(p.At)
	return !doc.Faulty(path...) && (doc != c.game.doc || p.At.Path[0] != "entry" || !doc.Faulty("kind"))
}

// fileOf gives the schema, or the copy of a trait, that a spot lies in, and the spot's path in that file.
func (c *build) fileOf(at rulebook.Spot) (*schema, []any) {
	s := c.schemas[at.Framework]
	if s == nil || at.Frame != nil {
		return s, at.Path
	}
	return s.locate(at.Path)
}

// lender is the copy of the trait that a spot, or the tab that holds it, comes from. It is nil for any other spot.
func (c *build) lender(at rulebook.Spot) *schema {
	s, _ := c.fileOf(at)
	if s == nil || s.trait != nil {
		return s
	}
	if slices.Contains(s.Tabs, at.Frame) {
		return s.copies[slices.IndexFunc(s.copies, func(lent *schema) bool { return lent.trait.ID == at.Frame.ID })]
	}
	return nil
}

func (c *build) file(at rulebook.Spot) *source.Document {
	switch s, _ := c.fileOf(at); {
	case s == nil:
		return c.game.doc
	case at.Frame != nil:
		return s.layouts[at.Frame]
	default:
		return s.doc
	}
}

// place finds a spot in its JSON file or, for what only a signature declares, in the rule.
func (c *build) place(at rulebook.Spot) diag.Place {
	s, path := c.fileOf(at)
	if s != nil && at.Frame == nil {
		if place, ok := s.declaration(path); ok {
			return place
		}
	}
	if at.Key {
		return c.file(at).KeyAt(path...)
	}
	return c.file(at).At(path...)
}

func (s *schema) declaration(path []any) (diag.Place, bool) {
	var sig *typescript.Signature
	var rest []any // from the input's name on
	switch {
	case len(path) == 2 && path[0] == "fields":
		return s.fieldPlace(path[1].(string)), true
	case len(path) == 3 && path[0] == "editable" && path[2] == "type":
		return s.fieldPlace(path[1].(string)), true
	case len(path) > 1 && path[0] == "inputs":
		sig, rest = s.constructor, path[1:]
	case len(path) > 3 && path[0] == "actions" && path[2] == "inputs":
		sig, rest = s.actions[s.Actions[path[1].(int)]], path[3:]
	}
	if sig == nil {
		return diag.Place{}, false
	}
	for _, p := range sig.Params {
		if p.Name != rest[0] {
			continue
		}
		if len(rest) == 2 && rest[1] == "type" {
			return p.TypeAt, true
		}
		return p.At, !s.doc.Has(path[:len(path)-len(rest)+1]...)
	}
	return diag.Place{}, false
}
