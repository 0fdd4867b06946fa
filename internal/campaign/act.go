package campaign

import (
	"context"
	"errors"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Arguments are what an action is asked with.
type Arguments struct {
	Inputs map[string]any    `json:"inputs,omitempty" doc:"A member of a collection, or a target, is given by its id."`
	Rolls  map[string]string `json:"rolls,omitempty" doc:"The id of a roll for each rolled input."`
	Was    *ledger.Value     `json:"was,omitzero" doc:"For the action of an editable field: act only if its stored value is still this."`
}

// An Outcome is what an action or an undo left behind.
type Outcome struct {
	Element *Sheet `json:"element" doc:"The element that was named, or its root if that no longer holds it in sight."`
	// Written is for the host alone: every sheet that was written, known to the caller or not, without its Changes.
	Written []ledger.Part `json:"-"`
}

// Act runs an action of an element that the caller owns, or of any for a GM.
func (c *Caller) Act(ctx context.Context, element, action string, args Arguments) (outcome Outcome, err error) {
	move := Move{Kind: KindAction, Element: element, Action: action, Arguments: args}
	defer Observe(ctx, c, move, &outcome, &err)()
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Outcome, error) {
		t, tx := ch.tree, ch.tx
		form, r, err := c.beginAction(t, id, action, args.Inputs)
		if err != nil {
			return Outcome{}, err
		}
		a := form.action
		if err := tx.reach(form.targets(args.Inputs)...); err != nil {
			return Outcome{}, err
		}
		if err := c.checkEdit(ctx, t, id, a, args); err != nil {
			return Outcome{}, err
		}
		inputs := form.local(t.id, args.Inputs)
		spent, unspent, err := c.spendRolls(ctx, t, r, a, args.Rolls)
		if err != nil {
			return Outcome{}, err
		}
		for _, roll := range spent {
			inputs[roll.Input] = float64(roll.Dice.Total)
		}
		r.Entry, err = runRules(ctx, c, func() (ledger.Entry, error) { return t.live.Act(tx.action(id, a.ID, inputs)) })
		if errors.Is(err, errNotAtHand) {
			return Outcome{}, err
		}
		r.describeInputs(a.Inputs)
		if err != nil {
			// Dice that were rolled are shown, or a player could try until they fell well.
			if r.UsedDice() {
				r.Kind, r.Spent, r.Stopped = KindFailed, nil, isHostFault(err)
				ch.append(r)
				ch.address(r, nil)
			}
			return Outcome{}, c.ruleProblem(err, form)
		}
		for i, roll := range spent {
			spent[i] = r.spentRoll(roll.Input, roll.Dice)
		}
		r.Rolls = append(spent, r.Rolls...)
		r.Edit = describeEdit(form.framework, a, r.Changes)
		t.rolls = unspent
		ch.appendAction(r)
		return ch.outcome(ctx, id)
	})
}

// beginAction finds an action that the caller may use with the given inputs, and starts a record about it.
func (c *Caller) beginAction(t *tree, id ledger.ID, action string, given map[string]any) (form, *record, error) {
	f, clearance := t.live.Framework(id), t.clearance(c.Member)
	a := f.Action(action)
	if a == nil {
		usable := slices.DeleteFunc(f.ActionIDs(), func(id string) bool { return !MayUse(f, f.Action(id), clearance) })
		missing := NotFound("action")
		missing.Near = diag.Nearest(action, usable)
		return form{}, nil, missing
	} else if !MayUse(f, a, ledger.GM) {
		return form{}, nil, forbidden("This action takes a secret that nobody may read.")
	} else if !MayUse(f, a, clearance) {
		return form{}, nil, forbidden("Only a GM may use this action.")
	}
	r := &record{
		Entry: ledger.Entry{Element: id, Framework: f.ID, Action: a.ID, Secret: t.live.Secrecy(id)},
		Name:  nameIn(t.find(id).Fields), ActionName: a.Name, GMOnly: a.GMOnly(), Owners: t.Owners,
	}
	r.Audience, r.Whisper = c.audience(t.cleared(ledger.Open))
	inputs := formOf(f, a, clearance)
	return inputs, r, inputs.check(given)
}

// appendAction gives the change an action that has run, with a row for each sheet that it wrote.
func (ch *change) appendAction(r *record) {
	others := r.Others
	r.Kind, r.Roots, r.Others = KindAction, []string{ch.tree.id}, nil
	rows := []*record{r}
	for _, part := range others {
		l := ch.tx.sheets[part.Sheet]
		row := &record{Kind: KindAction, Roots: []string{l.id}, Owners: l.Owners, Created: part.Created}
		row.Changes, row.Removed = part.Changes, part.Removed
		if part.Created {
			f := l.live.Framework(ledger.Root)
			row.Framework, row.State = f.ID, l.live.Save()
			if f.Create != rulebook.CreateGM {
				row.Owners = ch.tree.Owners
			}
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		l := ch.tx.sheets[row.root()]
		row.Prior, l.undo = l.undo, l.version+1
	}
	ch.appendAcross(rows)
	ch.address(r, others)
	if r.Element == ledger.Root && ch.tree.Seen && !ch.tx.sheets[ch.tree.id].before.access.Seen {
		r.Name = nameIn(ch.tree.live.View().Fields) // its new onlookers never saw the name that it had before
	}
}

// outcome shows the caller an element of the change's tree, as the change leaves it.
func (ch *change) outcome(ctx context.Context, id ledger.ID) (Outcome, error) {
	v, err := ch.caller.viewerOf(ctx, ch.tree, ch.tx)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Element: v.sheet(ch.tree, id)}
	for _, row := range ch.rows {
		outcome.Written = append(outcome.Written, ledger.Part{Sheet: row.root(), Created: row.Created, Removed: row.Removed})
	}
	return outcome, nil
}
