package campaign

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A Creation asks for a new element. Every part may be left out.
type Creation struct {
	Framework  string         `json:"framework,omitempty" doc:"By default the rulebook's entry."`
	Preset     string         `json:"preset,omitempty"`
	Parameters map[string]any `json:"parameters,omitempty" doc:"Laid over the preset's, which are laid over the defaults."`
	Readers    *Readers       `json:"readers,omitempty"`
}

func (c *Caller) create(ctx context.Context, creation Creation) (*Sheet, error) {
	if err := c.mustBeMember(); err != nil {
		return nil, err
	}
	return write(ctx, c, func(ch *change) (*Sheet, error) {
		s := c.service
		if c.Campaign.Bundle == "" {
			return nil, BadInput("framework", "This campaign has no rulebook, so it has no Frameworks.")
		}
		book, err := s.book(ctx, s.store, c.Campaign.Bundle)
		if err != nil {
			return nil, err
		}
		var inputs rulebook.Inputs
		if f := book.Model().Framework(cmp.Or(creation.Framework, book.Model().Entry)); f != nil {
			inputs = f.Inputs
			if err := checkNamed(f, creation.Parameters); err != nil {
				return nil, err
			}
		}
		if err := checkGiven(inputs, creation.Parameters); err != nil {
			return nil, err
		}
		t := &tree{campaign: c.Campaign.ID, bundle: c.Campaign.Bundle, model: book.Model()}
		t.owners = group{c.Member.ID}
		if creation.Readers != nil {
			if t.readers, err = c.readers(*creation.Readers, nil); err != nil {
				return nil, err
			}
		}
		r := &record{Kind: KindCreate, Preset: creation.Preset, Owners: t.owners, Readers: t.readers}
		err = c.runRules(ctx, func() (err error) {
			t.live, r.Entry, err = book.Create(runtime.Creation{
				Framework: creation.Framework, Preset: creation.Preset, Parameters: creation.Parameters, Dice: s.options.Dice,
			})
			return err
		})
		if err != nil {
			return nil, c.ruleProblem(err, inputs)
		}
		t.id = s.options.IDs()
		r.State, r.Name = t.live.Save(), nameIn(t.live.View().Fields)
		r.Audience, r.Whisper = c.audience(t.access)
		r.describeInputs(inputs)
		ch.tree = t
		ch.append(r)
		return c.viewer().sheet(t, ledger.Root), nil
	})
}

// checkGiven refuses the values that only a rulebook or the server may supply.
func checkGiven(inputs rulebook.Inputs, given map[string]any) error {
	for name, in := range inputs.All() {
		if _, ok := given[name]; ok && in.Hidden {
			return BadInput(name, "Parameter %s is hidden, so only the rulebook sets it.", name)
		} else if ok && in.Roll != "" {
			return BadInput(name,
				"Parameter %s is rolled by the server (%s). Ask for a roll, and give its id under rolls.", name, in.Roll)
		}
	}
	return nil
}

// Arguments are what an action is asked with.
type Arguments struct {
	Inputs map[string]any    `json:"inputs,omitempty" doc:"A member of a collection is given by its id."`
	Rolls  map[string]string `json:"rolls,omitempty" doc:"The id of a roll for each rolled input."`
	Was    *ledger.Value     `json:"was,omitzero" doc:"For the action of an editable field: act only if its stored value is still this."`
}

// An Outcome is what an action or an undo left behind.
type Outcome struct {
	Element *Sheet `json:"element" doc:"The element that was named, or its root if it is now detached."`
}

func (c *Caller) act(ctx context.Context, element, action string, args Arguments) (Outcome, error) {
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Outcome, error) {
		s, t := c.service, ch.tree
		a, r, err := c.beginAction(t, id, action)
		if err != nil {
			return Outcome{}, err
		}
		if err := checkGiven(a.Inputs, args.Inputs); err != nil {
			return Outcome{}, err
		}
		if err := c.checkEdit(ctx, t, id, a, args); err != nil {
			return Outcome{}, err
		}
		inputs := t.localInputs(a, args.Inputs)
		rolls, unspent, err := c.spendRolls(ctx, t, r, a, args.Rolls)
		if err != nil {
			return Outcome{}, err
		}
		for _, roll := range rolls {
			inputs[roll.Input] = float64(roll.Dice.Total)
		}
		before := t.live.View()
		err = c.runRules(ctx, func() (err error) {
			r.Entry, err = t.live.Act(runtime.Action{On: id, ID: a.ID, Inputs: inputs, Dice: s.options.Dice})
			return err
		})
		r.describeInputs(a.Inputs)
		if err != nil {
			// Dice that were rolled are shown, or a player could try until they fell well.
			if len(r.Rolls) > 0 {
				r.Kind, r.Spent, r.Stopped = KindFailed, nil, isHostFault(err)
				ch.append(r)
			}
			return Outcome{}, c.ruleProblem(err, a.Inputs)
		}
		r.Kind, r.Prior = KindAction, t.undo
		r.Rolls = append(rolls, r.Rolls...)
		r.Edit = describeEdit(t.model.Framework(r.Framework), a, r.Changes)
		r.describeTouched(before, t.live.View())
		ch.append(r)
		t.undo, t.rolls = r.Version, unspent
		return Outcome{c.viewer().sheet(t, id)}, nil
	})
}

// beginAction finds an action that the caller may use, and starts a record about it.
func (c *Caller) beginAction(t *tree, id ledger.ID, action string) (*rulebook.Action, *record, error) {
	f := t.live.Framework(id)
	a := f.Action(action)
	if a == nil {
		usable := slices.DeleteFunc(f.ActionIDs(), func(id string) bool { return !c.viewer().mayUse(f.Action(id)) })
		missing := NotFound("action")
		missing.Near = diag.Nearest(action, usable)
		return nil, nil, missing
	} else if !c.viewer().mayUse(a) {
		return nil, nil, forbidden("Only a GM may use this action.")
	}
	r := &record{
		Entry: ledger.Entry{Element: id, Framework: f.ID, Action: a.ID},
		Name:  nameIn(t.find(id).Fields), ActionName: a.Name, GMOnly: a.GMOnly(),
	}
	r.Audience, r.Whisper = c.audience(t.access)
	return a, r, nil
}

// localInputs copies the given inputs, with the ids of this tree's elements as the runtime knows them.
func (t *tree) localInputs(a *rulebook.Action, given map[string]any) map[string]any {
	inputs := make(map[string]any, len(a.Inputs))
	maps.Copy(inputs, given)
	for name, in := range a.Inputs.All() {
		if text, ok := given[name].(string); ok && in.Type.Kind == rulebook.ElementRef {
			if root, id, ok := SplitElementID(text); ok && root == t.id {
				inputs[name] = id
			}
		}
	}
	return inputs
}
