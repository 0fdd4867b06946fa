package campaign

import (
	"context"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

const (
	upgradeTries = 4
	// holdTime is how long an upgrade that play keeps overtaking may make that play wait, at each try.
	holdTime = 10 * time.Second
)

// An upgrader keeps each tree's migration from one try to the next.
type upgrader struct {
	*Service
	migration.UpgradeOptions
	campaign string
	target   *runtime.Rulebook
	receipt  Receipt[migration.Upgrade]

	plan   *migration.Plan // nil for a campaign that has had no bundle, and so has no trees
	trees  map[string]migrated
	backup string
}

// Upgrade moves a campaign to another bundle: every element, or if there are any refusals, none.
// It is for the operator's commands.
func (s *Service) Upgrade(
	ctx context.Context, campaign string, options migration.UpgradeOptions,
) (migration.Upgrade, error) {
	return s.upgrade(ctx, campaign, options, NoReceipt)
}

// Upgrade is [Service.Upgrade] for the caller's campaign, if they are the operator.
func (c *Caller) Upgrade(ctx context.Context, options migration.UpgradeOptions) (migration.Upgrade, error) {
	return Once(ctx, c, func(ctx context.Context, receipt Receipt[migration.Upgrade]) (migration.Upgrade, error) {
		return c.service.upgrade(ctx, c.Campaign.ID, options, receipt)
	})
}

// upgradeTarget finds the bundle that has a hash, or for "" the service's.
func (s *Service) upgradeTarget(ctx context.Context, hash string) (*runtime.Rulebook, error) {
	missing := BadInput("bundle", "There is no such bundle to upgrade to. Upload one, and give its hash.")
	if hash == "" && s.current != nil {
		return s.current, nil
	} else if _, err := hex.DecodeString(hash); err != nil {
		return nil, missing
	}
	book, err := s.book(ctx, s.store, hash)
	if errors.As(err, new(BundleError)) {
		return nil, missing
	}
	return book, err
}

func (s *Service) upgrade(
	ctx context.Context, campaign string, options migration.UpgradeOptions, receipt Receipt[migration.Upgrade],
) (migration.Upgrade, error) {
	target, err := s.upgradeTarget(ctx, options.Bundle)
	if err != nil {
		return migration.Upgrade{}, err
	}
	u := &upgrader{
		Service: s, UpgradeOptions: options, campaign: campaign, target: target, receipt: receipt,
		trees: map[string]migrated{},
	}
	for try := 1; ; try++ {
		result, err := u.attempt(ctx)
		if !errors.Is(err, store.ErrConflict) || try == upgradeTries {
			if try > 1 {
				err = errors.Join(err, s.store.Commit(campaign, store.Hold(campaign, 0)))
			}
			return result, err
		}
		if err := s.store.Commit(campaign, store.Hold(campaign, time.Now().Add(holdTime).UnixMilli())); err != nil {
			return result, err
		}
	}
}

// attempt migrates in memory. Its commit conflicts if the campaign has had an entry since it began.
func (u *upgrader) attempt(ctx context.Context) (result migration.Upgrade, err error) {
	c, err := Stored(ctx, u.store, u.campaign)
	if err != nil || c.Bundle == u.target.Model().Hash {
		return result, err
	}
	if c.Bundle != "" {
		old, err := u.book(ctx, u.store, c.Bundle)
		if err != nil {
			return result, err
		}
		u.plan, result = migration.NewPlan(old, u.target, u.UpgradeOptions)
	}
	result.Needed = true
	if result.Refusals != nil {
		return result, nil
	}
	migrations, err := u.migrateAll(ctx)
	if err != nil {
		return result, err
	}
	for _, id := range result.ToDrop {
		result.Refusals = append(result.Refusals, "what the supplement "+id+" has stored would be lost")
	}
	for _, m := range migrations {
		result.Discards = append(result.Discards, m.Discards...)
		if m.record != nil && m.record.Kind == KindUpgrade {
			result.Elements++
		}
		switch {
		case m.record != nil:
		case m.before.Removed:
			result.Warnings = append(result.Warnings, m.Obstacles...)
		default:
			result.Refusals = append(result.Refusals, m.Obstacles...)
			result.LostIn = union(result.LostIn, m.LostIn)
		}
	}
	if result.Refusals != nil || u.DryRun {
		return result, nil
	}
	if !u.BackedUp {
		if u.backup, err = u.store.Backup(ctx, store.BeforeUpgrade, time.Now(), store.KeptBeforeChanges); err != nil {
			return result, err
		}
		u.BackedUp = true
	}
	result.Backup = u.backup
	return result, u.commit(ctx, c, migrations, result)
}

// commit stores an entry for each tree that moves, and then a notice.
func (u *upgrader) commit(
	ctx context.Context, c store.Campaign, migrations []migrated, result migration.Upgrade,
) error {
	table, err := u.roster(ctx, c)
	if err != nil {
		return err
	}
	bundle := u.target.Model().Hash
	batch, err := u.receipt(result)
	if err != nil {
		return err
	}
	if u.target == u.current {
		batch.Add(u.keepCurrent())
	}
	moved := slices.DeleteFunc(slices.Clone(migrations), func(m migrated) bool { return m.record == nil })
	batch.Add(store.ChangeBundle(c.ID, bundle, c.Seq, len(moved)+1))
	for _, m := range migrations {
		if m.veil {
			batch.Add(store.Veil(c.ID, m.tree, c.Seq))
		}
	}
	for i, m := range moved {
		if m.veil {
			m.record.Veils = c.Seq
		}
		m.record.noteStandings(table, m.before, m.after)
		entry, err := m.record.statements(c.ID, len(moved)-i)
		if err != nil {
			return err
		}
		batch.Add(entry...)
		batch.Add(m.save)
		if m.Dropped {
			batch.Add(store.EndTreeLinks(c.ID, m.tree))
		}
	}
	notice := &record{Kind: KindNotice, Topic: "rulebook", Time: u.now(), Bundle: bundle}
	entry, err := notice.statements(c.ID, 0)
	if err != nil {
		return err
	}
	return u.store.Commit(c.ID, append(batch, entry...)...)
}
