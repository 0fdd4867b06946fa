package campaign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// storedTree returns a tree as it is stored now, if the caller has the right.
func (c *Caller) storedTree(ctx context.Context, root string, need right) (*tree, error) {
	t, err := c.service.loadTree(ctx, c.Campaign.ID, root, c.service.trees.Get(treeKey(c.Campaign.ID, root)))
	if err != nil {
		return nil, err
	} else if t == nil {
		return nil, NotFound("element")
	}
	return t, t.check(c.Member, need)
}

// restore makes a tree's elements from its stored state.
func (c *Caller) restore(ctx context.Context, t *tree) error {
	s := c.service
	if t.Removed {
		if behind, err := s.isLeftBehind(ctx, t); err != nil {
			return err
		} else if behind {
			return Problemf(http.StatusConflict, "left-behind",
				"This sheet could not follow an upgrade of the rulebook while it was removed, so it cannot be restored.")
		}
	}
	book, err := s.book(ctx, s.store, t.bundle)
	if err == nil {
		t.live, err = runRules(ctx, c, func() (*runtime.Tree, error) { return book.Restore([]byte(t.state)) })
	}
	if err != nil {
		return fmt.Errorf("the element %s cannot be restored: %w", t.id, err)
	}
	t.model = book.Model()
	return nil
}

// locate reads an element's id, for a member.
func (c *Caller) locate(element string) (root string, id ledger.ID, err error) {
	if err := c.mustBeMember(); err != nil {
		return "", 0, err
	}
	root, id, ok := SplitElementID(element)
	if !ok {
		return "", 0, NotFound("element")
	}
	return root, id, nil
}

// readTree calls read with an element over which the caller has a right, while its tree is locked.
func readTree[T any](
	ctx context.Context, c *Caller, element string, need right, read func(*tree, ledger.ID) (T, error),
) (answer T, err error) {
	root, id, err := c.locate(element)
	if err != nil {
		return answer, err
	}
	unlock, err := c.service.locks.Lock(ctx, treeKey(c.Campaign.ID, root))
	if err != nil {
		return answer, err
	}
	defer unlock()
	t, err := c.storedTree(ctx, root, toKnow)
	if err != nil {
		return answer, err
	}
	if t.live == nil {
		if err := c.restore(ctx, t); err != nil {
			return answer, err
		}
		c.service.keep(t)
	}
	if err := c.viewer().admit(t, id, need); err != nil {
		return answer, err
	}
	return read(t, id)
}

// writeTree is write, for an element over which the caller has a right. Through the change's
// transaction, attempt may reach other sheets. If it appends no entry, nothing is committed.
func writeTree[T any](
	ctx context.Context, c *Caller, element string, need right, attempt func(*change, ledger.ID) (T, error),
) (answer T, err error) {
	root, id, err := c.locate(element)
	if err != nil {
		return answer, err
	}
	endTurn, err := c.awaitTurn(ctx)
	if err != nil {
		return answer, err
	}
	endTurn = sync.OnceFunc(endTurn)
	defer endTurn()
	tx := c.begin(root)
	defer tx.release()
	return write(ctx, c, func(ch *change) (answer T, err error) {
		defer endTurn() // the commit needs no turn
		defer func() { tx.useCache = false }()
		ch.tx, ch.need = tx, need
		for err = errNotAtHand; errors.Is(err, errNotAtHand); {
			if err := tx.start(ctx); err != nil {
				return answer, err
			}
			if err = ch.enter(ctx, root, id); err == nil {
				answer, err = attempt(ch, id)
			}
		}
		if ch.onlyReads() {
			return answer, cmp.Or(tx.confirm(ctx), err)
		}
		return answer, err
	})
}

// enter gives the change its tree, if the caller has the right that it needs.
func (ch *change) enter(ctx context.Context, root string, id ledger.ID) error {
	l, v := ch.tx.sheets[root], ch.caller.viewer()
	if l == nil {
		return NotFound("element")
	}
	if l.Removed {
		if err := l.check(v.Member, ch.need); err != nil {
			return err
		}
		if err := ch.tx.open(ctx, l); err != nil {
			return err
		}
	}
	ch.tree = l.tree
	return v.admit(l.tree, id, ch.need)
}
