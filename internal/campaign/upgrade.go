package campaign

import (
	"context"
	"errors"
	"fmt"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
)

const (
	upgradeTries = 4
	// holdTime is how long an upgrade that play keeps overtaking may make that play wait, at each try.
	holdTime = 10 * time.Second
)

// An Upgrade is what moving one campaign to another bundle came to, or would come to.
type Upgrade struct {
	Needed   bool // the campaign was on another bundle
	Foreign  bool // that was of another rulebook altogether
	Elements int  // the root elements that were migrated
	// Refusals say why the campaign was left as it was.
	Refusals []string
	LostKeys bool // some of those are for stored values that a table no longer has as keys
	// Warnings say why removed elements were left behind, and can no longer be restored.
	Warnings []string
	Lower    bool // it was refused because the bundle has a lower version
}

// UpgradeOptions say what an upgrade may do.
type UpgradeOptions struct {
	DryRun    bool // write nothing
	Downgrade bool // allow a lower version
	// NotKeys are values, or fields as FRAMEWORK.FIELD, that only happen to equal a key which a table loses.
	NotKeys []string
}

// An upgrader keeps each tree's migration from one try to the next.
type upgrader struct {
	*Service
	UpgradeOptions
	campaign string
	migrated map[string]migration
	lost     lostKeys
}

// Upgrade moves a campaign to the service's bundle: every element, or if there are
// any refusals, none. It is for the operator.
func (s *Service) Upgrade(ctx context.Context, campaign string, options UpgradeOptions) (Upgrade, error) {
	if s.current == nil {
		return Upgrade{}, errors.New("there is no bundle to upgrade to")
	}
	u := &upgrader{Service: s, UpgradeOptions: options, campaign: campaign, migrated: map[string]migration{}}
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
func (u *upgrader) attempt(ctx context.Context) (result Upgrade, err error) {
	c, found, err := store.GetCampaign(ctx, u.store, u.campaign)
	if err != nil {
		return result, err
	} else if !found {
		return result, NotFound("campaign")
	} else if c.Bundle == u.current.Model().Hash {
		return result, nil
	}
	result.Needed = true
	if c.Bundle != "" {
		old, err := u.book(ctx, u.store, c.Bundle)
		if err != nil {
			return result, err
		}
		u.judge(&result, old.Model())
	}
	if result.Refusals != nil {
		return result, nil
	}
	migrations, err := u.migrateAll(ctx)
	if err != nil {
		return result, err
	}
	var moved []migration
	for _, m := range migrations {
		switch {
		case m.record != nil:
			moved = append(moved, m)
		case m.removed:
			result.Warnings = append(result.Warnings, m.obstacles...)
		default:
			result.Refusals = append(result.Refusals, m.obstacles...)
			result.LostKeys = result.LostKeys || m.lostKeys
		}
	}
	result.Elements = len(moved)
	if result.Refusals != nil || u.DryRun {
		return result, nil
	}
	return result, u.commit(c, moved)
}

// judge refuses what the two rulebooks alone show to be unsafe, and notes the keys that are lost.
func (u *upgrader) judge(result *Upgrade, old *rulebook.Rulebook) {
	model := u.current.Model()
	if old.ID != model.ID {
		result.Foreign = true
		result.Refusals = []string{"it plays another rulebook, " + old.Name}
		return
	}
	if model.IsOlderThan(old) && !u.Downgrade {
		result.Lower = true
		result.Refusals = []string{fmt.Sprintf("it is on version %s, and %s is lower", old.Version, model.Version)}
		return
	}
	differences := rulebook.Diff(old, model)
	u.lost = findLostKeys(differences, model, u.NotKeys)
	for _, d := range differences {
		// No migration can answer for a removed Framework, so that is judged by whether an element still needs it.
		if d.Breaks() && !d.RemovedFramework {
			result.Refusals = append(result.Refusals, d.Subject+": "+d.Message+". "+d.Fix)
		}
	}
}

// commit stores an entry for each tree that moves, and then a notice.
func (u *upgrader) commit(c store.Campaign, moved []migration) error {
	bundle := u.current.Model().Hash
	batch := store.Batch{u.keepCurrent(), store.ChangeBundle(c.ID, bundle, c.Seq, len(moved)+1)}
	for i, m := range moved {
		entry, err := m.record.statements(c.ID, len(moved)-i)
		if err != nil {
			return err
		}
		batch.Add(entry...)
		batch.Add(m.save)
	}
	notice := &record{Kind: KindNotice, Topic: "rulebook", Time: u.now(), Bundle: bundle}
	entry, err := notice.statements(c.ID, 0)
	if err != nil {
		return err
	}
	return u.store.Commit(c.ID, append(batch, entry...)...)
}
