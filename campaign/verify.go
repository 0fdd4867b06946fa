package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/internal/store"
)

// A Verification is what replaying one campaign's ledger found.
type Verification struct {
	Entries, Elements int64
	// Differences has the first for each tree that has any, and for the log.
	Differences []string
}

// A mismatch is a way in which the store is not what its ledger leads to.
type mismatch struct{ error }

func mismatchf(format string, args ...any) error { return mismatch{fmt.Errorf(format, args...)} }

// Verify replays every entry of a campaign with its recorded dice, and compares
// the result with what is stored. Play may go on meanwhile. It is for the operator.
func (s *Service) Verify(ctx context.Context, campaign string) (v Verification, err error) {
	err = s.store.Snapshot(ctx, func(tx store.Tx) error {
		var seq int64
		var bundle, id string
		query := store.SQL(`SELECT seq, bundle, (SELECT count(*) FROM entries WHERE campaign = $1) FROM campaigns WHERE id = $1`, campaign)
		if found, err := store.Get(ctx, tx, query, &seq, &bundle, &v.Entries); err != nil {
			return err
		} else if !found {
			return NotFound("campaign")
		}
		if v.Entries != seq {
			v.Differences = append(v.Differences, fmt.Sprintf("the ledger should have %d entries, and has %d", seq, v.Entries))
		}
		var ids []string
		query = store.SQL(`SELECT id FROM trees WHERE campaign = $1 UNION SELECT tree FROM entries WHERE campaign = $1 AND tree IS NOT NULL ORDER BY 1`, campaign)
		err := tx.Each(ctx, query, []any{&id}, func() error {
			ids = append(ids, id)
			return nil
		})
		note := func(what string, err error) error {
			if errors.As(err, new(mismatch)) || errors.As(err, new(BundleError)) || errors.As(err, new(unreadable)) {
				v.Differences, err = append(v.Differences, fmt.Sprintf("%s: %v", what, err)), nil
			}
			return err
		}
		v.Elements = int64(len(ids))
		for i := 0; i < len(ids) && err == nil; i++ {
			r := &replay{service: s, tx: tx, tree: tree{campaign: campaign, id: ids[i]}}
			err = note("element "+ids[i], r.verify(ctx, bundle))
		}
		if err != nil {
			return err
		}
		return note("the log", verifyAudiences(ctx, tx, campaign))
	})
	return v, err
}

// verifyAudiences holds the index by which the log is read to the audiences that the entries name.
func verifyAudiences(ctx context.Context, tx store.Tx, campaign string) error {
	type listing struct {
		seq       int64
		who, tree string
	}
	var row listing
	listed := map[listing]bool{}
	query := store.SQL(`SELECT seq, who, tree FROM audiences WHERE campaign = $1`, campaign)
	err := tx.Each(ctx, query, []any{&row.seq, &row.who, &row.tree}, func() error {
		listed[row] = true
		return nil
	})
	if err != nil {
		return err
	}
	err = eachEntry(ctx, tx, campaign, func(r *record) error {
		for i := 0; i < len(r.Audience) && r.hasLine(); i++ {
			want := listing{r.Seq, r.Audience[i], r.root()}
			if !listed[want] {
				return mismatchf("the line of entry %d does not reach all of its audience", r.Seq)
			}
			delete(listed, want)
		}
		return nil
	})
	if err == nil && len(listed) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(listed)), func(a, b listing) int { return cmp.Compare(a.seq, b.seq) })
		return mismatchf("the line of entry %d reaches more than its audience", first.seq)
	}
	return err
}

func (r *replay) verify(ctx context.Context, bundle string) error {
	for more := true; more; {
		page, _, err := records(ctx, r.tx, store.SQL(`SELECT seq, body FROM entries
			WHERE tree = $2 AND version > $3 AND campaign = $1 ORDER BY version LIMIT 500`, r.campaign, r.id, r.version))
		if err != nil {
			return err
		}
		for _, record := range page {
			if err := r.step(ctx, record); err != nil {
				return fmt.Errorf("entry %d (%s): %w", record.Seq, record.Kind, err)
			}
		}
		more = page != nil
	}
	var stored tree
	var summary, rolls string
	query := store.SQL(`SELECT version, undo, owners, readers, removed, state, summary, rolls FROM trees WHERE campaign = $1 AND id = $2`, r.campaign, r.id)
	found, err := store.Get(ctx, r.tx, query, &stored.version, &stored.undo, &stored.owners, &stored.readers, &stored.removed, &stored.state, &summary, &rolls)
	switch {
	case err != nil:
		return err
	case !found:
		return mismatchf("it has entries, and no stored state")
	case r.live == nil:
		return mismatchf("it has stored state, and no entries")
	}
	stored.bundle, r.state = bundle, string(r.live.Save())
	return cmp.Or(compare(stored.outline(), r.outline()), compare(
		map[string]any{"summary": jsontext.Value(summary), "rolls": jsontext.Value(rolls)},
		map[string]any{"summary": r.summary(), "rolls": r.rolls}))
}

// outline is the part of a tree that its entries decide.
func (t *tree) outline() map[string]any {
	return map[string]any{
		"bundle": t.bundle, "version": t.version, "undo": t.undo, "removed": t.removed,
		"owners": t.owners.String(), "readers": t.readers.String(), "state": jsontext.Value(t.state),
	}
}

// compare names the first place at which two values differ as JSON.
func compare(stored, replayed any) error {
	var trees [2]any
	for i, value := range []any{stored, replayed} {
		data, err := json.Marshal(value)
		if err == nil {
			err = json.Unmarshal(data, &trees[i])
		}
		if err != nil {
			return mismatch{err}
		}
	}
	return compareAt("", trees[0], trees[1])
}

func compareAt(path string, stored, replayed any) error {
	a, b := parts(stored), parts(replayed)
	if a != nil && b != nil {
		for _, key := range union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))) {
			if err := compareAt(joinPath(path, key), a[key], b[key]); err != nil {
				return err
			}
		}
	} else if a != nil || b != nil || stored != replayed {
		was, _ := json.Marshal(stored, json.Deterministic(true))
		is, _ := json.Marshal(replayed, json.Deterministic(true))
		return mismatchf("%s is stored as %.200s, and replays as %.200s", path, was, is)
	}
	return nil
}

// parts gives an object's members or a list's items, and nil for a scalar.
func parts(value any) map[string]any {
	found, _ := value.(map[string]any)
	if list, ok := value.([]any); ok {
		found = map[string]any{}
		for i, item := range list {
			found[fmt.Sprint(i)] = item
		}
	}
	return found
}
