package campaign

import (
	"cmp"
	"context"
	"net/http"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A Creation asks for a new element. Every part may be left out.
type Creation struct {
	Framework  string            `json:"framework,omitempty" doc:"By default the rulebook's entry."`
	Preset     string            `json:"preset,omitempty"`
	Parameters map[string]any    `json:"parameters,omitempty" doc:"Laid over the preset's, which are laid over the defaults."`
	Rolls      map[string]string `json:"rolls,omitempty" doc:"The id of a roll for each rolled input that the preset gives no total."`
	Readers    *Readers          `json:"readers,omitempty"`
}

// Create makes an element that the caller owns.
func (c *Caller) Create(ctx context.Context, creation Creation) (made *Sheet, err error) {
	defer Observe(ctx, c, Move{Kind: KindCreate, Creation: creation}, &made, &err)()
	if err := c.mustBeMember(); err != nil {
		return nil, err
	}
	return write(ctx, c, func(ch *change) (*Sheet, error) {
		s := c.service
		if c.Campaign.Bundle == "" {
			return nil, BadInput("framework", "This campaign has no rulebook, so it has no Frameworks.")
		}
		book, err := s.book(ctx, s.store, c.Campaign.Bundle)
		if err != nil {
			return nil, err
		}
		t := &tree{campaign: c.Campaign.ID, bundle: c.Campaign.Bundle, model: book.Model()}
		t.Owners = group{c.Member.ID}
		inputs, err := c.checkCreation(t, creation)
		if err != nil {
			return nil, err
		}
		if creation.Readers != nil {
			if t.Readers, err = c.readers(*creation.Readers, nil); err != nil {
				return nil, err
			}
		}
		rolls, err := c.creationRolls(ctx, inputs.framework)
		if err != nil {
			return nil, err
		}
		placed := rolls.place(creation, inputs)
		if placed.problems != nil {
			return nil, placed.problems[0]
		}
		r := &record{Kind: KindCreate, Preset: creation.Preset, Owners: t.Owners, Readers: t.Readers}
		r.Entry, err = runRules(ctx, c, func() (entry ledger.Entry, err error) {
			t.live, entry, err = book.Create(runtime.Creation{
				Framework: creation.Framework, Preset: creation.Preset, Parameters: placed.parameters, Dice: s.options.Dice,
			})
			return entry, err
		})
		if err != nil {
			return nil, c.ruleProblem(err, inputs)
		}
		if err := rolls.spend(ch, r, placed); err != nil {
			return nil, err
		}
		t.id = s.options.IDs()
		r.State, r.Name = t.live.Save(), nameIn(t.live.View().Fields)
		r.Audience, r.Whisper = c.audience(t.cleared(ledger.Open))
		r.describeInputs(inputs.all)
		ch.tree = t
		ch.append(r)
		r.Public = t.Seen
		return c.viewer().sheet(t, ledger.Root), nil
	})
}

// checkCreation returns the constructor's inputs, if the caller may ask this of it.
func (c *Caller) checkCreation(t *tree, creation Creation) (form, error) {
	id := cmp.Or(creation.Framework, t.model.Entry)
	f := t.model.Framework(id)
	if f == nil {
		var offered []string
		for _, f := range t.model.Frameworks {
			if c.MayCreate(f) {
				offered = append(offered, f.ID)
			}
		}
		p := Problemf(http.StatusUnprocessableEntity, string(rulebook.CodeUnknownFramework),
			"There is no Framework %s.", rulebook.Quote(id))
		p.Near = diag.Nearest(id, offered)
		p.cause = &runtime.Unknown{Code: rulebook.CodeUnknownFramework, Message: p.Detail, Near: p.Near}
		return form{}, p
	}
	inputs := formOf(f, nil, t.clearance(c.Member))
	return inputs, cmp.Or(c.checkCreate(f), checkNamed(f, creation.Parameters), inputs.check(creation.Parameters))
}
