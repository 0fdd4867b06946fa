package compiler

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

const codeUnofferedAction diag.Code = "unoffered-action"

// An offer is an action, by its id and that of the Framework or trait that declares it.
type offer struct{ owner, action string }

// checkOffers warns of each action of a sound model that no player could find.
// A trait's needs a button in only one of its Frameworks.
func (c *build) checkOffers(diags *diag.List) {
	offered := map[offer]bool{}
	for _, f := range c.model.Frameworks {
		note := func(a *rulebook.Action) { offered[offer{f.Owner(a.Trait), a.ID}] = true }
		for _, frame := range f.Drawn() {
			eachButton(f, frame.Layout, note)
		}
		for _, a := range f.Actions {
			// A generated sheet has every button, and an editable field has its pencil.
			if len(f.Frames) == 0 || a.Sets != "" {
				note(a)
			}
		}
	}
	for _, f := range c.model.Frameworks {
		for i, a := range f.Actions {
			key := offer{f.Owner(a.Trait), a.ID}
			if offered[key] {
				continue
			}
			offered[key] = true
			diags.Warnf(codeUnofferedAction, c.place(rulebook.Spot{Framework: f, Path: []any{"actions", i, "id"}}),
				"No layout of %s has a button for the action %s, so no page offers it.", f.ID, a.ID).
				Advise(`Add { "type": "button", "action": %q } to %s.`, a.ID, c.placeForButton(f, a))
		}
	}
}

// placeForButton names the layout that an action's author would add its button to.
func (c *build) placeForButton(f *rulebook.Framework, a *rulebook.Action) string {
	for _, tab := range f.Tabs {
		if tab.ID == a.Trait {
			return c.model.Shown(tab.Source)
		}
	}
	if a.Trait != "" && c.kinds.traits[a.Trait].Extends != "" {
		return `a layout, and name that in the trait: "tab": { "title": …, "source": … }`
	}
	return c.model.Shown(f.Frames[0].Source)
}

func eachButton(f *rulebook.Framework, n *rulebook.Node, visit func(*rulebook.Action)) {
	if n.Type == "button" {
		visit(f.Action(n.Action))
	}
	for _, child := range n.Children {
		eachButton(f, child, visit)
	}
}
