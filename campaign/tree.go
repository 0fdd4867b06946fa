package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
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
	if id = ledger.Root; isChild {
		n, _ := strconv.Atoi(number)
		id = ledger.ID(n)
	}
	return root, id, isID(root) && id > 0 && ElementID(root, id) == element
}

func (s *Service) keep(t *tree) { s.trees.put(t.key(), t, treeCacheMinimum+len(t.state)) }

// loadTree reads a tree, or returns nil. If it is still at the known one's version, it returns that.
func (s *Service) loadTree(ctx context.Context, campaign, id string, known *tree) (*tree, error) {
	t := &tree{campaign: campaign, id: id}
	if known != nil {
		t.version = known.version
	}
	var rolls string
	query := store.SQL(`SELECT (SELECT bundle FROM campaigns WHERE id = $1), version, undo, owners, readers, rolls,
		CASE WHEN version = $3 THEN '' ELSE state END FROM trees WHERE campaign = $1 AND id = $2`, campaign, id, t.version)
	found, err := store.Get(ctx, s.store, query, &t.bundle, &t.version, &t.undo, &t.owners, &t.readers, &rolls, &t.state)
	switch {
	case err != nil || !found:
		return nil, err
	case known != nil && known.version == t.version:
		return known, nil
	}
	return t, json.Unmarshal([]byte(rolls), &t.rolls)
}

// storedTree returns a tree as it is stored now, if the caller has the right.
func (c *Caller) storedTree(ctx context.Context, id string, need right) (*tree, error) {
	t, err := c.service.loadTree(ctx, c.Campaign.ID, id, c.service.trees.get(treeKey(c.Campaign.ID, id)))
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
	if err := c.service.restore(ctx, t); err != nil {
		return nil, err
	}
	c.service.keep(t)
	return t, nil
}

// restore makes a tree's elements from its stored state.
func (s *Service) restore(ctx context.Context, t *tree) error {
	book, err := s.book(ctx, s.store, t.bundle)
	if err == nil {
		err = s.runRules(ctx, t.campaign, func() (err error) {
			t.live, err = book.Restore([]byte(t.state))
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("the element %s cannot be restored: %w", t.id, err)
	}
	return nil
}

// lockTree takes the lock of an element's tree, for a member.
func (c *Caller) lockTree(ctx context.Context, element string) (root string, id ledger.ID, unlock func(), err error) {
	root, id, ok := SplitElementID(element)
	if err = c.mustBeMember(); err == nil && !ok {
		err = NotFound("element")
	}
	if err == nil {
		unlock, err = c.service.locks.lock(ctx, treeKey(c.Campaign.ID, root))
	}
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

// writeTree is write, for an element that the caller may act on. The first attempt takes the cached
// tree on trust, since the commit conflicts if it is stale; only a refusal has to ask the store.
func writeTree[T any](ctx context.Context, c *Caller, element string, attempt func(*change, ledger.ID) (T, error)) (answer T, err error) {
	root, id, unlock, err := c.lockTree(ctx, element)
	if err != nil {
		return answer, err
	}
	defer unlock()
	trusted := c.service.trees.get(treeKey(c.Campaign.ID, root))
	return write(ctx, c, func(ch *change) (answer T, err error) {
		t, unchecked := trusted, trusted != nil && trusted.mayAct(c.Member)
		if trusted = nil; !unchecked {
			if t, err = c.openTree(ctx, root, toAct); err != nil {
				return answer, err
			}
		}
		ch.tree, ch.need = new(*t), toAct
		if t.live.Framework(id) == nil {
			err = NotFound("element")
		} else {
			answer, err = attempt(ch, id)
		}
		if err != nil && ch.record == nil && unchecked {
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
	text := `UPDATE trees SET version = $3, undo = $4, owners = $5, readers = $6, summary = $7, rolls = $8, state = $9
		WHERE campaign = $1 AND id = $2`
	if t.version == 1 {
		text = `INSERT INTO trees (campaign, id, made, version, undo, owners, readers, summary, rolls, state)
			VALUES ($1, $2, (SELECT seq FROM campaigns WHERE id = $1), $3, $4, $5, $6, $7, $8, $9)`
	}
	return store.SQL(text, t.campaign, t.id, t.version, t.undo, t.owners.String(), t.readers.String(), string(summary), string(rolls), t.state),
		errors.Join(rollsErr, summaryErr)
}
