package campaign

import (
	"context"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A View is what the caller may see of a tree at one moment, for a host that draws it. It must not be changed.
type View struct {
	Root    string
	Element ledger.ID // the one that was asked for
	Rights
	Rulebook *rulebook.Rulebook
	Tree     *runtime.View // from the root down
}

// View returns the tree of an element that the caller may read.
func (c *Caller) View(ctx context.Context, element string) (*View, error) {
	return readTree(ctx, c, element, func(t *tree, id ledger.ID) (*View, error) { return c.viewer().view(t, id), nil })
}

// A Prompt is what it takes to ask the caller for an action's inputs.
type Prompt struct {
	*View
	Framework *rulebook.Framework
	Action    *rulebook.Action
	Options   map[string][]rulebook.Option // for each input whose options depend on the element
	Stored    any                          // the value of the field that the action edits, if it edits one
}

// Prompt describes an action that the caller may use.
func (c *Caller) Prompt(ctx context.Context, element, action string) (*Prompt, error) {
	return readTree(ctx, c, element, func(t *tree, id ledger.ID) (_ *Prompt, err error) {
		v, f := c.viewer(), t.live.Framework(id)
		a := f.Action(action)
		if a == nil || !t.mayAct(c.Member) || !v.mayUse(a) {
			return nil, NotFound("action")
		}
		p := &Prompt{View: v.view(t, id), Framework: f, Action: a, Options: map[string][]rulebook.Option{}}
		for name, in := range a.Inputs.All() {
			if in.IsLive() && !in.Hidden {
				p.Options[name] = t.live.Options(id, in)
			}
		}
		if a.Sets != "" {
			p.Stored, err = c.storedValue(ctx, t, id, a.Sets)
		}
		return p, err
	})
}
