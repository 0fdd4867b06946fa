package campaign

import (
	"context"
	"net/http"

	"fabled.example/fabledc/ledger"
)

func (c *Caller) undo(ctx context.Context, element string, seq int64) (Outcome, error) {
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Outcome, error) {
		s, t := c.service, ch.tree
		if t.undo == 0 {
			return Outcome{}, Problemf(http.StatusUnprocessableEntity, "nothing-to-undo",
				"There is no action to undo. Undo goes back no further than a creation or an upgrade.")
		} else if seq != 0 && seq != t.undo {
			return Outcome{}, Problemf(http.StatusConflict, "not-last", "That is no longer the last action, so nothing was undone.")
		}
		last, err := t.recordAt(ctx, s.store, t.undo)
		if err != nil {
			return Outcome{}, err
		}
		if err := mayUndo(c.Member, last); err != nil {
			return Outcome{}, err
		}
		r := &record{
			Kind: KindUndo, Undoes: last.Version, TookBack: &tookBack{last.Seq, last.Line}, Audience: t.narrow(last.Audience),
			Name: last.Name, ActionName: last.ActionName, GMOnly: last.GMOnly,
			Entry: ledger.Entry{Element: last.Element, Framework: last.Framework, Action: last.Action},
		}
		r.Changes = ledger.Revert(last.Changes)
		r.Whisper = last.Whisper || c.leavesOut(r.Audience)
		before := t.live.View()
		if err := c.runRules(ctx, func() error { return t.live.Apply(r.Changes) }); err != nil {
			return Outcome{}, c.ruleProblem(err, nil)
		}
		r.describeTouched(before, t.live.View())
		t.undo = last.Prior
		ch.append(r)
		return Outcome{c.viewer().sheet(t, id)}, nil
	})
}

// mayUndo judges a tree's last action, for a member who may act on the tree.
func mayUndo(m *Member, last *record) error {
	switch {
	case m.Role == GM:
		return nil
	case last.Actor.ID != m.ID:
		return forbidden("The last action was someone else's, so only a GM may undo it.")
	case len(last.Rolls) > 0:
		return forbidden("The last action used dice, so only a GM may undo it.")
	}
	return nil
}
