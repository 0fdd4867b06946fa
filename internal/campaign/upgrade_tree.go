package campaign

import (
	"context"
	"errors"

	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

// A migrated is a tree on its way to the new bundle.
type migrated struct {
	migration.Outcome
	tree   string
	veil   bool    // players lose its earlier entries
	from   int64   // the tree's version
	record *record // nil if the tree stays behind
	save   store.Statement

	before, after access // which differ if it gains or loses onlookers, or goes with its supplement
}

// migrateAll migrates each tree that has changed since the last try.
func (u *upgrader) migrateAll(ctx context.Context) (all []migrated, err error) {
	heads, err := store.Heads(ctx, u.store, u.campaign)
	if err != nil {
		return nil, err
	}
	for _, head := range heads {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if u.trees[head.ID].from != head.Version {
			if u.trees[head.ID], err = u.migrate(ctx, head.ID); err != nil {
				return nil, err
			}
		}
		all = append(all, u.trees[head.ID])
	}
	return all, nil
}

func (u *upgrader) migrate(ctx context.Context, id string) (m migrated, err error) {
	t, err := u.loadTree(ctx, u.campaign, id, nil)
	if err != nil {
		return m, err
	} else if t == nil {
		return m, errors.New("the campaign has been erased")
	}
	m.tree, m.from, m.before = id, t.version, t.access
	root, err := migration.Root(id, []byte(t.state))
	if err != nil {
		return m, err
	}
	m.veil, err = u.mustVeil(ctx, id, root)
	if err != nil || t.discarded {
		return m, err
	}
	if t.Removed {
		if behind, err := u.isLeftBehind(ctx, t); err != nil || behind {
			return m, err
		}
	}
	if t.live, m.Outcome, err = u.plan.Migrate(id, []byte(t.state), root, !t.Removed); err != nil || t.live == nil {
		return m, err
	}
	r := &record{Time: u.now(), Name: nameIn(t.live.View().Fields)}
	r.Element, r.Framework = ledger.Root, root.Framework
	if m.Dropped {
		r.Kind, t.Removed = KindRemove, true
	} else {
		r.Kind, r.State = KindUpgrade, t.live.Save()
		t.bundle, t.undo = u.target.Model().Hash, 0
		t.cancelRolls()
	}
	t.stamp(r)
	r.Public = t.Seen && !m.Dropped
	m.record, m.after = r, t.access
	m.save, err = t.save(0)
	return m, err
}

// isLeftBehind reports whether an upgrade had to leave a removed tree on an earlier bundle.
func (s *Service) isLeftBehind(ctx context.Context, t *tree) (bool, error) {
	last, err := t.recordAt(ctx, s.store, t.version)
	return err == nil && last.Bundle != t.bundle, err
}

// mustVeil reports whether a tree holds, or once held, an element of a Framework that the upgrade makes more secret.
// Its earlier entries were hidden by the earlier bundle's secrets, and so would tell players what is now one.
func (u *upgrader) mustVeil(ctx context.Context, id string, root *ledger.Element) (veil bool, err error) {
	if !u.plan.AddsSecrets() || u.plan.HoldsMoreSecret(root) {
		return u.plan.AddsSecrets(), nil
	}
	err = store.EachTreeEntry(ctx, u.store, u.campaign, id, func(entry store.Entry) error {
		r, err := decodeRecord(entry)
		if err != nil {
			return err
		}
		// An element enters a tree with a state, which most entries lack, or with a change.
		made, _ := migration.Root(id, r.State)
		veil = veil || u.plan.HoldsMoreSecret(made)
		for _, change := range r.Changes {
			veil = veil || u.plan.HoldsMoreSecret(change.Member)
		}
		return nil
	})
	return veil, err
}
