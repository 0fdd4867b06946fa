package campaign

import (
	"context"
	"fmt"
	"net/http"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

// Sharing changes who may use a tree. What it leaves out stays as it is.
type Sharing struct {
	Owners  *[]string `json:"owners,omitempty" doc:"Members' ids. Only a GM may give them."`
	Readers *Readers  `json:"readers,omitempty"`
}

func (c *Caller) share(ctx context.Context, element string, sharing Sharing) (*Sheet, error) {
	return writeRoot(ctx, c, element, toAct, func(ch *change) (_ *Sheet, err error) {
		t, next := ch.tree, ch.tree.access
		if sharing.Owners != nil && !c.isGM() {
			return nil, forbidden("Only a GM may change an element's owners.")
		}
		if sharing.Owners != nil {
			next.owners, err = c.members("owners", *sharing.Owners, t.owners)
		}
		if sharing.Readers != nil && err == nil {
			next.readers, err = c.readers(*sharing.Readers, t.readers)
		}
		if err != nil {
			return nil, err
		}
		for _, m := range c.roster.members {
			if t.mayAct(m) && !next.mayAct(m) {
				// Or the links would work again if the member got the tree back.
				ch.exec(store.EndMemberLinks(t.campaign, t.id, m.ID))
			}
		}
		ch.setAccess(next, &record{Kind: KindAccess, Owners: next.owners, Readers: next.readers})
		return c.sheet(ctx, t, ledger.Root)
	})
}

func (c *Caller) remove(ctx context.Context, element string) (Named, error) {
	return writeRoot(ctx, c, element, toAct, func(ch *change) (Named, error) {
		r := ch.setRemoved(KindRemove)
		ch.exec(store.EndTreeLinks(ch.tree.campaign, ch.tree.id))
		ch.need = toHaveRemoved
		return Named{ch.tree.id, r.Name}, nil
	})
}

func (c *Caller) bringBack(ctx context.Context, element string) (*Sheet, error) {
	return writeRoot(ctx, c, element, toRestore, func(ch *change) (*Sheet, error) {
		if !ch.tree.removed {
			return nil, Problemf(http.StatusConflict, "not-removed", "This sheet is in play, so there is nothing to restore.")
		}
		ch.setRemoved(KindRestore)
		ch.need = toAct
		return c.sheet(ctx, ch.tree, ledger.Root)
	})
}

// checkRestorable fails for a removed tree that an upgrade had to leave on an earlier bundle.
func (s *Service) checkRestorable(ctx context.Context, t *tree) error {
	last, err := t.recordAt(ctx, s.store, t.version)
	if err == nil && last.Bundle != t.bundle {
		return Problemf(http.StatusConflict, "left-behind",
			"This sheet could not follow an upgrade of the rulebook while it was removed, so it cannot be restored.")
	}
	return err
}

// writeRoot is writeTree, for what can be done only to a whole tree.
func writeRoot[T any](ctx context.Context, c *Caller, element string, need right, attempt func(*change) (T, error)) (T, error) {
	return writeTree(ctx, c, element, need, func(ch *change, id ledger.ID) (answer T, err error) {
		if id == ledger.Root {
			return attempt(ch)
		}
		root := fmt.Sprintf("%s (%s)", nameIn(ch.tree.live.View().Fields), ch.tree.id)
		return answer, BadInput("element",
			"This element is part of the sheet %s, which is shared, handed over or removed as a whole. Ask that of the root.", root)
	})
}

func (ch *change) setRemoved(kind Kind) *record {
	root, next := ch.tree.live.View(), ch.tree.access
	next.removed = kind == KindRemove
	r := &record{Kind: kind, Name: nameIn(root.Fields), Entry: ledger.Entry{Element: root.ID, Framework: root.Framework}}
	ch.setAccess(next, r)
	return r
}

// setAccess appends the record that gives the change's tree another access, noting whose pages must follow.
func (ch *change) setAccess(next access, r *record) {
	r.noteStandings(ch.caller.roster, ch.tree.access, next)
	ch.tree.access = next
	ch.append(r)
}
