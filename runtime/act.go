package runtime

import (
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// An Action asks an element of a tree to act. Whether the caller may use a GM's action, act on a
// secret element, or give a hidden or secret input is for the host to decide.
type Action struct {
	On ledger.ID // by default the root
	ID string
	// Inputs are laid over the defaults. A rolled input that is left out is rolled. A member of a collection is given
	// as a ledger.ID or as its path, and a target as its sheet's id. An element that an option function offers is
	// given as its [ledger.Address] or, in the acting sheet, as a member is.
	Inputs  map[string]any
	Dice    dice.Source  // by default cryptographic
	Shuffle dice.Source  // for dice.shuffle; by default Dice
	Console func(string) // hears console.log

	Sheet  string // the tree's own id
	Sheets Sheets // the other sheets; by default there are none
	// Knows reports whether the caller may choose an element, and read its name in a refusal. It is
	// asked only about the acting sheet and those that Sheets has found. By default the caller knows all.
	Knows func(ledger.Mention) bool
}

// Act runs an action. After an error no sheet has changed. The entry then has no changes
// and no line. It still holds what was rolled and, if they were sound, the inputs.
func (t *Tree) Act(a Action) (ledger.Entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := t.node(a.On)
	if n == nil {
		return ledger.Entry{}, noElement(a.On)
	}
	entry := ledger.Entry{Element: n.id, Framework: n.kind.ID, Action: a.ID, Secret: n.secrecy}
	action, err := n.action(a.ID)
	if err != nil {
		return entry, err
	}
	entry.Secret, entry.SecretInputs = max(n.secrecy, action.secrecy), action.secretInputs
	err = t.transact(sandbox.Budget, func(r *run) error {
		r.startAction(a, n, action)
		defer r.noteDice(&entry)
		if err := r.takeInputs(a.Inputs); err != nil {
			return err
		}
		defer r.noteInputs(&entry)
		t.book.reach(ActionPart, n.kind.ID, a.ID)
		if err := r.perform(); err != nil {
			return err
		}
		return r.finish(&entry)
	})
	return entry, err
}

func (n *node) action(id string) (*action, error) {
	if found := n.kind.actions[id]; found != nil {
		return found, nil
	}
	return nil, faultf(rulebook.CodeUnknownAction, "The Framework %s has no action %s.", n.kind.ID, rulebook.Quote(id)).
		suggest(id, n.kind.ActionIDs()).unknown()
}

func (r *run) startAction(a Action, actor *node, action *action) {
	r.tree.sheet, r.sheets, r.sees, r.actor, r.action = a.Sheet, a.Sheets, a.Knows, actor, action
	r.dice, r.shuffle, r.console = a.Dice, a.Shuffle, a.Console
}

func (r *run) perform() error {
	if r.action.Sets != "" {
		return r.actor.cell(r.action.Sets).set(r.values[0].Value)
	}
	r.give(r.actor)
	r.args = arguments(append(r.args[:0], r.actor.id), r.values)
	_, err := r.call(rights{role: binding.Action}, r.action.run, r.args...)
	return err
}

// finish settles what the action wrote, and completes its entry.
func (r *run) finish(entry *ledger.Entry) error {
	if err := r.checkBytes(); err != nil {
		return err
	}
	if err := r.settle(); err != nil {
		return r.blame(err)
	}
	line, err := r.line()
	if err != nil {
		return r.blame(err)
	}
	entry.Changes, entry.Removed, entry.Others, entry.Line = r.tree.changes, r.tree.removed, r.others(), line
	return nil
}

// blame adds the action's function to a fault that came before or after it ran.
func (r *run) blame(err error) error {
	if r.action.Sets != "" {
		return err
	}
	return reachedFrom(err, r.action.run)
}

// secretInputs lists those of an action or, where a is nil, of the constructor.
func secretInputs(f *rulebook.Framework, a *rulebook.Action) (secrets ordered.Map[ledger.Secrecy]) {
	for name := range f.InputsOf(a).All() {
		if secrecy := f.InputSecrecy(a, name); secrecy != ledger.Open {
			secrets.Set(name, secrecy)
		}
	}
	return secrets
}
