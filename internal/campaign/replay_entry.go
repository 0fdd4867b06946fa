package campaign

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

var errNotRestored error = mismatch{errors.New("this release cannot restore the state that an earlier one left")}

// A rerun has the engine work an entry out again, and gives a mismatch if that differs.
type rerun func() error

func nothingToRerun() error { return nil }

// account checks and follows all of an entry that no edition of the engine changes:
// its place, its rights, the rolls that it spends and the action that it undoes.
func (r *replayer) account(ctx context.Context, next *record) (rerun, error) {
	r.version++
	if next.Version != r.version {
		return nil, mismatchf("it is number %d of its element's entries, where %d should be", next.Version, r.version)
	} else if (r.version == 1) != (next.Kind == KindCreate) {
		return nil, mismatchf("an element's first entry, and no other, must create it")
	}
	switch next.Kind {
	case KindCreate, KindUpgrade:
		return r.begin(ctx, next)
	case KindAction, KindFailed:
		return r.act(next)
	case KindRoll:
		return r.roll(next)
	case KindUndo:
		return r.revert(ctx, next)
	case KindRemove, KindRestore:
		r.removed = next.Kind == KindRemove
		return nothingToRerun, nil
	case KindAccess:
		r.owners, r.readers = next.Owners, next.Readers
		return nothingToRerun, nil
	}
	return nil, mismatchf("an element has no entries of this kind")
}

// onLive makes a rerun that needs the tree's elements.
func (r *replayer) onLive(run rerun) rerun {
	return func() error {
		if r.live == nil {
			return errNotRestored
		}
		return run()
	}
}

func failsReplay(err error) error { return mismatchf("it fails when replayed: %w", err) }

// scripted gives the faces that the rule itself rolled.
func scripted(next *record) dice.Source {
	var faces []int
	for _, roll := range next.Rolls {
		if roll.Input == "" {
			faces = append(faces, roll.Dice.Draws()...)
		}
	}
	return dice.Scripted(faces...)
}

// begin replays what puts a tree on a bundle.
func (r *replayer) begin(ctx context.Context, next *record) (_ rerun, err error) {
	if r.book, err = r.service.book(ctx, r.from, next.Bundle); err != nil {
		return nil, err
	}
	r.bundle, r.undo = next.Bundle, 0
	r.cancelRolls()
	compareResult := func(entry ledger.Entry, err error) error {
		if err != nil {
			return failsReplay(err)
		}
		stored := map[string]any{"entry": next.Entry, "state": next.State}
		return compare(stored, map[string]any{"entry": entry, "state": jsontext.Value(r.live.Save())})
	}
	if next.Kind == KindUpgrade {
		return func() (err error) {
			before, err := r.saved()
			if err == nil {
				r.live, err = r.book.Restore(before)
			}
			return compareResult(next.Entry, err)
		}, nil
	}
	r.owners, r.readers = next.Owners, next.Readers
	creation := runtime.Creation{Framework: next.Framework, Parameters: maps.Collect(next.Inputs.All()), Dice: scripted(next)}
	return func() error {
		live, entry, err := r.book.Create(creation)
		r.live = live
		return compareResult(entry, err)
	}, nil
}

// actionOf returns the action that an entry names, or nil.
func (r *replayer) actionOf(next *record) *rulebook.Action {
	if f := r.book.Model().Framework(next.Framework); f != nil {
		return f.Action(next.Action)
	}
	return nil
}

func (r *replayer) roll(next *record) (rerun, error) {
	action := r.actionOf(next)
	if action == nil || len(next.Rolls) != 1 || r.live != nil && r.live.Framework(next.Element) == nil {
		return nil, mismatchf("it is not one roll for an action of this element")
	}
	r.noteRoll(next)
	return func() error {
		stored := next.Rolls[0]
		expr, err := rolledInput(action, stored.Input)
		if err != nil {
			return mismatch{err}
		}
		roll, err := expr.Roll(dice.Scripted(stored.Dice.Draws()...))
		if err != nil {
			return mismatch{err}
		}
		return compare(stored.Dice, roll)
	}, nil
}

func (r *replayer) act(next *record) (_ rerun, err error) {
	if next.Stopped {
		return nothingToRerun, nil
	}
	var spent []ledger.Roll
	if next.Kind == KindAction {
		if spent, err = r.spend(next); err != nil {
			return nil, err
		} else if next.Prior != r.undo {
			return nil, mismatchf("it follows the action %d, and names %d", r.undo, next.Prior)
		}
		r.undo = next.Version
	}
	inputs := maps.Collect(next.Inputs.All())
	for _, roll := range spent {
		inputs[roll.Input] = float64(roll.Dice.Total)
	}
	return r.onLive(func() error {
		entry, err := r.live.Act(runtime.Action{On: next.Element, ID: next.Action, Inputs: inputs, Dice: scripted(next)})
		if err != nil && next.Kind == KindAction {
			return failsReplay(err)
		} else if err == nil && next.Kind == KindFailed {
			return mismatchf("it succeeds when replayed")
		}
		entry.Rolls = append(spent, entry.Rolls...)
		return compare(next.Entry, entry)
	}), nil
}

// spend takes the open roll for each of an action's rolled inputs.
func (r *replayer) spend(next *record) (spent []ledger.Roll, err error) {
	action := r.actionOf(next)
	if action == nil {
		return nil, mismatchf("its bundle has no such action")
	}
	for name, in := range action.Inputs.All() {
		if in.Roll == "" {
			continue
		}
		roll := r.rolls[rollKey(next, name)]
		if roll.Version == 0 || roll.Member != next.Actor.ID || !slices.Contains(next.Spent, roll.Version) {
			return nil, mismatchf("it spends a roll for %s that its member did not have open", name)
		}
		spent = append(spent, ledger.Roll{Input: name, Dice: roll.Dice})
		delete(r.rolls, rollKey(next, name))
	}
	return spent, nil
}

func (r *replayer) revert(ctx context.Context, next *record) (rerun, error) {
	last, err := recordAt(ctx, r.from, r.campaign, r.id, r.undo)
	if err != nil {
		return nil, err
	} else if last == nil || next.Undoes != r.undo {
		return nil, mismatchf("it undoes something other than the last action")
	}
	r.undo = last.Prior
	changes := ledger.Revert(last.Changes)
	if err := compare(ledger.Entry{Changes: next.Changes}, ledger.Entry{Changes: changes}); err != nil {
		return nil, err
	}
	return r.onLive(func() error {
		if err := r.live.Apply(changes); err != nil {
			return failsReplay(err)
		}
		return nil
	}), nil
}
