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
	caller     *Caller
	record     *record
	statements store.Batch
	// tree is a copy of the one that the request is about, or a new one.
	tree *tree
	need right // over tree, for a repeat of the request to be answered
}

// exec adds statements. One that breaks a constraint has the whole request tried again.
func (ch *change) exec(statements ...store.Statement) {
	ch.statements.Add(statements...)
}

// append gives the change its ledger entry. If the change has a tree, that is stored too.
func (ch *change) append(r *record) {
	c := ch.caller
	ch.record, r.Time = r, c.service.now()
	if c.Member != nil {
		r.Actor = Named{c.Member.ID, c.Member.Name}
	}
	if ch.tree != nil {
		ch.tree.stamp(r)
	}
}

// write commits what attempt adds to the change, and returns its answer. attempt runs again
// whenever another writer got in first. If it fails, it commits only if it appended an entry.
func write[T any](ctx context.Context, c *Caller, attempt func(*change) (T, error)) (answer T, err error) {
	deadline := time.Now().Add(retryTime)
	for try := 0; ; try++ {
		answer, err = writeOnce(c, attempt)
		_, turnedDown := errors.AsType[*Problem](err)
		conflict := errors.Is(err, store.ErrConflict)
		if c.Key != "" && (turnedDown || conflict) {
			if first, found, err := firstAnswer[T](ctx, c); found || err != nil {
				return first, err
			}
		}
		if !conflict {
			return answer, err
		}
		if time.Now().After(deadline) {
			return answer, Problemf(http.StatusServiceUnavailable, "busy", "The campaign is busy, and nothing was changed. Try again.")
		}
		backOff(ctx, try)
		if err := errors.Join(ctx.Err(), c.reenter(ctx)); err != nil {
			return answer, err
		}
	}
}

// backOff waits a random time that grows with the tries, so that rival writers fall out of step.
func backOff(ctx context.Context, try int) {
	select {
	case <-ctx.Done():
	case <-time.After(rand.N(1 + min(time.Duration(try*try)*backOffStep, maxBackOff))):
	}
}

func writeOnce[T any](c *Caller, attempt func(*change) (T, error)) (T, error) {
	ch := &change{caller: c}
	committed := false
	// An attempt changes the cached tree's elements in place, ahead of the store.
	defer func() {
		switch {
		case ch.record == nil || ch.tree == nil:
		case committed:
			c.service.keep(ch.tree)
		default:
			c.service.trees.Drop(ch.tree.key())
		}
	}()
	answer, err := attempt(ch)
	problem, _ := errors.AsType[*Problem](err)
	if err != nil && (problem == nil || ch.record == nil) {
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
	committed = true
	return answer, err
}

func (ch *change) commit() error {
	c := ch.caller
	if c.Campaign.ID == "" {
		return c.service.store.Commit("", ch.statements...)
	}
	entries, bundle := 0, c.Campaign.Bundle
	var statements []store.Statement
	if ch.record != nil {
		var err error
		if statements, err = ch.record.statements(c.Campaign.ID, 0); err != nil {
			return err
		}
		entries = 1
		if ch.tree != nil {
			save, err := ch.tree.save()
			if err != nil {
				return err
			}
			statements, bundle = append(statements, save), ch.tree.bundle
		}
	}
	advance := store.Advance(c.Campaign.ID, bundle, c.roster.revision, time.Now().UnixMilli(), entries)
	return c.service.store.Commit(c.Campaign.ID, slices.Concat(advance, statements, ch.statements)...)
}
