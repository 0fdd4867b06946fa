package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A tree is a root element with all that it holds, at one version. Only the holder of its lock uses live.
type tree struct {
	campaign, id string
	bundle       string
	version      int64
	undo         int64
	access
	rolls map[string]openRoll // shared between copies, so never changed in place
	state string              // what live was last restored from or saved as
	live  *runtime.Tree       // nil until it is opened
	model *rulebook.Rulebook  // live's
}

func treeKey(campaign, id string) string { return campaign + " " + id }

func (t *tree) key() string { return treeKey(t.campaign, t.id) }

// ElementID gives an element the id that the API knows it by. A root's is that of its tree.
func ElementID(tree string, id ledger.ID) string {
	if id == ledger.Root {
		return tree
	}
	return tree + "-" + strconv.Itoa(int(id))
}

// SplitElementID returns the id of an element's root, and the element's number within that tree.
func SplitElementID(element string) (root string, id ledger.ID, ok bool) {
	root, number, isChild := strings.Cut(element, "-")
	id = ledger.Root
	if isChild {
		n, _ := strconv.Atoi(number)
		id = ledger.ID(n)
	}
	return root, id, IsID(root) && id > 0 && ElementID(root, id) == element
}

// find returns all of an element's values, or its root's if it is no longer in the tree.
func (t *tree) find(id ledger.ID) *runtime.View {
	root := t.live.View()
	if id == ledger.Root {
		return root
	}
	return cmp.Or(root.Find(id), root)
}

func (s *Service) keep(t *tree) { s.trees.Put(t.key(), t, treeCacheMinimum+len(t.state)) }

// loadTree reads a tree, or returns nil. If it is still at the known one's version, it returns that.
func (s *Service) loadTree(ctx context.Context, campaign, id string, known *tree) (*tree, error) {
	var version int64
	if known != nil && !known.Removed { // an upgrade may pass over a removed one, without raising its version
		version = known.version
	}
	row, bundle, err := store.LoadTree(ctx, s.store, campaign, id, version)
	switch {
	case row == nil:
		return nil, err
	case row.Version == version:
		return known, nil
	}
	t := &tree{
		campaign: campaign, id: id, bundle: bundle, version: row.Version, undo: row.Undo,
		access: newAccess(row.Access), state: row.State,
	}
	return t, json.Unmarshal([]byte(row.Rolls), &t.rolls)
}

// stamp makes a record the tree's next.
func (t *tree) stamp(r *record) {
	t.version++
	t.noteSeen()
	r.Roots, r.Version, r.Bundle = []string{t.id}, t.version, t.bundle
}

// noteSeen follows the field by which a tree's Framework has onlookers.
func (t *tree) noteSeen() { _, t.Seen = t.live.Framework(ledger.Root).Glimpse(t.live.View().Fields) }

// save stores the tree after the record that was stamped last, which so many more entries follow in its commit.
func (t *tree) save(following int) (store.Statement, error) {
	t.state = string(t.live.Save())
	rolls, rollsErr := json.Marshal(t.rolls, json.Deterministic(true))
	summary, summaryErr := json.Marshal(t.summary())
	return store.SaveTree(store.Tree{
		Campaign: t.campaign, ID: t.id, Version: t.version, Undo: t.undo, Access: t.access.stored(),
		Summary: string(summary), Rolls: string(rolls), State: t.state,
	}, following), errors.Join(rollsErr, summaryErr)
}

// recordAt returns an entry that the tree must have.
func (t *tree) recordAt(ctx context.Context, from store.Querier, version int64) (*record, error) {
	r, err := recordAt(ctx, from, t.campaign, t.id, version)
	if r == nil && err == nil {
		err = fmt.Errorf("the ledger lacks version %d of the element %s", version, t.id)
	}
	return r, err
}
