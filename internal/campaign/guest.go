package campaign

import (
	"context"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Owned is a tree that the caller may act on, as it was just stored.
type Owned struct {
	Root   string
	Secret bool // the element that was asked for lies in a secret

	tree   *tree
	roster *roster
}

// Own checks that the caller may act on an element.
func (c *Caller) Own(ctx context.Context, element string) (Owned, error) {
	return readTree(ctx, c, element, toAct, func(t *tree, id ledger.ID) (Owned, error) {
		return Owned{t.id, t.live.Secrecy(id) != ledger.Open, new(*t), c.roster}, nil
	})
}

// Owner returns the member who has an id if they may act on the tree, or else nil.
func (o Owned) Owner(id string) *Member { return o.roster.owner(o.tree.access, id) }

func (r *roster) owner(a access, id string) *Member {
	if m := r.byID[id]; m != nil && a.mayAct(m) {
		return m
	}
	return nil
}

// CommitOwned is Commit, for a caller who may act on an element. It holds only while the tree's owners stay the same.
func CommitOwned[T any](
	ctx context.Context, c *Caller, element string, attempt func(*store.Batch, Owned) (T, error),
) (T, error) {
	return write(ctx, c, func(ch *change) (answer T, err error) {
		owned, err := c.Own(ctx, element)
		if err != nil {
			return answer, err
		}
		ch.tree, ch.need = owned.tree, toAct
		ch.Add(store.KeepOwners(c.Campaign.ID, owned.Root, owned.tree.Owners.String()))
		return attempt(&ch.Batch, owned)
	})
}

// A Guest looks at one element through a share link that has just been checked.
type Guest struct {
	// Maker made the link. What is read as them must be fit for anyone to see.
	Maker   *Caller
	element string
}

// Admit returns nil unless the link's maker may still act on its element.
func (s *Service) Admit(ctx context.Context, link store.FoundLink) (*Guest, error) {
	c := &Caller{service: s}
	if err := c.enterCampaign(ctx, link.Campaign); err != nil {
		return nil, err
	}
	c.Member = c.roster.owner(newAccess(link.Now), link.Maker)
	if c.Member == nil {
		return nil, nil
	}
	return &Guest{c, link.Element}, nil
}

// View returns what anyone may see of the element. Its rulebook is then the Maker's.
func (g *Guest) View(ctx context.Context) (*runtime.View, error) {
	return readTree(ctx, g.Maker, g.element, toRead, func(t *tree, id ledger.ID) (*runtime.View, error) {
		g.Maker.Campaign.Bundle = t.bundle // an upgrade may have come since the link was checked
		if e := stranger().element(t, id); e != nil {
			return e, nil
		}
		return nil, NotFound("element")
	})
}

// Follow calls wake whenever the link may have ended, until wake fails or the context ends.
// It says whether the sheet may look different, as it does the first time. Check the link again before using it.
func (g *Guest) Follow(ctx context.Context, wake func(changed bool) error) error {
	root, _, _ := SplitElementID(g.element)
	first := true
	return g.Maker.Follow(ctx, g.Maker.seq, func(events []Event) error {
		changed := first || slices.ContainsFunc(events, func(e Event) bool { return e.Changed == root || e.Topic != "" })
		first = false
		return wake(changed)
	})
}
