package campaign

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An entryReplay plays one entry again.
type entryReplay struct {
	*replayer
	rows    []*record   // the acting tree's first
	written []*replayed // the tree of each row
	read    []*replayed // those that its rule asked for
	made    int         // how many trees its rule has created
}

// A rerun has the engine work an entry out again, and gives a mismatch if that differs.
type rerun func() error

func nothingToRerun() error { return nil }

func (e *entryReplay) about(err error) error {
	return fmt.Errorf("entry %d (%s): %w", e.rows[0].Seq, e.rows[0].Kind, err)
}

// run goes on from the recorded writes where an entry of an earlier edition runs differently.
func (e *entryReplay) run(ctx context.Context) error {
	if err := e.place(); err != nil {
		return err
	}
	rerun, err := e.account(ctx)
	if err != nil {
		return err
	}
	differs := rerun()
	for i, t := range e.written {
		t.follow(e.rows[i])
		if t.earlier != nil {
			if err := t.earlier.follow(e.rows[i]); err != nil {
				return err
			}
		}
	}
	if differs == nil {
		return nil
	}
	involved := slices.Concat(e.written, e.read)
	if slices.ContainsFunc(involved, func(t *replayed) bool { return t.earlier == nil || t.found.Difference != "" }) {
		return differs
	}
	e.written[0].excuse(e.about(differs))
	for _, t := range involved {
		t.live, _ = t.book.Restore(t.earlier.save()) // if this fails, the tree's next entry differs too
	}
	return nil
}

// place checks that the entry is whole, and that each row is the next of its tree.
func (e *entryReplay) place() error {
	first := e.rows[0]
	if first.Written != len(e.rows)-1 || first.Written > 0 && first.Kind != KindAction && first.Kind != KindUndo {
		return mismatchf("it should have written %d other elements, and has written %d", first.Written, len(e.rows)-1)
	}
	for i, row := range e.rows {
		t := e.tree(row.root())
		t.version++
		switch {
		case t.found.Difference != "":
			return mismatchf("it writes the element %s, which differs already", t.id)
		case row.Part != i || row.Kind != first.Kind:
			return mismatchf("entry %d is no part of it", row.Seq)
		case row.Version != t.version:
			return mismatchf("it is number %d of its element's entries, where %d should be", row.Version, t.version)
		case (t.version == 1) != (row.Kind == KindCreate || row.Created && i > 0):
			return mismatchf("an element's first entry, and no other, must create it")
		}
		if row.Edition == runtime.Edition {
			t.earlier = nil
		}
		e.written = append(e.written, t)
	}
	return nil
}

// account checks and follows all of an entry that no edition of the engine changes:
// its rights, the rolls that it spends and the action that it undoes.
func (e *entryReplay) account(ctx context.Context) (rerun, error) {
	t, row := e.written[0], e.rows[0]
	switch row.Kind {
	case KindCreate, KindUpgrade:
		return e.begin(ctx, t, row)
	case KindAction, KindFailed:
		return e.act(t, row)
	case KindRoll:
		return t.roll(row)
	case KindUndo:
		return e.revert(ctx)
	case KindRemove, KindRestore:
		if t.discarded {
			return nil, mismatchf("its element is gone for good")
		}
		t.Removed = row.Kind == KindRemove
		return nothingToRerun, nil
	case KindAccess:
		t.Owners, t.Readers = row.Owners, row.Readers
		return nothingToRerun, nil
	}
	return nil, mismatchf("an element has no entries of this kind")
}

func failsReplay(err error) error { return mismatchf("it fails when replayed: %w", err) }

// scripted gives the faces that the rule itself rolled.
func scripted(row *record) dice.Source {
	var faces []int
	for _, roll := range row.Rolls {
		if roll.Input == "" {
			faces = append(faces, roll.Dice.Draws()...)
		}
	}
	return dice.Scripted(faces...)
}

// begin replays what puts a tree on a bundle.
func (e *entryReplay) begin(ctx context.Context, t *replayed, row *record) (_ rerun, err error) {
	earlier := t.book
	if t.book, err = e.service.book(ctx, e.from, row.Bundle); err != nil {
		return nil, err
	}
	t.bundle, t.undo, t.veiled = row.Bundle, 0, max(t.veiled, row.Veils)
	t.cancelRolls()
	compareResult := func(entry ledger.Entry, err error) error {
		if err != nil {
			return failsReplay(err)
		}
		stored := map[string]any{"entry": row.Entry, "state": row.State}
		return compare(stored, map[string]any{"entry": entry, "state": jsontext.Value(t.live.Save())})
	}
	if row.Kind == KindUpgrade {
		return func() error {
			before, err := t.saved()
			if err == nil {
				t.live, err = migration.Redo(earlier, t.book, before)
			}
			return compareResult(row.Entry, err)
		}, nil
	}
	t.Owners, t.Readers = row.Owners, row.Readers
	rolled, err := e.spendOnCreation(t.book.Model().Framework(row.Framework), row)
	if err != nil {
		return nil, err
	}
	return func() error {
		live, entry, err := t.book.Create(runtime.Creation{
			Framework: row.Framework, Parameters: maps.Collect(row.Inputs.All()),
			Dice: scripted(row), Shuffle: dice.Scripted(row.Shuffles...),
		})
		t.live, entry.Rolls = live, append(rolled, entry.Rolls...)
		return compareResult(entry, err)
	}, nil
}

// actionOf returns the action that an entry names, or nil.
func (t *replayed) actionOf(row *record) *rulebook.Action {
	if f := t.book.Model().Framework(row.Framework); f != nil {
		return f.Action(row.Action)
	}
	return nil
}

func (t *replayed) roll(row *record) (rerun, error) {
	action := t.actionOf(row)
	if action == nil || len(row.Rolls) != 1 || t.live != nil && t.live.Framework(row.Element) == nil {
		return nil, mismatchf("it is not one roll for an action of this element")
	}
	t.noteRoll(row)
	return func() error {
		stored := row.Rolls[0]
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
