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

// Share changes the owners or readers of a root element, and so of all that it holds.
func (c *Caller) Share(ctx context.Context, element string, sharing Sharing) (sheet *Sheet, err error) {
	defer Observe(ctx, c, Move{Kind: KindAccess, Element: element, Sharing: sharing}, &sheet, &err)()
	return writeRoot(ctx, c, element, toAct, func(ch *change) (_ *Sheet, err error) {
		t, next := ch.tree, ch.tree.access
		if sharing.Owners != nil && !c.isGM() {
			return nil, forbidden("Only a GM may change an element's owners.")
		}
		if sharing.Owners != nil {
			next.Owners, err = c.members("owners", *sharing.Owners, t.Owners)
		}
		if sharing.Readers != nil && err == nil {
			next.Readers, err = c.readers(*sharing.Readers, t.Readers)
		}
		if err != nil {
			return nil, err
		}
		for _, m := range c.roster.members {
			if t.mayAct(m) && !next.mayAct(m) {
				// Or the links would work again if the member got the tree back.
				ch.Add(store.EndMemberLinks(t.campaign, t.id, m.ID))
			}
		}
		ch.setAccess(next, &record{Kind: KindAccess, Owners: next.Owners, Readers: next.Readers})
		return c.sheet(ctx, t, ledger.Root)
	})
}

// Remove takes a root element out of play, for an owner or a GM. Its share links end, and its entries stay.
func (c *Caller) Remove(ctx context.Context, element string) (removed Named, err error) {
	defer Observe(ctx, c, Move{Kind: KindRemove, Element: element}, &removed, &err)()
	return writeRoot(ctx, c, element, toAct, func(ch *change) (Named, error) {
		r := ch.setRemoved(KindRemove)
		ch.Add(store.EndTreeLinks(ch.tree.campaign, ch.tree.id))
		ch.need = toHaveRemoved
		return Named{ch.tree.id, r.Name}, nil
	})
}

// Restore brings a removed element back as it was, for a GM.
func (c *Caller) Restore(ctx context.Context, element string) (sheet *Sheet, err error) {
	defer Observe(ctx, c, Move{Kind: KindRestore, Element: element}, &sheet, &err)()
	return writeRoot(ctx, c, element, toRestore, func(ch *change) (*Sheet, error) {
		if !ch.tree.Removed {
			return nil, Problemf(http.StatusConflict, "not-removed", "This sheet is in play, so there is nothing to restore.")
		}
		ch.setRemoved(KindRestore)
		ch.need = toAct
		return c.sheet(ctx, ch.tree, ledger.Root)
	})
}

// writeRoot is writeTree, for what can be done only to a whole tree.
func writeRoot[T any](ctx context.Context, c *Caller, element string, need right, attempt func(*change) (T, error)) (T, error) {
	return writeTree(ctx, c, element, need, func(ch *change, id ledger.ID) (answer T, err error) {
		if id == ledger.Root {
			return attempt(ch)
		}
		root := fmt.Sprintf("%s (%s)", nameIn(ch.tree.live.View().Fields), ch.tree.id)
		return answer, BadInput("element",
			"This element is part of the sheet %s, which is shared, handed over or removed as a whole. "+
				"Ask that of the root.", root)
	})
}

func (ch *change) setRemoved(kind Kind) *record {
	root, next := ch.tree.live.View(), ch.tree.access
	next.Removed = kind == KindRemove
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
