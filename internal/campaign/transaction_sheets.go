package campaign

import (
	"context"
	"errors"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// errNotAtHand ends an attempt that needs a sheet which it would have to wait for or load.
// The attempt has changed nothing, and is made again with that sheet.
var errNotAtHand = errors.New("the action needs another sheet")

// A lent is a copy of a tree, with how the attempt found it. It shares the cached tree's elements.
type lent struct {
	*tree
	before snapshot
}

// load reads a locked sheet. It leaves a removed one's elements for open.
func (tx *transaction) load(ctx context.Context, id string) error {
	if tx.takeCached(id) {
		return nil
	}
	c := tx.caller
	t, err := c.service.loadTree(ctx, c.Campaign.ID, id, c.service.trees.Get(tx.key(id)))
	if err != nil || t == nil {
		tx.sheets[id] = nil
		return err
	}
	if t.bundle != c.Campaign.Bundle {
		return store.ErrConflict // an upgrade has come since the caller entered
	}
	if t.live == nil && !t.Removed {
		if err := c.restore(ctx, t); err != nil {
			return err
		}
	}
	c.service.keep(t)
	tx.lend(t)
	return nil
}

// takeCached reports whether the cache had the sheet, and its lock could be had at once.
func (tx *transaction) takeCached(id string) bool {
	if !tx.useCache || !tx.tryLock(id) {
		return false
	}
	t := tx.caller.service.trees.Get(tx.key(id))
	if t == nil || t.bundle != tx.caller.Campaign.Bundle {
		return false
	}
	tx.lend(t)
	return true
}

func (tx *transaction) lend(t *tree) { tx.sheets[t.id] = &lent{new(*t), t.snapshot()} }

// open readies the elements of a sheet that may be a removed one.
func (tx *transaction) open(ctx context.Context, l *lent) error {
	if l.live != nil {
		return nil
	}
	if err := tx.caller.restore(ctx, l.tree); err != nil {
		return err
	}
	l.before = l.snapshot()
	return nil
}

// reach adds sheets to the attempt if that takes no waiting, and otherwise gives errNotAtHand.
func (tx *transaction) reach(ids ...string) (err error) {
	for _, id := range ids {
		if _, asked := tx.sheets[id]; asked {
			continue
		}
		tx.want(id)
		if err != nil || !tx.takeCached(id) {
			err = errNotAtHand
		}
	}
	return err
}

// Sheet implements runtime.Sheets. It neither waits nor reads the store, as rules are running.
func (tx *transaction) Sheet(id string) (*runtime.Tree, error) {
	if !IsID(id) {
		return nil, nil
	}
	if err := tx.reach(id); err != nil {
		tx.wantListedWith(id)
		return nil, err
	}
	if l := tx.sheets[id]; l != nil && !l.Removed {
		return l.live, nil
	}
	return nil, nil
}

// wantListedWith wants the rest of each list of refs that has the id, since a rule reads such a list whole.
func (tx *transaction) wantListedWith(id string) {
	for _, l := range tx.sheets {
		if l == nil || l.before.whole == nil {
			continue
		}
		eachRefs(l.before.whole, func(ids []string) {
			if slices.Contains(ids, id) {
				tx.want(ids...)
			}
		})
	}
}

// Add implements runtime.Sheets.
func (tx *transaction) Add(live *runtime.Tree) string {
	if tx.made == len(tx.newIDs) {
		tx.newIDs = append(tx.newIDs, tx.caller.service.options.IDs())
	}
	id, acting := tx.newIDs[tx.made], tx.sheets[tx.wanted[0]]
	tx.made++
	made := &tree{campaign: acting.campaign, id: id, bundle: acting.bundle, model: acting.model, live: live}
	tx.sheets[id] = &lent{tree: made}
	return id
}

// action is one of the acting sheet's, with the other sheets in reach.
func (tx *transaction) action(on ledger.ID, id string, inputs map[string]any) runtime.Action {
	return runtime.Action{On: on, ID: id, Inputs: inputs, Dice: &tx.dice, Sheet: tx.wanted[0], Sheets: tx, Knows: tx.knows}
}

// knows reports whether the caller could fetch an element of one of the attempt's sheets.
func (tx *transaction) knows(m ledger.Mention) bool {
	return tx.caller.viewer().couldFetch(tx.sheets[m.Sheet].access, m)
}
