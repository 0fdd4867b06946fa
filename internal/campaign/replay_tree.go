package campaign

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

var errNotRestored error = mismatch{errors.New("this release cannot restore the state that an earlier one left")}

// A replayed is a tree as its entries so far lead to it.
type replayed struct {
	tree  // live is nil while this edition cannot restore what an earlier one wrote
	book  *runtime.Rulebook
	found Replay

	// earlier follows the entries for as long as all are of earlier editions, and is then nil.
	earlier *recordedState
}

// note keeps the tree's first difference, and returns any other error.
func (t *replayed) note(err error) error {
	if !isDifference(err) {
		return err
	}
	if t.found.Difference == "" {
		t.found.Difference = err.Error()
	}
	return nil
}

func (t *replayed) excuse(differs error) {
	if t.found.Excused == 0 {
		t.found.FirstExcused = differs.Error()
	}
	t.found.Excused++
}

// saved is the state that the entries have led to so far.
func (t *replayed) saved() ([]byte, error) {
	if t.live != nil {
		return t.live.Save(), nil
	} else if t.earlier != nil {
		return t.earlier.save(), nil
	}
	return nil, errNotRestored
}

// compareStored holds the tree's row to what its entries have led to.
func (t *replayed) compareStored(ctx context.Context, from store.Querier) error {
	row, bundle, err := store.LoadTree(ctx, from, t.campaign, t.id, 0)
	switch {
	case err != nil:
		return err
	case row == nil:
		return mismatchf("it has entries, and no stored state")
	case t.version == 0:
		return mismatchf("it has stored state, and no entries")
	case row.Veiled < t.veiled: // it may be more, by an upgrade that left the tree behind
		return mismatchf("players get entries from before an upgrade that made it more secret")
	case row.Removed:
		bundle = t.bundle // an upgrade may have left it behind
	}
	stored := tree{bundle: bundle, version: row.Version, undo: row.Undo, access: newAccess(row.Access), state: row.State}
	state, err := t.saved()
	if err != nil {
		return err
	}
	t.state = string(state)
	if err := compare(stored.outline(jsontext.Value(row.Rolls)), t.outline(t.rolls)); err != nil {
		return err
	}
	differs := t.compareDerived(row)
	if differs != nil && t.earlier != nil {
		t.excuse(differs)
		return nil
	}
	return differs
}

// outline is the part of a tree that its entries' writes decide.
func (t *tree) outline(rolls any) map[string]any {
	return map[string]any{
		"bundle": t.bundle, "version": t.version, "undo": t.undo, "rolls": rolls, "state": jsontext.Value(t.state),
		"owners": t.Owners.String(), "readers": t.Readers.String(), "removed": t.Removed, "discarded": t.discarded,
	}
}

// compareDerived checks what may follow from derived fields, which each edition works out for itself.
func (t *replayed) compareDerived(row *store.Tree) error {
	if t.live == nil {
		return errNotRestored
	}
	t.noteSeen()
	stored := map[string]any{"summary": jsontext.Value(row.Summary), "seen": row.Seen}
	return compare(stored, map[string]any{"summary": t.summary(), "seen": t.Seen})
}
