package server

import (
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/form"
)

func (c *call) wizard(none) (form.Wizard, error) {
	p, err := c.Constructor(c.ctx, c.r.PathValue("framework"))
	if err != nil {
		return form.Wizard{}, err
	}
	f := p.Framework
	wizard := form.NewWizard(c.translator(p.Rulebook), f, p.Inputs)
	// A GM prepares in private, but players follow a fight by reading the sheet that keeps its order.
	isEncounter := f.Combat != nil && f.Combat.Order != "" && f.Combat.Health == ""
	wizard.Shared = p.Clearance < ledger.GM || isEncounter
	wizard.Rolls, err = c.OpenRolls(c.ctx, f.ID)
	return wizard, err
}

func (c *call) dialog(none) (form.Form, error) {
	p, err := c.Prompt(c.ctx, c.element(), c.r.PathValue("action"))
	if err != nil {
		return form.Form{}, err
	}
	g := c.glossary(p.View)
	for name, options := range p.Options {
		for i, option := range options {
			if id, ok := option.Value.(ledger.ID); ok {
				member := campaign.ElementID(p.Root, id)
				options[i] = rulebook.Option{Value: member, Label: g.elements[member].name}
			} else {
				options[i] = g.words.Option(p.Framework, p.Action, name, rulebook.Show(option.Value))
			}
		}
		p.Options[name] = rulebook.TellApart(withoutRepeats(options))
	}
	if err := c.addComputed(p); err != nil {
		return form.Form{}, err
	}
	return form.Dialog(g.words, p.Framework, p.Action, p.Inputs, p.Options, p.Stored), nil
}

// withoutRepeats offers once what a field lists twice.
func withoutRepeats(options []rulebook.Option) []rulebook.Option {
	seen := make(map[any]bool, len(options))
	return slices.DeleteFunc(options, func(option rulebook.Option) bool {
		repeated := seen[option.Value]
		seen[option.Value] = true
		return repeated
	})
}

// addComputed gives a dialog the options that wait for no other input, so that it opens with one request.
func (c *call) addComputed(p *campaign.Prompt) error {
	var ready []string
	for name, in := range p.Inputs.All() {
		if in.IsComputed() && len(in.OptionsFrom.Takes) == 0 {
			ready = append(ready, name)
		}
	}
	if ready == nil {
		return nil
	}
	offer, err := c.OfferAction(c.ctx, c.element(), p.Action.ID, campaign.Arguments{})
	for _, name := range ready {
		p.Options[name] = offer.Options[name]
	}
	return err
}
