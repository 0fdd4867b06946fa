package campaign

import (
	"context"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/diag"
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

// CreateCampaign starts a campaign on the service's bundle, for the operator.
func (c *Caller) CreateCampaign(ctx context.Context, name string) (Campaign, error) {
	if err := c.mustOperate(); err != nil {
		return Campaign{}, err
	}
	return write(ctx, c, func(ch *change) (made Campaign, err error) {
		s := c.service
		if made.Name, err = CheckName(name); err != nil {
			return made, err
		}
		if made.ID = s.options.IDs(); s.current != nil {
			made.Bundle = s.current.Model().Hash
			ch.exec(keepBundle(s.current, s.options.Bundle))
		}
		ch.exec(store.SQL(`INSERT INTO campaigns (id, name, bundle, made, seq, roster, hold) VALUES ($1, $2, $3, $4, 0, 0, 0)`,
			made.ID, made.Name, made.Bundle, s.now()))
		return made, nil
	})
}

// Campaigns lists the store's campaigns, oldest first.
func (s *Service) Campaigns(ctx context.Context) ([]Campaign, error) {
	var all []Campaign
	var c Campaign
	query := store.SQL(`SELECT id, name, bundle FROM campaigns ORDER BY made, id`)
	err := s.store.Each(ctx, query, []any{&c.ID, &c.Name, &c.Bundle}, func() error {
		all = append(all, c)
		return nil
	})
	return all, err
}

// CheckName gives the name of a campaign or a person as it is kept, or a *Problem.
func CheckName(name string) (string, error) {
	switch name = strings.TrimSpace(name); {
	case name == "":
		return "", BadInput("name", "The name must not be empty.").Wanting(rulebook.WantValue)
	case utf8.RuneCountInString(name) > MaxName:
		return "", BadInput("name", "The name is longer than the limit of %d characters.", MaxName).Wanting(rulebook.WantShorter)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, diag.IsControl):
		return "", BadInput("name", "The name must be one line of text, with no control characters.")
	}
	return name, nil
}
