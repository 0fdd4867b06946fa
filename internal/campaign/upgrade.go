package campaign

import (
	"context"
	"encoding/hex"
	"errors"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

const (
	upgradeTries = 4
	// holdTime is how long an upgrade that play keeps overtaking may make that play wait, at each try.
	holdTime = 10 * time.Second
)

// An Upgrade is what moving one campaign to another bundle came to, or would come to.
type Upgrade struct {
	Needed   bool     `json:"needed" doc:"The campaign was on another bundle."`
	Changes  []string `json:"changes" doc:"How the bundles differ, as fabledc diff lists it."`
	Elements int      `json:"elements" doc:"The root elements that were migrated."`
	Warnings []string `json:"warnings" doc:"Why removed elements stay behind, and can no longer be restored."`
	Discards []string `json:"discards" doc:"The sheets, members and values that go with the supplements that it drops."`

	Refusals []string `json:"refusals" doc:"Why the campaign was left as it was. With none, it was upgraded."`
	Foreign  bool     `json:"foreign" doc:"It is refused as the bundle is of another rulebook."`
	Lower    bool     `json:"lower" doc:"It is refused as the bundle has a lower version."`
	LostIn   []string `json:"lostIn" doc:"The fields, as FRAMEWORK.FIELD, that hold keys which a table loses."`
	ToDrop   []string `json:"toDrop" doc:"It is refused until drop has the ids of these supplements."`

	Backup string `json:"-"` // the file that was taken first, if any
}

// UpgradeOptions say what an upgrade may do.
type UpgradeOptions struct {
	Bundle    string   `json:"bundle,omitempty" doc:"The hash of a stored one. By default, that of new campaigns."`
	DryRun    bool     `json:"dryRun,omitzero" doc:"Write nothing."`
	Downgrade bool     `json:"downgrade,omitzero" doc:"Allow a lower version."`
	NotKeys   []string `json:"notKeys,omitempty" doc:"Values, or fields, that only happen to equal a key which a table loses."`
	Drop      []string `json:"drop,omitempty" doc:"The ids of supplements whose stored fields and elements may be discarded."`

	BackedUp bool `json:"-"` // a backup was taken for an earlier campaign of the same run
}

// An upgrader keeps each tree's migration from one try to the next.
type upgrader struct {
	*Service
	UpgradeOptions
	campaign string
	target   *runtime.Rulebook
	receipt  Receipt[Upgrade]

	migrated   map[string]migration
	lost       lostKeys
	drop       drop
	moreSecret map[string]bool // Frameworks, by id
	backup     string
}

// Upgrade moves a campaign to another bundle: every element, or if there are any refusals, none.
// It is for the operator's commands.
func (s *Service) Upgrade(ctx context.Context, campaign string, options UpgradeOptions) (Upgrade, error) {
	return s.upgrade(ctx, campaign, options, NoReceipt)
}

// Upgrade is [Service.Upgrade] for the caller's campaign, if they are the operator.
func (c *Caller) Upgrade(ctx context.Context, options UpgradeOptions) (Upgrade, error) {
	return Once(ctx, c, func(ctx context.Context, receipt Receipt[Upgrade]) (Upgrade, error) {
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
	ctx context.Context, campaign string, options UpgradeOptions, receipt Receipt[Upgrade],
) (Upgrade, error) {
	target, err := s.upgradeTarget(ctx, options.Bundle)
	if err != nil {
		return Upgrade{}, err
	}
	u := &upgrader{
		Service: s, UpgradeOptions: options, campaign: campaign, target: target, receipt: receipt,
		migrated: map[string]migration{},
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
func (u *upgrader) attempt(ctx context.Context) (result Upgrade, err error) {
	c, found, err := store.GetCampaign(ctx, u.store, u.campaign)
	if err != nil {
		return result, err
	} else if !found {
		return result, NotFound("campaign")
	} else if c.Bundle == u.target.Model().Hash {
		return result, nil
	}
	result.Needed = true
	if c.Bundle != "" {
		old, err := u.book(ctx, u.store, c.Bundle)
		if err != nil {
			return result, err
		}
		u.judge(&result, old)
	}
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
		result.Discards = append(result.Discards, m.discards...)
		if m.record != nil && m.record.Kind == KindUpgrade {
			result.Elements++
		}
		switch {
		case m.record != nil:
		case m.before.removed:
			result.Warnings = append(result.Warnings, m.obstacles...)
		default:
			result.Refusals = append(result.Refusals, m.obstacles...)
			result.LostIn = union(result.LostIn, m.lostIn)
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

// judge refuses what the two rulebooks alone show to be unsafe, and notes the keys and supplements that are lost.
func (u *upgrader) judge(result *Upgrade, before *runtime.Rulebook) {
	old, model := before.Model(), u.target.Model()
	if old.ID != model.ID {
		result.Foreign = true
		result.Refusals = []string{"it plays another rulebook, " + old.Name}
		return
	}
	differences := rulebook.Diff(old, model)
	for _, d := range differences {
		result.Changes = append(result.Changes, d.Subject+": "+d.Message)
	}
	if setback := model.Setback(old); setback != "" && !u.Downgrade {
		result.Lower = true
		result.Refusals = []string{setback}
		return
	}
	u.lost = findLostKeys(differences, model, u.NotKeys)
	u.moreSecret = map[string]bool{}
	var dropped []string
	for _, d := range differences {
		if d.MoreSecret {
			u.moreSecret[d.Subject] = true
		}
		switch {
		case slices.Contains(u.Drop, d.Supplement) && d.Supplement != "":
			dropped = union(dropped, []string{d.Supplement})
		case !d.Breaks():
		case d.RemovedFramework: // no migration can answer for it, so it is judged by whether an element still needs it
		case d.Supplement != "":
			result.ToDrop = union(result.ToDrop, []string{d.Supplement})
		default:
			result.Refusals = append(result.Refusals, d.Subject+": "+d.Message+". "+d.Fix)
		}
	}
	// The trees are tried without those too, so that a refusal can say what would be lost.
	u.drop = newDrop(before, u.target, union(dropped, result.ToDrop))
}

// commit stores an entry for each tree that moves, and then a notice.
func (u *upgrader) commit(ctx context.Context, c store.Campaign, migrations []migration, result Upgrade) error {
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
	moved := slices.DeleteFunc(slices.Clone(migrations), func(m migration) bool { return m.record == nil })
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
		batch.Add(m.save...)
	}
	notice := &record{Kind: KindNotice, Topic: "rulebook", Time: u.now(), Bundle: bundle}
	entry, err := notice.statements(c.ID, 0)
	if err != nil {
		return err
	}
	return u.store.Commit(c.ID, append(batch, entry...)...)
}
