package display

import (
	"context"
	"net/http"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

// MaxLinks is the most share links that one tree may have at once.
const MaxLinks = 100

// A Link lets anyone who holds its token look at one element's sheet, for as long as its maker may act on it.
type Link struct {
	ID      string         `json:"id"`
	Element string         `json:"element"`
	Maker   campaign.Named `json:"maker"`
	Made    time.Time      `json:"made"`
	Token   string         `json:"token,omitempty" doc:"Given once, when the link is made."`
}

// Links lists the working share links to any element of a tree, oldest first, for an owner or a GM.
func (s *Service) Links(ctx context.Context, c *campaign.Caller, element string) ([]Link, error) {
	owned, err := c.Own(ctx, element)
	if err != nil {
		return nil, err
	}
	return s.links(ctx, c.Campaign.ID, owned)
}

func (s *Service) links(ctx context.Context, campaignID string, owned campaign.Owned) (links []Link, err error) {
	rows, err := store.Links(ctx, s.annex.Store, campaignID, owned.Root)
	for _, row := range rows {
		if maker := owned.Owner(row.Maker); maker != nil {
			links = append(links, newLink(row, maker))
		}
	}
	return links, err
}

func newLink(row store.Link, maker *campaign.Member) Link {
	named := campaign.Named{ID: maker.ID, Name: maker.Name}
	return Link{ID: row.ID, Element: row.Element, Maker: named, Made: time.UnixMilli(row.Made).UTC()}
}

// MakeLink makes a share link. Only a hash of its token is kept.
func (s *Service) MakeLink(ctx context.Context, c *campaign.Caller, element string) (Link, error) {
	return campaign.CommitOwned(ctx, c, element, func(batch *store.Batch, owned campaign.Owned) (Link, error) {
		if owned.Secret {
			return Link{}, campaign.BadInput("element", "This element is a secret, and a share link shows none.")
		}
		links, err := s.links(ctx, c.Campaign.ID, owned)
		if err != nil {
			return Link{}, err
		} else if len(links) >= MaxLinks {
			return Link{}, campaign.BadInput("", "A sheet may have at most %d share links. Revoke one first.", MaxLinks)
		}
		row := store.Link{ID: s.annex.IDs(), Element: element, Maker: c.Member.ID, Made: s.annex.Now().UnixMilli()}
		link := newLink(row, c.Member)
		link.Token = campaign.NewToken()
		batch.Add(store.AddLink(c.Campaign.ID, owned.Root, row, campaign.Hash(link.Token)))
		return link, nil
	})
}

// RevokeLink ends a share link, whoever made it, and the streams that follow it.
func (s *Service) RevokeLink(ctx context.Context, c *campaign.Caller, element, id string) (Link, error) {
	return campaign.CommitOwned(ctx, c, element, func(batch *store.Batch, owned campaign.Owned) (Link, error) {
		links, err := s.links(ctx, c.Campaign.ID, owned)
		if err != nil {
			return Link{}, err
		}
		for _, link := range links {
			if link.ID == id {
				batch.Add(store.EndLink(c.Campaign.ID, owned.Root, id))
				return link, nil
			}
		}
		return Link{}, campaign.NotFound("link")
	})
}

// A Visit is a look through a share link that has just been checked.
type Visit struct {
	Link     string // its id
	Campaign string

	guest   *campaign.Guest
	service *Service
}

// Visit checks the token of a share link.
func (s *Service) Visit(ctx context.Context, token string) (*Visit, error) {
	var guest *campaign.Guest
	link, found, err := store.LinkWithToken(ctx, s.annex.Store, campaign.Hash(token))
	if found {
		guest, err = s.campaigns.Admit(ctx, link)
	}
	if err != nil {
		return nil, err
	} else if guest == nil {
		return nil, campaign.Problemf(http.StatusNotFound, "not-found",
			"This sheet is not shared, or no longer. Ask its owner for a new link.")
	}
	return &Visit{link.ID, link.Campaign.ID, guest, s}, nil
}

// View returns what anyone may see of the shared element, for the host to draw. Its rulebook is that of the Skin.
func (v *Visit) View(ctx context.Context) (*runtime.View, *Skin, error) {
	view, err := v.guest.View(ctx)
	if err != nil {
		return nil, nil, err
	}
	look, err := v.service.Skin(ctx, v.guest.Maker)
	return view, look, err
}

// Follow is [campaign.Guest.Follow].
func (v *Visit) Follow(ctx context.Context, wake func(changed bool) error) error {
	return v.guest.Follow(ctx, wake)
}
