package campaign

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
)

const (
	retryTime   = 30 * time.Second // how long a write goes on trying while others get in first
	backOffStep = 20 * time.Microsecond
	maxBackOff  = 50 * time.Millisecond
)

// A change is all that one request commits.
type change struct {
	store.Batch // a statement that breaks a constraint has the whole request tried again

	caller *Caller
	record *record // the first of its rows, if it has an entry
	// tree is a copy of the one that the request is about, or a new one.
	tree *tree
	need right        // over tree, for a repeat of the request to be answered
	tx   *transaction // nil unless it is about a stored tree

	rows    []row
	changed []*tree // whose cached elements may be ahead of the store
}

// A row is a record to be stored, with its tree if it has one.
type row struct {
	*record
	tree *tree
}

// append gives the change its ledger entry. If the change has a tree, that is stored too.
func (ch *change) append(r *record) { ch.appendTo(ch.tree, r) }

func (ch *change) appendTo(t *tree, r *record) {
	c := ch.caller
	if ch.record == nil {
		ch.record, r.Time = r, c.service.now()
		if c.Member != nil {
			r.Actor = Named{c.Member.ID, c.Member.Name}
		}
	}
	r.Time = ch.record.Time
	if t != nil {
		t.stamp(r)
		ch.changed = append(ch.changed, t)
	}
	ch.rows = append(ch.rows, row{r, t})
}

// onlyReads reports whether the change looked at stored trees, and has nothing to commit.
func (ch *change) onlyReads() bool { return ch.tx != nil && ch.record == nil }

// write commits what attempt adds to the change, and returns its answer. attempt runs again
// whenever another writer got in first. If it fails, it commits only if it appended an entry.
func write[T any](ctx context.Context, c *Caller, attempt func(*change) (T, error)) (answer T, err error) {
	deadline := time.Now().Add(retryTime)
	for try := 0; ; try++ {
		answer, err = writeOnce(c, attempt)
		_, turnedDown := errors.AsType[*Problem](err)
		conflict := errors.Is(err, store.ErrConflict)
		if c.presumed && (turnedDown || conflict) {
			presumed := c.roster
			if err := c.Confirm(ctx); err != nil {
				return answer, err
			} else if c.roster != presumed {
				continue // the attempt rested on a campaign that has changed
			}
		}
		if c.Key != "" && (turnedDown || conflict) {
			if first, found, err := firstAnswer[T](ctx, c); found || err != nil {
				return first, err
			}
		}
		if !conflict {
			return answer, err
		}
		if time.Now().After(deadline) {
			return answer, Problemf(http.StatusServiceUnavailable, "busy",
				"The campaign is busy, and nothing was changed. Try again.")
		}
		// A random wait that grows with the tries has rival writers fall out of step.
		time.Sleep(rand.N(1 + min(time.Duration(try*try)*backOffStep, maxBackOff)))
		if err := errors.Join(ctx.Err(), c.reenter(ctx)); err != nil {
			return answer, err
		}
	}
}

func writeOnce[T any](c *Caller, attempt func(*change) (T, error)) (T, error) {
	ch := &change{caller: c}
	committed := false
	// An attempt changes the cached trees' elements in place, ahead of the store.
	defer func() {
		for _, t := range ch.changed {
			if committed {
				c.service.keep(t)
			} else {
				c.service.trees.Drop(t.key())
			}
		}
	}()
	answer, err := attempt(ch)
	problem, _ := errors.AsType[*Problem](err)
	if err != nil && (problem == nil || ch.record == nil) || ch.onlyReads() {
		return answer, err
	}
	if c.Key != "" {
		if err := ch.remember(answer, problem); err != nil {
			return answer, err
		}
	}
	if err := ch.commit(); err != nil {
		return answer, err
	}
	committed, c.presumed = true, false
	return answer, err
}

func (ch *change) commit() error {
	c := ch.caller
	if c.Campaign.ID == "" {
		return c.service.store.Commit("", ch.Batch...)
	}
	now := time.Now().UnixMilli()
	var statements []store.Statement
	if ch.tx != nil {
		now = max(now, ch.tx.hold+1) // the request's own turn does not hold it up
		statements = ch.tx.guards()
	}
	for i, row := range ch.rows {
		following := len(ch.rows) - 1 - i
		entry, err := row.statements(c.Campaign.ID, following)
		if err != nil {
			return err
		}
		statements = append(statements, entry...)
		if row.tree == nil {
			continue
		}
		save, err := row.tree.save(following)
		if err != nil {
			return err
		}
		statements = append(statements, save)
	}
	advance := store.Advance(c.roster.of, now, len(ch.rows))
	return c.service.store.Commit(c.Campaign.ID, slices.Concat(advance, statements, ch.Batch)...)
}
