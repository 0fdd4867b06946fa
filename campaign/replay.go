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

func (r *replay) step(ctx context.Context, record *Record) error {
	if r.version++; record.Version != r.version {
		return mismatchf("it is number %d of its element's entries, where %d should be", record.Version, r.version)
	} else if (r.live == nil) != (record.Kind == KindCreate) {
		return mismatchf("an element's first entry, and no other, must create it")
	}
	switch record.Kind {
	case KindCreate, KindUpgrade:
		return r.begin(ctx, record)
	case KindAction, KindFailed:
		return r.act(record)
	case KindRoll:
		return r.roll(record)
	case KindUndo:
		return r.revert(ctx, record)
	case KindAccess:
		r.access = access{record.Owners, record.Readers}
		return nil
	}
	return mismatchf("an element has no entries of this kind")
}

// scripted gives the faces that the rule itself rolled.
func scripted(record *Record) dice.Source {
	var faces []int
	for _, roll := range record.Rolls {
		if roll.Input == "" {
			faces = append(faces, roll.Dice.Draws()...)
		}
	}
	return dice.Scripted(faces...)
}

// begin replays what puts a tree on a bundle.
func (r *replay) begin(ctx context.Context, record *Record) error {
	book, err := r.service.book(ctx, r.tx, record.Bundle)
	if err != nil {
		return err
	}
	entry := record.Entry
	if record.Kind == KindUpgrade {
		r.live, err = book.Restore(r.live.Save())
	} else {
		r.access = access{record.Owners, record.Readers}
		r.live, entry, err = book.Create(runtime.Creation{Framework: record.Framework, Parameters: maps.Collect(record.Inputs.All()), Dice: scripted(record)})
	}
	if err != nil {
		return mismatchf("it fails when replayed: %w", err)
	}
	r.bundle, r.undo = record.Bundle, 0
	r.cancelRolls()
	return compare(map[string]any{"entry": record.Entry, "state": record.State}, map[string]any{"entry": entry, "state": jsontext.Value(r.live.Save())})
}

func (r *replay) roll(record *Record) error {
	f := r.live.Framework(record.Element)
	if f == nil || f.Action(record.Action) == nil || len(record.Rolls) != 1 {
		return mismatchf("it is not one roll for an action of this element")
	}
	stored := record.Rolls[0]
	expr, err := rolledInput(f.Action(record.Action), stored.Input)
	if err != nil {
		return mismatch{err}
	}
	roll, err := expr.Roll(dice.Scripted(stored.Dice.Draws()...))
	if err != nil {
		return mismatch{err}
	}
	r.noteRoll(record)
	return compare(stored.Dice, roll)
}

func (r *replay) act(record *Record) error {
	if record.Stopped {
		return nil
	}
	inputs := maps.Collect(record.Inputs.All())
	var spent []ledger.Roll
	if f := r.live.Framework(record.Element); f != nil && f.Action(record.Action) != nil && record.Kind == KindAction {
		for name, in := range f.Action(record.Action).Inputs.All() {
			if in.Roll == "" {
				continue
			}
			roll := r.rolls[rollKey(record, name)]
			if roll.Version == 0 || roll.Member != record.Actor.ID || !slices.Contains(record.Spent, roll.Version) {
				return mismatchf("it spends a roll for %s that its member did not have open", name)
			}
			spent, inputs[name] = append(spent, ledger.Roll{Input: name, Dice: roll.Dice}), float64(roll.Dice.Total)
			delete(r.rolls, rollKey(record, name))
		}
	}
	entry, err := r.live.Act(runtime.Action{On: record.Element, ID: record.Action, Inputs: inputs, Dice: scripted(record)})
	switch {
	case err != nil && record.Kind == KindAction:
		return mismatchf("it fails when replayed: %w", err)
	case err == nil && record.Kind == KindFailed:
		return mismatchf("it succeeds when replayed")
	case err == nil && record.Prior != r.undo:
		return mismatchf("it follows the action %d, and names %d", r.undo, record.Prior)
	case err == nil:
		r.undo = record.Version
	}
	entry.Rolls = append(spent, entry.Rolls...)
	return compare(record.Entry, entry)
}

func (r *replay) revert(ctx context.Context, record *Record) error {
	last, err := recordAt(ctx, r.tx, r.campaign, r.id, r.undo)
	if err != nil {
		return err
	} else if last == nil || record.Undoes != r.undo {
		return mismatchf("it undoes something other than the last action")
	}
	changes := ledger.Revert(last.Changes)
	if err := r.live.Apply(changes); err != nil {
		return mismatchf("it fails when replayed: %w", err)
	}
	r.undo = last.Prior
	return compare(ledger.Entry{Changes: record.Changes}, ledger.Entry{Changes: changes})
}
