package campaign

import (
	"context"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A View is what the caller may see of a tree at one moment, for a host that draws it. It must not be changed.
type View struct {
	Root string
	Rights
	Clearance ledger.Secrecy // the most secret thing that Tree holds
	Rulebook  *rulebook.Rulebook
	Tree      *runtime.View // from the root down
}

// View returns the tree of an element that the caller may read, or what an onlooker has of a root.
func (c *Caller) View(ctx context.Context, element string) (*View, error) {
	return readTree(ctx, c, element, toKnow, func(t *tree, _ ledger.ID) (*View, error) {
		v, err := c.viewerOf(ctx, t, nil)
		if err != nil {
			return nil, err
		}
		return v.view(t), nil
	})
}

// A Prompt is what it takes to ask the caller for the inputs of an action or a constructor.
type Prompt struct {
	*View
	Framework *rulebook.Framework
	Action    *rulebook.Action             // nil for the constructor, whose View has only a Rulebook and a Clearance
	Inputs    rulebook.Inputs              // those to ask for
	Options   map[string][]rulebook.Option // for each input whose options depend on the element
	Stored    any                          // the value of the field that the action edits, if it edits one
}

// Prompt describes an action that the caller may use.
func (c *Caller) Prompt(ctx context.Context, element, action string) (*Prompt, error) {
	return readTree(ctx, c, element, toKnow, func(t *tree, id ledger.ID) (*Prompt, error) {
		f, clearance := t.live.Framework(id), t.clearance(c.Member)
		a := f.Action(action)
		if a == nil || !t.mayAct(c.Member) || !MayUse(f, a, clearance) {
			return nil, NotFound("action")
		}
		v, err := c.viewerOf(ctx, t, nil)
		if err != nil {
			return nil, err
		}
		p := &Prompt{
			View: v.view(t), Framework: f, Action: a,
			Inputs: formOf(f, a, clearance).asked, Options: map[string][]rulebook.Option{},
		}
		for name, in := range p.Inputs.All() {
			if in.IsLive() && !in.IsTarget() {
				p.Options[name] = t.live.Options(id, in)
			}
		}
		if a.Sets != "" {
			p.Stored, err = c.storedValue(ctx, t, id, a.Sets)
		}
		return p, err
	})
}

// Constructor describes how the caller may make a sheet of a Framework.
func (c *Caller) Constructor(ctx context.Context, framework string) (*Prompt, error) {
	if err := c.mustBeMember(); err != nil {
		return nil, err
	}
	model, err := c.Rulebook(ctx)
	if err != nil {
		return nil, err
	} else if model == nil || model.Framework(framework) == nil {
		return nil, NotFound("Framework")
	}
	f, clearance := model.Framework(framework), ledger.Owner
	if c.isGM() {
		clearance = ledger.GM
	}
	if err := c.checkCreate(f); err != nil {
		return nil, err
	}
	view := &View{Rulebook: model, Clearance: clearance}
	return &Prompt{View: view, Framework: f, Inputs: formOf(f, nil, clearance).asked}, nil
}
