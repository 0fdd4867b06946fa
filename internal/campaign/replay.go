package campaign

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

// A Replay is what running a campaign's entries again found of one tree.
type Replay struct {
	Tree string
	// Difference is the first way in which the store is not what the entries lead to, or "".
	Difference string
	// Excused counts what an earlier edition of the engine stored, and this one works out otherwise.
	Excused      int
	FirstExcused string
}

// A replayer rebuilds a campaign's trees from its ledger.
type replayer struct {
	service  *Service
	from     store.Querier
	campaign string
	trees    map[string]*replayed
	open     map[string]openRoll // for constructors, by creationRollKey
	gathered []*record           // the rows of the entry to play next
}

// Replay runs every entry of a campaign again in order, with its recorded dice, and compares
// the result with what is stored. It reports on each tree that has a row or an entry.
func (s *Service) Replay(ctx context.Context, from store.Querier, campaign string) (found []Replay, err error) {
	r := &replayer{s, from, campaign, map[string]*replayed{}, map[string]openRoll{}, nil}
	err = store.EachEntry(ctx, from, campaign, func(entry store.Entry) error { return r.add(ctx, entry) })
	if err == nil {
		err = r.play(ctx)
	}
	if err != nil {
		return nil, err
	}
	heads, err := store.Heads(ctx, from, campaign)
	if err != nil {
		return nil, err
	}
	for _, head := range heads {
		r.tree(head.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(r.trees)) {
		t := r.trees[id]
		if t.found.Difference == "" {
			if err := t.note(t.compareStored(ctx, from)); err != nil {
				return nil, err
			}
		}
		found = append(found, t.found)
	}
	return found, nil
}

// tree finds or starts the replay of one.
func (r *replayer) tree(id string) *replayed {
	if r.trees[id] == nil {
		r.trees[id] = &replayed{tree: tree{campaign: r.campaign, id: id}, found: Replay{Tree: id}, earlier: new(recordedState)}
	}
	return r.trees[id]
}

// add gathers the rows of an entry, and plays the one before once its own are all there.
func (r *replayer) add(ctx context.Context, stored store.Entry) error {
	if stored.Tree == "" {
		err := r.play(ctx)
		row, damage := decodeRecord(stored) // FilingOf reports any
		if damage == nil && row.Kind == KindRoll && len(row.Rolls) == 1 {
			noteOpen(r.open, creationRollKey(row, row.Rolls[0].Input), row)
		}
		return err
	}
	row, err := r.decode(stored)
	if row == nil {
		return err
	}
	if row.Part == 0 {
		err = r.play(ctx)
	}
	r.gathered = append(r.gathered, row)
	return err
}

// decode gives nil for a row that is damaged, which its tree is then told.
func (r *replayer) decode(stored store.Entry) (*record, error) {
	row, err := decodeRecord(stored)
	switch {
	case err != nil:
	case row.Edition > runtime.Edition:
		err = fmt.Errorf("a later release of fabledc wrote entry %d; verify with that one", row.Seq)
	case row.root() != stored.Tree || row.Version != stored.Version:
		err = mismatchf("entry %d is filed under another element or version than its own", row.Seq)
	default:
		return row, nil
	}
	return nil, r.tree(stored.Tree).note(err)
}

// play replays the gathered entry. If that differs, so does every tree that it wrote, and none is followed further.
func (r *replayer) play(ctx context.Context) error {
	rows := r.gathered
	r.gathered = nil
	if rows == nil {
		return nil
	}
	e := &entryReplay{replayer: r, rows: rows}
	if differs := e.run(ctx); differs != nil {
		for _, row := range rows {
			if err := r.tree(row.root()).note(e.about(differs)); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// isDifference tells what is wrong with a campaign from a failure to look at it.
func isDifference(err error) bool {
	return errors.As(err, new(mismatch)) || errors.As(err, new(BundleError)) || errors.As(err, new(Unreadable))
}
