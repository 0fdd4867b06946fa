package campaign

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A replay rebuilds one tree from its entries.
type replay struct {
	service *Service
	tx      store.Tx
	tree
}

func (r *replay) step(ctx context.Context, next *record) error {
	if r.version++; next.Version != r.version {
		return mismatchf("it is number %d of its element's entries, where %d should be", next.Version, r.version)
	} else if (r.live == nil) != (next.Kind == KindCreate) {
		return mismatchf("an element's first entry, and no other, must create it")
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
		return nil
	case KindAccess:
		r.access = access{owners: next.Owners, readers: next.Readers}
		return nil
	}
	return mismatchf("an element has no entries of this kind")
}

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
func (r *replay) begin(ctx context.Context, next *record) error {
	book, err := r.service.book(ctx, r.tx, next.Bundle)
	if err != nil {
		return err
	}
	entry := next.Entry
	if next.Kind == KindUpgrade {
		r.live, err = book.Restore(r.live.Save())
	} else {
		r.access = access{owners: next.Owners, readers: next.Readers}
		r.live, entry, err = book.Create(runtime.Creation{Framework: next.Framework, Parameters: maps.Collect(next.Inputs.All()), Dice: scripted(next)})
	}
	if err != nil {
		return mismatchf("it fails when replayed: %w", err)
	}
	r.bundle, r.undo = next.Bundle, 0
	r.cancelRolls()
	return compare(map[string]any{"entry": next.Entry, "state": next.State}, map[string]any{"entry": entry, "state": jsontext.Value(r.live.Save())})
}

func (r *replay) roll(next *record) error {
	f := r.live.Framework(next.Element)
	if f == nil || f.Action(next.Action) == nil || len(next.Rolls) != 1 {
		return mismatchf("it is not one roll for an action of this element")
	}
	stored := next.Rolls[0]
	expr, err := rolledInput(f.Action(next.Action), stored.Input)
	if err != nil {
		return mismatch{err}
	}
	roll, err := expr.Roll(dice.Scripted(stored.Dice.Draws()...))
	if err != nil {
		return mismatch{err}
	}
	r.noteRoll(next)
	return compare(stored.Dice, roll)
}

func (r *replay) act(next *record) error {
	if next.Stopped {
		return nil
	}
	inputs := maps.Collect(next.Inputs.All())
	var spent []ledger.Roll
	if f := r.live.Framework(next.Element); f != nil && f.Action(next.Action) != nil && next.Kind == KindAction {
		for name, in := range f.Action(next.Action).Inputs.All() {
			if in.Roll == "" {
				continue
			}
			roll := r.rolls[rollKey(next, name)]
			if roll.Version == 0 || roll.Member != next.Actor.ID || !slices.Contains(next.Spent, roll.Version) {
				return mismatchf("it spends a roll for %s that its member did not have open", name)
			}
			spent, inputs[name] = append(spent, ledger.Roll{Input: name, Dice: roll.Dice}), float64(roll.Dice.Total)
			delete(r.rolls, rollKey(next, name))
		}
	}
	entry, err := r.live.Act(runtime.Action{On: next.Element, ID: next.Action, Inputs: inputs, Dice: scripted(next)})
	switch {
	case err != nil && next.Kind == KindAction:
		return mismatchf("it fails when replayed: %w", err)
	case err == nil && next.Kind == KindFailed:
		return mismatchf("it succeeds when replayed")
	case err == nil && next.Prior != r.undo:
		return mismatchf("it follows the action %d, and names %d", r.undo, next.Prior)
	case err == nil:
		r.undo = next.Version
	}
	entry.Rolls = append(spent, entry.Rolls...)
	return compare(next.Entry, entry)
}

func (r *replay) revert(ctx context.Context, next *record) error {
	last, err := recordAt(ctx, r.tx, r.campaign, r.id, r.undo)
	if err != nil {
		return err
	} else if last == nil || next.Undoes != r.undo {
		return mismatchf("it undoes something other than the last action")
	}
	changes := ledger.Revert(last.Changes)
	if err := r.live.Apply(changes); err != nil {
		return mismatchf("it fails when replayed: %w", err)
	}
	r.undo = last.Prior
	return compare(ledger.Entry{Changes: next.Changes}, ledger.Entry{Changes: changes})
}
