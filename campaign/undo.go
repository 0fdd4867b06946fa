package campaign

import (
	"context"
	"fmt"
	"net/http"

	"fabled.example/fabledc/ledger"
)

func (c *Caller) undo(ctx context.Context, element string, seq int64) (Outcome, error) {
	return writeTree(ctx, c, element, func(ch *change, id ledger.ID) (Outcome, error) {
		s, t := c.service, ch.tree
		if t.undo == 0 {
			return Outcome{}, Problemf(http.StatusUnprocessableEntity, "nothing-to-undo",
				"There is no action to undo. Undo goes back no further than a creation or an upgrade.")
		} else if seq != 0 && seq != t.undo {
			return Outcome{}, Problemf(http.StatusConflict, "not-last", "That is no longer the last action, so nothing was undone.")
		}
		last, err := recordAt(ctx, s.store, t.campaign, t.id, t.undo)
		if err != nil {
			return Outcome{}, err
		} else if last == nil {
			return Outcome{}, fmt.Errorf("the ledger lacks version %d of the element %s", t.undo, t.id)
		}
		if err := c.mayUndo(last); err != nil {
			return Outcome{}, err
		}
		r := &record{
			Kind: KindUndo, Undoes: last.Version, Name: last.Name, ActionName: last.ActionName, GMOnly: last.GMOnly,
			Entry:    ledger.Entry{Element: last.Element, Framework: last.Framework, Action: last.Action, Changes: ledger.Revert(last.Changes)},
			Audience: t.narrow(last.Audience),
		}
		r.Whisper = last.Whisper || c.leavesOut(r.Audience)
		if err := s.runRules(ctx, t.campaign, func() error { return t.live.Apply(r.Changes) }); err != nil {
			return Outcome{}, c.ruleProblem(err, nil)
		}
		t.undo = last.Prior
		ch.append(r)
		return Outcome{t.sheet(id, c.Member)}, nil
	})
}

// mayUndo judges a tree's last action, for a caller who may act on the tree.
func (c *Caller) mayUndo(last *record) error {
	switch {
	case c.isGM():
		return nil
	case last.Actor.ID != c.Member.ID:
		return forbidden("The last action was someone else's, so only a GM may undo it.")
	case len(last.Rolls) > 0:
		return forbidden("The last action used dice, so only a GM may undo it.")
	}
	return nil
}
