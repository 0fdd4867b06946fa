package campaign

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

func (e *entryReplay) act(t *replayed, row *record) (_ rerun, err error) {
	if row.Stopped && row.Kind == KindFailed {
		return nothingToRerun, nil
	}
	var spent []ledger.Roll
	if row.Kind == KindAction {
		if spent, err = t.spend(row); err != nil {
			return nil, err
		}
		if err := e.stack(); err != nil {
			return nil, err
		}
	}
	inputs := maps.Collect(row.Inputs.All())
	for _, roll := range spent {
		inputs[roll.Input] = float64(roll.Dice.Total)
	}
	return func() error {
		if t.live == nil {
			return errNotRestored
		}
		entry, err := t.live.Act(runtime.Action{
			On: row.Element, ID: row.Action, Inputs: inputs, Sheet: t.id, Sheets: e,
			Dice: scripted(row), Shuffle: dice.Scripted(row.Shuffles...),
		})
		switch {
		case isDifference(err):
			return err
		case err != nil && row.Kind == KindAction:
			return failsReplay(err)
		case err == nil && row.Kind == KindFailed:
			return mismatchf("it succeeds when replayed")
		}
		entry.Rolls = append(spent, entry.Rolls...)
		if err := compare(joinRows(e.rows), entry); err != nil {
			return err
		}
		return e.compareCreated()
	}, nil
}

// spend takes the open roll for each of an action's rolled inputs.
func (t *replayed) spend(row *record) (spent []ledger.Roll, err error) {
	action := t.actionOf(row)
	if action == nil {
		return nil, mismatchf("its bundle has no such action")
	}
	for name, in := range action.Inputs.All() {
		if in.Roll == "" {
			continue
		}
		roll := t.rolls[rollKey(row, name)]
		if roll.Version == 0 || roll.Member != row.Actor.ID || !slices.Contains(row.Spent, roll.Version) {
			return nil, mismatchf("it spends a roll for %s that its member did not have open", name)
		}
		spent = append(spent, row.spentRoll(name, roll.Dice))
		delete(t.rolls, rollKey(row, name))
	}
	return spent, nil
}

// stack makes an action the next to undo in each tree that it wrote, and puts those that it made on its bundle.
func (e *entryReplay) stack() error {
	for i, t := range e.written {
		row := e.rows[i]
		if row.Prior != t.undo {
			return mismatchf("it follows the action %d, and names %d", t.undo, row.Prior)
		} else if t.Removed {
			return mismatchf("it writes the element %s, which was removed", t.id)
		}
		t.undo = row.Version
		if row.Created {
			t.book, t.bundle = e.written[0].book, e.written[0].bundle
		}
	}
	return nil
}

// Sheet implements runtime.Sheets.
func (e *entryReplay) Sheet(id string) (*runtime.Tree, error) {
	t := e.trees[id]
	if t == nil || t.Removed {
		return nil, nil
	}
	e.read = append(e.read, t)
	if t.found.Difference != "" {
		return nil, mismatchf("it reads the element %s, which differs already", id)
	} else if t.live == nil {
		return nil, errNotRestored
	}
	return t.live, nil
}

// Add implements runtime.Sheets, with the ids that were recorded. A failed action's were not.
func (e *entryReplay) Add(live *runtime.Tree) string {
	e.made++
	left := e.made
	for i, t := range e.written {
		if e.rows[i].Created {
			left--
		}
		if left == 0 {
			t.live = live
			return t.id
		}
	}
	return fmt.Sprint("new-", e.made)
}

// compareCreated checks the state that is recorded of each tree that the rule made.
func (e *entryReplay) compareCreated() error {
	for i, t := range e.written {
		if row := e.rows[i]; row.Created {
			stored, replayed := map[string]any{"state": row.State}, map[string]any{"state": jsontext.Value(t.live.Save())}
			if err := compare(stored, replayed); err != nil {
				return err
			}
		}
	}
	return nil
}

// revert holds an undo to the last action of every tree that this wrote.
func (e *entryReplay) revert(ctx context.Context) (rerun, error) {
	acting := e.written[0]
	last, err := recordAt(ctx, e.from, e.campaign, acting.id, acting.undo)
	if err != nil {
		return nil, err
	} else if last == nil {
		return nil, mismatchf("there is no action for it to undo")
	}
	done, err := wholeEntry(ctx, e.from, e.campaign, last)
	if err != nil {
		return nil, err
	} else if !slices.Equal(sheetsOf(done), sheetsOf(e.rows)) {
		return nil, mismatchf("it is not about the elements that the last action wrote")
	}
	changes := make([][]ledger.Change, len(done))
	for i, last := range done {
		t, row := e.written[i], e.rows[i]
		if row.Undoes != t.undo || last.Version != t.undo {
			return nil, mismatchf("it undoes something other than the last action")
		}
		wanted := last.undoIn(&t.tree)
		if err := compare(row.effect(), wanted.effect()); err != nil {
			return nil, err
		}
		t.undo, changes[i] = last.Prior, wanted.Changes
	}
	return func() error {
		for i, t := range e.written {
			if t.live == nil {
				return errNotRestored
			} else if err := t.live.Apply(changes[i]); err != nil {
				return failsReplay(err)
			}
		}
		return nil
	}, nil
}

// effect is what an undo's record does to its tree.
func (r *record) effect() map[string]any {
	return map[string]any{"changes": r.Changes, "removed": r.Removed, "returned": r.Returned, "discarded": r.Discarded}
}
