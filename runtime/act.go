package runtime

import (
	"maps"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// An Action asks an element of a tree to act. Whether the caller may set a
// hidden input or use a GM's action is for the host to decide.
type Action struct {
	On ledger.ID // by default the root
	ID string
	// Inputs are laid over the defaults. A rolled input that is left out is rolled.
	// An ElementRef is given as a ledger.ID or as its path.
	Inputs  map[string]any
	Dice    dice.Source  // by default cryptographic
	Console func(string) // hears console.log
}

// Act runs an action. After a refusal or a fault the entry has no changes and
// no line, and still holds the inputs and what was rolled.
func (t *Tree) Act(a Action) (ledger.Entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n, err := t.element(a.On)
	if err != nil {
		return ledger.Entry{}, err
	}
	entry := ledger.Entry{Element: n.id, Framework: n.kind.ID, Action: a.ID}
	action := n.kind.actions[a.ID]
	if action == nil {
		return entry, faultf(rulebook.CodeUnknownAction,
			"The Framework %s has no action %s.", n.kind.ID, rulebook.Quote(a.ID)).
			suggest(a.ID, n.kind.ActionIDs()).unknown()
	}
	inputs, misfits := t.book.model.Arguments(action.Inputs, t.withElements(action, a.Inputs), nil, n.liveOptions)
	if len(misfits) > 0 {
		return entry, misfits[0]
	}
	entry.Inputs = inputs
	t.book.reach(ActionPart, n.kind.ID, a.ID)
	err = t.transact(sandbox.Budget, func(r *run) error {
		r.dice, r.console, r.actor, r.action = a.Dice, a.Console, n, action
		before := t.bytes
		err := r.perform(inputs)
		entry.Rolls = r.rolls
		if err != nil {
			return err
		}
		// A stored sheet may be past the limit already, and must be able to shrink.
		if t.bytes > max(before, rulebook.MaxSheetBytes) || r.written > rulebook.MaxSheetBytes {
			return sheetFull()
		}
		if err := r.settle(); err != nil {
			return r.blame(err)
		}
		line, err := r.line(inputs)
		if err != nil {
			return r.blame(err)
		}
		entry.Changes, entry.Line = r.changes, line
		return nil
	})
	return entry, err
}

// withElements turns the other ways to name an element, its path and its ID as JSON has it, into an ID.
func (t *Tree) withElements(a *action, given map[string]any) map[string]any {
	for _, input := range a.Inputs {
		if input.Value.Type.Kind != rulebook.ElementRef {
			continue
		}
		id := ledger.ID(-1)
		switch value := given[input.Key].(type) {
		case string:
			if found, err := t.root.currentView().At(value); err == nil {
				id = found.ID
			}
		case float64:
			if value == float64(int32(value)) {
				id = ledger.ID(value)
			}
		default:
			continue
		}
		given = maps.Clone(given)
		given[input.Key] = id
	}
	return given
}

func (r *run) perform(inputs ledger.Object) error {
	for i, input := range r.action.Inputs {
		if inputs[i].Value != nil {
			continue
		}
		expr, _ := input.Value.Dice()
		roll, err := r.roll(expr, input.Key)
		if err != nil {
			return r.blame(err)
		}
		inputs[i].Value = float64(roll.Total)
	}
	if r.action.Sets != "" {
		c, _ := r.actor.field(r.action.Sets)
		return r.set(c, inputs[0].Value)
	}
	r.args = arguments(append(r.args[:0], r.actor.id), inputs)
	_, err := r.call(binding.Action, r.action.run, r.args...)
	return err
}

// blame adds the action's function to a fault that came before or after it ran.
func (r *run) blame(err error) error {
	if r.action.Sets != "" {
		return err
	}
	return reachedFrom(err, r.action.run)
}
