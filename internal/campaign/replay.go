package campaign

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

// A Replay is what running one tree's entries again found.
type Replay struct {
	// Difference is the first way in which the store is not what the entries lead to, or "".
	Difference string
	// Excused counts what an earlier edition of the engine stored, and this one works out otherwise.
	Excused      int
	FirstExcused string
}

// A replayer rebuilds one tree from its entries.
type replayer struct {
	service *Service
	from    store.Querier
	found   Replay
	book    *runtime.Rulebook
	tree    // live is nil while this edition cannot restore what an earlier one wrote

	// earlier follows the entries for as long as all are of earlier editions, and is then nil.
	earlier *recordedState
}

// Replay runs every entry of a tree again, with its recorded dice, and compares the result with what is stored.
func (s *Service) Replay(ctx context.Context, from store.Querier, campaign, id string) (Replay, error) {
	r := &replayer{service: s, from: from, tree: tree{campaign: campaign, id: id}, earlier: new(recordedState)}
	err := r.run(ctx)
	if errors.As(err, new(mismatch)) || errors.As(err, new(BundleError)) || errors.As(err, new(unreadable)) {
		r.found.Difference = err.Error()
		return r.found, nil
	}
	return r.found, err
}

func (r *replayer) run(ctx context.Context) error {
	for {
		page, err := decodePage(store.TreeEntriesAfter(ctx, r.from, r.campaign, r.id, r.version))
		if err != nil {
			return err
		} else if page == nil {
			return r.compareStored(ctx)
		}
		for _, next := range page {
			if err := r.step(ctx, next); err != nil {
				return aboutEntry(next, err)
			}
		}
	}
}

func aboutEntry(r *record, err error) error {
	return fmt.Errorf("entry %d (%s): %w", r.Seq, r.Kind, err)
}

// step replays one entry. Where one of an earlier edition runs differently, it goes on from the recorded writes.
func (r *replayer) step(ctx context.Context, next *record) error {
	if next.Edition > runtime.Edition {
		return errors.New("a later release of fabledc wrote it; verify with that one")
	} else if next.Edition == runtime.Edition {
		r.earlier = nil
	}
	rerun, err := r.account(ctx, next)
	if err != nil {
		return err
	}
	differs := rerun()
	if r.earlier == nil {
		return differs
	}
	if err := r.earlier.follow(next); err != nil {
		return err
	}
	if differs != nil {
		r.excuse(aboutEntry(next, differs))
		r.live, _ = r.book.Restore(r.earlier.save()) // if this fails, the next entry differs too
	}
	return nil
}

func (r *replayer) excuse(differs error) {
	if r.found.Excused == 0 {
		r.found.FirstExcused = differs.Error()
	}
	r.found.Excused++
}

// saved is the state that the entries have led to so far.
func (r *replayer) saved() ([]byte, error) {
	if r.live != nil {
		return r.live.Save(), nil
	} else if r.earlier != nil {
		return r.earlier.save(), nil
	}
	return nil, errNotRestored
}

// compareStored holds the tree's row to what its entries have led to.
func (r *replayer) compareStored(ctx context.Context) error {
	row, bundle, err := store.LoadTree(ctx, r.from, r.campaign, r.id, 0)
	switch {
	case err != nil:
		return err
	case row == nil:
		return mismatchf("it has entries, and no stored state")
	case r.version == 0:
		return mismatchf("it has stored state, and no entries")
	case row.Removed:
		bundle = r.bundle // an upgrade may have left it behind
	}
	stored := tree{bundle: bundle, version: row.Version, undo: row.Undo, access: newAccess(row.Access), state: row.State}
	state, err := r.saved()
	if err != nil {
		return err
	}
	r.state = string(state)
	if err := compare(stored.outline(jsontext.Value(row.Rolls)), r.outline(r.rolls)); err != nil {
		return err
	}
	// A summary may hold derived values, which each edition works out for itself.
	differs := errNotRestored
	if r.live != nil {
		differs = compare(map[string]any{"summary": jsontext.Value(row.Summary)}, map[string]any{"summary": r.summary()})
	}
	if differs != nil && r.earlier != nil {
		r.excuse(differs)
		return nil
	}
	return differs
}

// outline is the part of a tree that its entries' writes decide.
func (t *tree) outline(rolls any) map[string]any {
	return map[string]any{
		"bundle": t.bundle, "version": t.version, "undo": t.undo, "removed": t.removed, "rolls": rolls,
		"owners": t.owners.String(), "readers": t.readers.String(), "state": jsontext.Value(t.state),
	}
}
