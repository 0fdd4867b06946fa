package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
)

// A Verification is what replaying one campaign's ledger found.
type Verification struct {
	Entries, Elements int64
	// Differences has the first for each tree that has any, and for the log.
	Differences []string
	// Notes name the trees with entries that an earlier edition of the engine worked out otherwise.
	Notes []string
}

// Verify replays every entry of a campaign with its recorded dice, and compares
// the result with what is stored. Play may go on meanwhile.
func Verify(ctx context.Context, s *campaign.Service, id string) (v Verification, err error) {
	err = s.Annex().Store.Snapshot(ctx, func(tx store.Tx) error {
		c, err := campaign.Stored(ctx, tx, id)
		if err != nil {
			return err
		}
		if v.Entries, err = store.CountEntries(ctx, tx, id); err != nil {
			return err
		} else if v.Entries != c.Seq {
			v.differsf("the ledger should have %d entries, and has %d", c.Seq, v.Entries)
		}
		if err := v.checkTrees(ctx, s, tx, id); err != nil {
			return err
		}
		return v.checkLog(ctx, tx, id)
	})
	return v, err
}

func (v *Verification) differsf(format string, args ...any) {
	v.Differences = append(v.Differences, fmt.Sprintf(format, args...))
}

func (v *Verification) checkTrees(ctx context.Context, s *campaign.Service, tx store.Tx, id string) error {
	trees, err := s.Replay(ctx, tx, id)
	if err != nil {
		return err
	}
	v.Elements = int64(len(trees))
	for _, found := range trees {
		if found.Difference != "" {
			v.differsf("element %s: %s", found.Tree, found.Difference)
		}
		if found.Excused > 0 {
			v.Notes = append(v.Notes, fmt.Sprintf(
				"element %s: this release works out %d of an earlier one's results otherwise, "+
					"and went on from what was recorded. The first: %s", found.Tree, found.Excused, found.FirstExcused))
		}
	}
	return nil
}

// checkLog holds the index by which the log is read to the audiences that the entries name.
func (v *Verification) checkLog(ctx context.Context, tx store.Tx, id string) error {
	rows, err := store.Deliveries(ctx, tx, id)
	if err != nil {
		return err
	}
	unclaimed := map[store.Delivery]bool{}
	for _, row := range rows {
		unclaimed[row] = true
	}
	var differs error
	err = store.EachEntry(ctx, tx, id, func(entry store.Entry) error {
		_, deliveries, err := campaign.FilingOf(entry)
		for _, wanted := range deliveries {
			if !unclaimed[wanted] {
				differs = fmt.Errorf("the line of entry %d does not reach all of its audience", wanted.Seq)
			}
			delete(unclaimed, wanted)
		}
		return cmp.Or(err, differs)
	})
	switch {
	case differs != nil || errors.As(err, new(campaign.Unreadable)):
		v.differsf("the log: %v", err)
	case err != nil:
		return err
	case len(unclaimed) > 0:
		bySeq := func(a, b store.Delivery) int { return cmp.Compare(a.Seq, b.Seq) }
		first := slices.MinFunc(slices.Collect(maps.Keys(unclaimed)), bySeq)
		v.differsf("the log: the line of entry %d reaches more than its audience", first.Seq)
	}
	return nil
}
