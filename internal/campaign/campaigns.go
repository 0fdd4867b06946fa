package campaign

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
)

// MaxName is the most code points in the name of a campaign or a member.
const MaxName = 200

// A Campaign is one group's game, pinned to a bundle.
type Campaign struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Bundle string `json:"bundle" doc:"The hash of its bundle; empty if it has none."`
}

func campaignOf(row store.Campaign) Campaign { return Campaign{row.ID, row.Name, row.Bundle} }

// CreateCampaign starts a campaign on the service's bundle, for the operator.
func (c *Caller) CreateCampaign(ctx context.Context, name string) (Campaign, error) {
	made, err := c.Found(ctx, name, nil)
	return made.Campaign, err
}

// A Founding is a new campaign, with its first GM if it was given one.
type Founding struct {
	Campaign
	GM *Invitation `json:"gm,omitzero"`
}

// Found is CreateCampaign, which also invites a GM of the given name, if any: both happen or neither.
func (c *Caller) Found(ctx context.Context, name string, gm *string) (Founding, error) {
	if err := c.MustOperate(); err != nil {
		return Founding{}, err
	}
	return write(ctx, c, func(ch *change) (made Founding, err error) {
		s := c.service
		if made.Name, err = CheckName(name); err != nil {
			return Founding{}, err
		}
		made.ID = s.options.IDs()
		if s.current != nil {
			made.Bundle = s.current.Model().Hash
			ch.Add(s.keepCurrent())
		}
		ch.Add(store.AddCampaign(made.ID, made.Name, made.Bundle, s.now()))
		if gm == nil {
			return made, nil
		}
		gmName, err := CheckName(*gm)
		if problem, ok := errors.AsType[*Problem](err); ok {
			problem.Input = "gm"
			return Founding{}, problem
		}
		made.GM = new(s.newInvitation(gmName, GM))
		ch.Add(made.GM.add(made.ID, 0), store.NextRoster(made.ID))
		return made, nil
	})
}

// RenameCampaign gives the caller's campaign another name, for the operator.
func (c *Caller) RenameCampaign(ctx context.Context, name string) (Campaign, error) {
	if err := c.MustOperate(); err != nil {
		return Campaign{}, err
	}
	return write(ctx, c, func(ch *change) (renamed Campaign, err error) {
		renamed = c.Campaign
		if renamed.Name, err = CheckName(name); err != nil {
			return Campaign{}, err
		}
		ch.changeRoster("", store.RenameCampaign(renamed.ID, renamed.Name))
		return renamed, nil
	})
}

// EraseCampaign removes all of the caller's campaign from the store and ends its streams, for the operator.
// Its bundles stay, as other campaigns may need them.
func (c *Caller) EraseCampaign() (Campaign, error) {
	if err := c.MustOperate(); err != nil {
		return Campaign{}, err
	}
	return c.Campaign, c.service.store.Commit(c.Campaign.ID, store.EraseCampaign(c.Campaign.ID)...)
}

// Stored reads a campaign's row, or gives a *Problem if there is none.
func Stored(ctx context.Context, from store.Querier, id string) (store.Campaign, error) {
	row, found, err := store.GetCampaign(ctx, from, id)
	if err == nil && !found {
		return row, NotFound("campaign")
	}
	return row, err
}

// Campaigns lists the store's campaigns, oldest first.
func (s *Service) Campaigns(ctx context.Context) (all []Campaign, err error) {
	rows, err := store.Campaigns(ctx, s.store)
	for _, row := range rows {
		all = append(all, campaignOf(row))
	}
	return all, err
}

// CheckName gives the name of a campaign or a person as it is kept, or a *Problem.
func CheckName(name string) (string, error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return "", BadInput("name", "The name must not be empty.").Wanting(rulebook.WantValue)
	case utf8.RuneCountInString(name) > MaxName:
		tooLong := BadInput("name", "The name is longer than the limit of %d characters.", MaxName)
		return "", tooLong.Wanting(rulebook.WantShorter)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, diag.IsControl):
		return "", BadInput("name", "The name must be one line of text, with no control characters.")
	}
	return name, nil
}
