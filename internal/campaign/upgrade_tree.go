package campaign

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

// A migration is what moving one tree to the new bundle came to.
type migration struct {
	tree   string
	veil   bool    // players lose its earlier entries
	from   int64   // the tree's version
	record *record // nil if the tree stays behind
	save   store.Batch

	before, after access // which differ if it gains or loses onlookers, or goes with its supplement

	discards []string // what it loses with a supplement

	obstacles []string // why it stays behind
	lostIn    []string // the fields among those that hold keys which a table loses
}

// migrateAll migrates each tree that has changed since the last try.
func (u *upgrader) migrateAll(ctx context.Context) (all []migration, err error) {
	heads, err := store.Heads(ctx, u.store, u.campaign)
	if err != nil {
		return nil, err
	}
	for _, head := range heads {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if u.migrated[head.ID].from != head.Version {
			if u.migrated[head.ID], err = u.migrate(ctx, head.ID); err != nil {
				return nil, err
			}
		}
		all = append(all, u.migrated[head.ID])
	}
	return all, nil
}

func (u *upgrader) migrate(ctx context.Context, id string) (m migration, err error) {
	t, err := u.loadTree(ctx, u.campaign, id, nil)
	if err != nil {
		return m, err
	} else if t == nil {
		return m, errErased
	}
	m.tree, m.from, m.before = id, t.version, t.access
	before, err := storedRoot(id, []byte(t.state))
	if err != nil {
		return m, err
	}
	if m.veil, err = u.mustVeil(ctx, id, before); err != nil || t.discarded {
		return m, err
	}
	if t.removed {
		last, err := t.recordAt(ctx, u.store, t.version)
		if err != nil || last.Bundle != t.bundle { // an earlier upgrade left it behind
			return m, err
		}
	}
	who := fmt.Sprintf("%s (%s): ", nameIn(before.Values), id)
	if u.drop.HasFramework(before.Framework) && !t.removed {
		m.discards = []string{who + "the whole sheet"}
		err := u.discard(t, before, &m)
		return m, err
	}
	pruned, lost, err := u.drop.prune([]byte(t.state))
	if err != nil {
		return m, err
	}
	for _, what := range lost {
		m.discards = append(m.discards, who+what)
	}
	if t.live, err = u.target.Restore(pruned); err != nil {
		m.obstacles = []string{who + err.Error()}
		return m, nil
	}
	state := t.live.Save()
	after, err := storedRoot(id, state)
	if err != nil {
		return m, err
	}
	for _, held := range u.lost.heldBy(after, "") {
		m.obstacles = append(m.obstacles, who+held.text)
		m.lostIn = append(m.lostIn, held.field)
	}
	if m.obstacles != nil {
		return m, nil
	}
	t.cancelRolls()
	t.model = u.target.Model()
	t.bundle, t.undo = t.model.Hash, 0
	m.record = &record{
		Kind: KindUpgrade, Time: u.now(), State: state, Name: nameIn(t.live.View().Fields),
		Entry: ledger.Entry{Element: ledger.Root, Framework: before.Framework},
	}
	t.stamp(m.record)
	m.record.Public, m.after = t.seen, t.access
	save, err := t.save()
	m.save = store.Batch{save}
	return m, err
}

func storedRoot(id string, saved []byte) (*ledger.Element, error) {
	var state ledger.State
	if json.Unmarshal(saved, &state) != nil || state.Root == nil {
		return nil, fmt.Errorf("the stored element %s cannot be read", id)
	}
	return state.Root, nil
}
