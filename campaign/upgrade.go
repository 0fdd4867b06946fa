package campaign

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// holdTime is how long an upgrade that play keeps overtaking may make that play wait, at each try.
const holdTime = 10 * time.Second

// An Upgrade is what moving one campaign to another bundle came to, or would come to.
type Upgrade struct {
	Needed   bool // the campaign was on another bundle
	Foreign  bool // that was of another rulebook altogether
	Elements int  // the root elements that were migrated
	// Refusals say why the campaign was left as it was.
	Refusals []string
	LostKeys bool // some of those are for stored values that a table no longer has as keys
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

type migration struct {
	record   *record
	save     store.Statement
	refusals []string
	lostKeys bool
}

// Upgrade moves a campaign to the service's bundle: every element, or if there are
// any refusals, none. It is for the operator.
func (s *Service) Upgrade(ctx context.Context, campaign string, options UpgradeOptions) (Upgrade, error) {
	if s.current == nil {
		return Upgrade{}, errors.New("there is no bundle to upgrade to")
	}
	u := &upgrader{Service: s, UpgradeOptions: options, campaign: campaign, migrated: map[string]migration{}}
	hold := func(until int64) error {
		return s.store.Commit(campaign, store.SQL(`UPDATE campaigns SET hold = $2 WHERE id = $1`, campaign, until))
	}
	for try := 0; ; try++ {
		result, statements, err := u.plan(ctx)
		if err == nil && !u.DryRun && result.Needed && result.Refusals == nil {
			err = s.store.Commit(campaign, statements...)
		}
		if again := errors.Is(err, store.ErrConflict) && try < 3; !again && try == 0 {
			return result, err
		} else if !again {
			return result, errors.Join(err, hold(0))
		}
		if err := hold(time.Now().Add(holdTime).UnixMilli()); err != nil {
			return result, err
		}
	}
}

// plan migrates in memory. Its statements conflict if the campaign has had an entry since it began.
func (u *upgrader) plan(ctx context.Context) (result Upgrade, statements []store.Statement, err error) {
	var hash string
	var seq int64
	if found, err := store.Get(ctx, u.store, store.SQL(`SELECT bundle, seq FROM campaigns WHERE id = $1`, u.campaign), &hash, &seq); err != nil {
		return result, nil, err
	} else if !found {
		return result, nil, NotFound("campaign")
	}
	model := u.current.Model()
	if result.Needed = hash != model.Hash; !result.Needed {
		return result, nil, nil
	}
	var differences []rulebook.Difference
	if hash != "" {
		old, err := u.book(ctx, u.store, hash)
		if err != nil {
			return result, nil, err
		}
		if result.Foreign = old.Model().ID != model.ID; result.Foreign {
			result.Refusals = []string{fmt.Sprintf("it plays another rulebook, %s", old.Model().Name)}
			return result, nil, nil
		}
		result.Lower = !u.Downgrade && model.IsOlderThan(old.Model())
		if result.Lower {
			result.Refusals = []string{fmt.Sprintf("it is on version %s, and %s is lower", old.Model().Version, model.Version)}
			return result, nil, nil
		}
		differences = rulebook.Diff(old.Model(), model)
	}
	for _, d := range differences {
		// No migration can answer for a removed Framework, so that is judged by whether an element still needs it.
		if d.Breaks() && !d.RemovedFramework {
			result.Refusals = append(result.Refusals, d.Subject+": "+d.Message+". "+d.Fix)
		}
	}
	if result.Refusals != nil {
		return result, nil, nil
	}
	u.lost = findLostKeys(differences, model, u.NotKeys)
	migrations, err := u.migrateAll(ctx)
	if err != nil {
		return result, nil, err
	}
	statements = []store.Statement{u.keepCurrent(), store.SQL(
		`UPDATE campaigns SET bundle = $2, hold = 0, seq = CASE WHEN seq = $3 THEN seq + $4 END WHERE id = $1`, u.campaign, model.Hash, seq, len(migrations)+1)}
	for i, m := range migrations {
		if m.refusals != nil {
			result.Refusals = append(result.Refusals, m.refusals...)
			result.LostKeys = result.LostKeys || m.lostKeys
			continue
		}
		entry, err := m.record.statements(u.campaign, len(migrations)-i)
		if err != nil {
			return result, nil, err
		}
		statements = append(append(statements, entry...), m.save)
	}
	result.Elements = len(migrations)
	notice, err := (&record{Kind: KindNotice, Topic: "rulebook", Time: u.now(), Bundle: model.Hash}).statements(u.campaign, 0)
	return result, append(statements, notice...), err
}

func (u *upgrader) migrateAll(ctx context.Context) ([]migration, error) {
	var trees []tree
	var row tree
	query := store.SQL(`SELECT id, version FROM trees WHERE campaign = $1 ORDER BY made`, u.campaign)
	err := u.store.Each(ctx, query, []any{&row.id, &row.version}, func() error {
		trees = append(trees, row)
		return nil
	})
	migrations := make([]migration, len(trees))
	for i := 0; i < len(trees) && err == nil; i++ {
		m := u.migrated[trees[i].id]
		if m.record == nil || m.record.Version != trees[i].version+1 {
			m, err = u.migrate(ctx, trees[i].id)
		}
		migrations[i], u.migrated[trees[i].id], err = m, m, errors.Join(err, ctx.Err())
	}
	return migrations, err
}

func (u *upgrader) migrate(ctx context.Context, id string) (m migration, err error) {
	t, err := u.loadTree(ctx, u.campaign, id, nil)
	if err != nil {
		return m, err
	}
	var state ledger.State
	if json.Unmarshal([]byte(t.state), &state) != nil || state.Root == nil {
		return m, fmt.Errorf("the stored element %s cannot be read", id)
	}
	before := state.Root
	who := fmt.Sprintf("%s (%s)", nameIn(before.Values), id)
	if t.live, err = u.current.Restore([]byte(t.state)); err != nil {
		m.refusals = []string{who + ": " + err.Error()}
		return m, nil
	}
	var after ledger.State
	if err := json.Unmarshal(t.live.Save(), &after); err != nil {
		return m, err
	}
	for _, held := range u.lost.heldBy(after.Root, "") {
		m.refusals, m.lostKeys = append(m.refusals, who+": "+held), true
	}
	t.cancelRolls()
	t.bundle, t.undo = u.current.Model().Hash, 0
	m.record = &record{
		Kind: KindUpgrade, Time: u.now(), State: t.live.Save(), Name: nameIn(t.live.View().Fields),
		Entry: ledger.Entry{Element: ledger.Root, Framework: before.Framework},
	}
	t.stamp(m.record)
	m.save, err = t.save()
	return m, err
}
