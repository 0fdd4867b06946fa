package campaign

import (
	"context"
	"net/http"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// MaxLinks is the most share links that one tree may have at once.
const MaxLinks = 100

// A Link lets anyone who holds its token look at one element's sheet, for as long as its maker may act on it.
type Link struct {
	ID      string    `json:"id"`
	Element string    `json:"element"`
	Maker   Named     `json:"maker"`
	Made    time.Time `json:"made"`
	Token   string    `json:"token,omitempty" doc:"Given once, when the link is made."`
}

// ownTree returns the tree of an element that the caller may act on, as it is stored now.
func (c *Caller) ownTree(ctx context.Context, element string) (*tree, error) {
	return readTree(ctx, c, element, func(t *tree, _ ledger.ID) (*tree, error) { return new(*t), t.check(c.Member, toAct) })
}

// Links lists the working share links to any element of a tree, oldest first, for an owner or a GM.
func (c *Caller) Links(ctx context.Context, element string) ([]Link, error) {
	t, err := c.ownTree(ctx, element)
	if err != nil {
		return nil, err
	}
	return c.links(ctx, t)
}

func (c *Caller) links(ctx context.Context, t *tree) (links []Link, err error) {
	var id, element, maker string
	var made int64
	query := store.SQL(`SELECT id, element, maker, made FROM links WHERE campaign = $1 AND tree = $2 ORDER BY made, id`, t.campaign, t.id)
	err = c.service.store.Each(ctx, query, []any{&id, &element, &maker, &made}, func() error {
		if m := c.roster.byID[maker]; m != nil && t.mayAct(m) {
			links = append(links, Link{ID: id, Element: element, Maker: Named{m.ID, m.Name}, Made: time.UnixMilli(made).UTC()})
		}
		return nil
	})
	return links, err
}

// changeLinks is write, for an owner or a GM. Its commit conflicts if the tree's owners have changed.
func changeLinks(ctx context.Context, c *Caller, element string, attempt func(*change, []Link) (Link, error)) (Link, error) {
	return write(ctx, c, func(ch *change) (_ Link, err error) {
		if ch.tree, err = c.ownTree(ctx, element); err != nil {
			return Link{}, err
		}
		t := ch.tree
		links, err := c.links(ctx, t)
		if err != nil {
			return Link{}, err
		}
		ch.need = toAct
		ch.exec(store.SQL(`UPDATE trees SET owners = CASE WHEN owners = $3 THEN owners END WHERE campaign = $1 AND id = $2`, t.campaign, t.id, t.owners.String()))
		return attempt(ch, links)
	})
}

// MakeLink makes a share link. Only a hash of its token is kept.
func (c *Caller) MakeLink(ctx context.Context, element string) (Link, error) {
	return changeLinks(ctx, c, element, func(ch *change, links []Link) (Link, error) {
		if len(links) >= MaxLinks {
			return Link{}, BadInput("", "A sheet may have at most %d share links. Revoke one first.", MaxLinks)
		}
		link := Link{c.service.options.IDs(), element, Named{c.Member.ID, c.Member.Name}, time.UnixMilli(c.service.now()).UTC(), newToken()}
		ch.exec(store.SQL(`INSERT INTO links (campaign, tree, id, element, maker, made, token) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			c.Campaign.ID, ch.tree.id, link.ID, element, c.Member.ID, link.Made.UnixMilli(), hash(link.Token)))
		return link, nil
	})
}

// RevokeLink ends a share link, whoever made it, and the streams that follow it.
func (c *Caller) RevokeLink(ctx context.Context, element, id string) (Link, error) {
	return changeLinks(ctx, c, element, func(ch *change, links []Link) (Link, error) {
		for _, link := range links {
			if link.ID == id {
				ch.exec(store.SQL(`DELETE FROM links WHERE campaign = $1 AND tree = $2 AND id = $3`, c.Campaign.ID, ch.tree.id, id))
				return link, nil
			}
		}
		return Link{}, NotFound("link")
	})
}

// endLinksOf removes a member's links to the change's tree, so that they stay ended if the member owns it again.
func (ch *change) endLinksOf(m *Member) {
	ch.exec(store.SQL(`DELETE FROM links WHERE campaign = $1 AND tree = $2 AND maker = $3`, ch.tree.campaign, ch.tree.id, m.ID))
}

// A Visit is a look through a share link that has just been checked.
type Visit struct {
	Link     string // its id
	Campaign string

	maker   *Caller
	element string
}

func endedLink() *Problem {
	return Problemf(http.StatusNotFound, "not-found", "This sheet is not shared, or no longer. Ask its owner for a new link.")
}

// Visit checks the token of a share link.
func (s *Service) Visit(ctx context.Context, token string) (*Visit, error) {
	c := &Caller{service: s}
	v := &Visit{maker: c}
	var maker string
	var row store.Campaign
	var now access
	query := store.SQL(`SELECT l.id, l.element, l.maker, c.id, c.bundle, c.seq, c.roster, c.imported,
		(SELECT owners FROM trees WHERE campaign = l.campaign AND id = l.tree)
		FROM links l JOIN campaigns c ON c.id = l.campaign WHERE l.token = $1`, hash(token))
	found, err := store.Get(ctx, s.store, query, &v.Link, &v.element, &maker, &row.ID, &row.Bundle, &row.Seq, &row.Roster, &row.Imported, &now.owners)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, endedLink()
	}
	if err := c.enterCampaign(ctx, row); err != nil {
		return nil, err
	}
	if c.Member, v.Campaign = c.roster.byID[maker], c.Campaign.ID; c.Member == nil || !now.mayAct(c.Member) {
		return nil, endedLink()
	}
	return v, nil
}

// View returns what anyone may see of the shared element, for the host to draw. Its rulebook is that of the Skin.
func (v *Visit) View(ctx context.Context) (view *runtime.View, look *Skin, err error) {
	view, err = readTree(ctx, v.maker, v.element, func(t *tree, id ledger.ID) (*runtime.View, error) {
		v.maker.Campaign.Bundle = t.bundle // an upgrade may have come since the link was checked
		return stranger().element(t, id), nil
	})
	if err == nil {
		look, err = v.maker.Skin(ctx)
	}
	return view, look, err
}

// Follow calls wake whenever the link may have ended, until wake fails or the context ends.
// It says whether the sheet may look different, as it does the first time. Check the link again before using it.
func (v *Visit) Follow(ctx context.Context, wake func(changed bool) error) error {
	root, _, _ := SplitElementID(v.element)
	first := true
	return v.maker.Follow(ctx, v.maker.seq, func(events []Event) error {
		changed := first
		for _, e := range events {
			changed = changed || e.Changed == root || e.Topic != ""
		}
		first = false
		return wake(changed)
	})
}
