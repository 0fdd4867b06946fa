package campaign

import (
	"context"
	"net/http"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

func notLast(detail string) *Problem { return Problemf(http.StatusConflict, "not-last", "%s", detail) }

// Undo reverts the last action of an element's tree that is not yet undone.
// If seq is not 0, that action must be the one that has this seq in the history.
func (c *Caller) Undo(ctx context.Context, element string, seq int64) (outcome Outcome, err error) {
	defer Observe(ctx, c, Move{Kind: KindUndo, Element: element}, &outcome, &err)()
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Outcome, error) {
		t := ch.tree
		if t.undo == 0 {
			return Outcome{}, Problemf(http.StatusUnprocessableEntity, "nothing-to-undo",
				"There is no action to undo. Undo goes back no further than a creation or an upgrade.")
		} else if seq != 0 && seq != t.undo {
			return Outcome{}, notLast("That is no longer the last action, so nothing was undone.")
		}
		last, err := t.recordAt(ctx, c.service.store, t.undo)
		if err != nil {
			return Outcome{}, err
		} else if c.isUnaware(t, last) {
			return Outcome{}, notLast("That is no longer the last action, so nothing was undone.")
		}
		done, err := wholeEntry(ctx, c.service.store, t.campaign, last)
		if err != nil {
			return Outcome{}, err
		}
		if err := mayUndo(c.Member, done[0]); err != nil {
			return Outcome{}, err
		}
		if err := ch.tx.reach(sheetsOf(done)...); err != nil {
			return Outcome{}, err
		}
		for _, r := range done {
			if l := ch.tx.sheets[r.root()]; l == nil || !r.isLastOf(l.tree) {
				return Outcome{}, notLast(
					"That action wrote another sheet too, which has since been changed or removed, so nothing was undone.")
			}
		}
		if err := ch.revert(ctx, done); err != nil {
			return Outcome{}, err
		}
		return ch.outcome(ctx, id)
	})
}

func sheetsOf(rows []*record) []string {
	ids := make([]string, len(rows))
	for i, r := range rows {
		ids[i] = r.root()
	}
	return ids
}

// isLastOf reports whether a tree has had no later action that stands, and no removal but the record's own.
func (r *record) isLastOf(t *tree) bool {
	return t.undo == r.Version && (!t.Removed || r.Removed && t.version == r.Version)
}

// mayUndo judges an action by its first row, for a member who may act on a tree that it wrote.
func mayUndo(m *Member, first *record) error {
	switch {
	case m.Role == GM:
		return nil
	case first.Actor.ID != m.ID:
		return forbidden("The last action was someone else's, so only a GM may undo it.")
	case first.UsedDice():
		return forbidden("The last action used dice, so only a GM may undo it.")
	}
	return nil
}

// isUnaware reports whether a record is a secret write from another sheet, which a player may not even know of.
func (c *Caller) isUnaware(t *tree, r *record) bool {
	v := c.viewer()
	v.now = accesses{t.id: t.access}
	return r.Part > 0 && !v.isGM() && !v.shows(r)
}

// lastKnownAction gives the tree's last action that stands, passing over those that the caller is unaware of, or nil.
func (c *Caller) lastKnownAction(ctx context.Context, t *tree) (*record, error) {
	for version := t.undo; version != 0; {
		r, err := t.recordAt(ctx, c.service.store, version)
		if err != nil || !c.isUnaware(t, r) {
			return r, err
		}
		version = r.Prior
	}
	return nil, nil
}

// undoable gives the version that an undo by the caller would revert, as far as they may know, or 0.
func (c *Caller) undoable(ctx context.Context, t *tree) (int64, error) {
	if !t.mayAct(c.Member) {
		return 0, nil
	}
	last, err := c.lastKnownAction(ctx, t)
	if last == nil {
		return 0, err
	}
	done, err := wholeEntry(ctx, c.service.store, t.campaign, last)
	if err != nil || mayUndo(c.Member, done[0]) != nil {
		return 0, err
	}
	ids := sheetsOf(done)
	rows, err := store.Trees(ctx, c.service.store, t.campaign, ids)
	for _, row := range rows {
		r := done[slices.Index(ids, row.ID)]
		other := &tree{campaign: t.campaign, id: row.ID, version: row.Version, undo: row.Undo, access: newAccess(row.Access)}
		if other.undo != r.Version {
			known, err := c.lastKnownAction(ctx, other)
			if known == nil {
				return 0, err
			}
			other.undo = known.Version
		}
		if !r.isLastOf(other) {
			return 0, nil
		}
	}
	return last.Version, err
}

// undoIn gives the row that takes an action's row back, in its tree as that now stands.
func (r *record) undoIn(t *tree) *record {
	undo := &record{Kind: KindUndo, Roots: r.Roots, Undoes: r.Version, Owners: r.Owners}
	if r.Created {
		undo.Discarded, undo.Removed = true, true
	} else {
		undo.Changes, undo.Returned = ledger.Revert(r.Changes), t.Removed
	}
	return undo
}

// revert takes an action back in every sheet that it wrote.
func (ch *change) revert(ctx context.Context, done []*record) error {
	c := ch.caller
	rows := make([]*record, len(done))
	for i, last := range done {
		l := ch.tx.sheets[last.root()]
		r := last.undoIn(l.tree)
		if err := ch.tx.open(ctx, l); err != nil {
			return err
		}
		ch.changed = append(ch.changed, l.tree)
		if _, err := runRules(ctx, c, func() (any, error) { return nil, l.live.Apply(r.Changes) }); err != nil {
			return c.ruleProblem(err, form{})
		}
		l.undo, rows[i] = last.Prior, r
	}
	r, last, acting := rows[0], done[0], ch.tx.sheets[done[0].root()]
	r.Element, r.Framework, r.Action, r.Secret = last.Element, last.Framework, last.Action, last.Secret
	r.Name, r.ActionName, r.GMOnly = last.Name, last.ActionName, last.GMOnly
	// It repeats the action's words, and so names to each reader only what the action did.
	r.TookBack, r.Reach, r.Then = &tookBack{last.Seq, last.Line}, last.Reach, last.Then
	ch.appendAcross(rows)
	r.Audience = acting.narrow(last.Audience)
	r.Whisper = last.Whisper || c.leavesOut(r.Audience)
	return nil
}
