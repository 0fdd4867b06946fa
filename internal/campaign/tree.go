package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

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

// keep caches a tree. It lets go of a removed one, which an upgrade may pass over without raising its version.
func (s *Service) keep(t *tree) {
	if t.removed {
		s.trees.Drop(t.key())
		return
	}
	s.trees.Put(t.key(), t, treeCacheMinimum+len(t.state))
}

// loadTree reads a tree, or returns nil. If it is still at the known one's version, it returns that.
func (s *Service) loadTree(ctx context.Context, campaign, id string, known *tree) (*tree, error) {
	var version int64
	if known != nil {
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

// storedTree returns a tree as it is stored now, if the caller has the right.
func (c *Caller) storedTree(ctx context.Context, id string, need right) (*tree, error) {
	t, err := c.service.loadTree(ctx, c.Campaign.ID, id, c.service.trees.Get(treeKey(c.Campaign.ID, id)))
	if err != nil {
		return nil, err
	} else if t == nil {
		return nil, NotFound("element")
	}
	return t, t.check(c.Member, need)
}

// openTree is storedTree, with the elements ready to use. The tree's lock must be held.
func (c *Caller) openTree(ctx context.Context, id string, need right) (*tree, error) {
	t, err := c.storedTree(ctx, id, need)
	if err != nil || t.live != nil {
		return t, err
	}
	if err := c.restore(ctx, t); err != nil {
		return nil, err
	}
	c.service.keep(t)
	return t, nil
}

// restore makes a tree's elements from its stored state.
func (c *Caller) restore(ctx context.Context, t *tree) error {
	s := c.service
	if t.removed {
		if err := s.checkRestorable(ctx, t); err != nil {
			return err
		}
	}
	book, err := s.book(ctx, s.store, t.bundle)
	if err == nil {
		err = c.runRules(ctx, func() (err error) {
			t.live, err = book.Restore([]byte(t.state))
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("the element %s cannot be restored: %w", t.id, err)
	}
	t.model = book.Model()
	return nil
}

// lockTree takes the lock of an element's tree, for a member.
func (c *Caller) lockTree(ctx context.Context, element string) (root string, id ledger.ID, unlock func(), err error) {
	if err := c.mustBeMember(); err != nil {
		return "", 0, nil, err
	}
	root, id, ok := SplitElementID(element)
	if !ok {
		return "", 0, nil, NotFound("element")
	}
	unlock, err = c.service.locks.Lock(ctx, treeKey(c.Campaign.ID, root))
	return root, id, unlock, err
}

// readTree calls read with an element that the caller may read.
func readTree[T any](ctx context.Context, c *Caller, element string, read func(*tree, ledger.ID) (T, error)) (answer T, err error) {
	root, id, unlock, err := c.lockTree(ctx, element)
	if err != nil {
		return answer, err
	}
	defer unlock()
	t, err := c.openTree(ctx, root, toRead)
	if err != nil {
		return answer, err
	} else if t.live.Framework(id) == nil {
		return answer, NotFound("element")
	}
	return read(t, id)
}

// writeTree is write, for an element over which the caller has a right. The first attempt uses the cached
// tree without asking the store, since the commit conflicts if it is stale. A refusal commits nothing, so it does ask.
func writeTree[T any](
	ctx context.Context, c *Caller, element string, need right, attempt func(*change, ledger.ID) (T, error),
) (answer T, err error) {
	endTurn, err := c.awaitTurn(ctx)
	if err != nil {
		return answer, err
	}
	endTurn = sync.OnceFunc(endTurn)
	defer endTurn()
	root, id, unlock, err := c.lockTree(ctx, element)
	if err != nil {
		return answer, err
	}
	defer unlock()
	cached := c.service.trees.Get(treeKey(c.Campaign.ID, root))
	return write(ctx, c, func(ch *change) (answer T, err error) {
		defer endTurn() // the commit needs no turn
		t := cached
		cached = nil
		fromCache := t != nil && t.check(c.Member, need) == nil
		if !fromCache {
			if t, err = c.openTree(ctx, root, need); err != nil {
				return answer, err
			}
		}
		ch.tree, ch.need = new(*t), need
		if t.live.Framework(id) == nil {
			err = NotFound("element")
		} else {
			answer, err = attempt(ch, id)
		}
		if err != nil && ch.record == nil && fromCache {
			if stored, failure := c.service.loadTree(ctx, t.campaign, t.id, t); stored != t {
				return answer, cmp.Or(failure, store.ErrConflict)
			}
		}
		return answer, err
	})
}

// stamp makes a record the tree's next.
func (t *tree) stamp(r *record) {
	t.version++
	r.Roots, r.Version, r.Bundle = []string{t.id}, t.version, t.bundle
}

// save stores the tree. It follows the statements of the record that was stamped last.
func (t *tree) save() (store.Statement, error) {
	t.state = string(t.live.Save())
	rolls, rollsErr := json.Marshal(t.rolls, json.Deterministic(true))
	summary, summaryErr := json.Marshal(t.summary())
	return store.SaveTree(store.Tree{
		Campaign: t.campaign, ID: t.id, Version: t.version, Undo: t.undo, Access: t.access.stored(),
		Summary: string(summary), Rolls: string(rolls), State: t.state,
	}), errors.Join(rollsErr, summaryErr)
}

// recordAt returns an entry that the tree must have.
func (t *tree) recordAt(ctx context.Context, from store.Querier, version int64) (*record, error) {
	r, err := recordAt(ctx, from, t.campaign, t.id, version)
	if r == nil && err == nil {
		err = fmt.Errorf("the ledger lacks version %d of the element %s", version, t.id)
	}
	return r, err
}
