package server

import (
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
	return wizard, nil
}

// parameterProblems holds a problem for each parameter that would be refused.
type parameterProblems struct {
	Problems []*campaign.Problem `json:"problems"`
}

// checkParameters checks what a wizard has so far, and creates nothing.
func (c *call) checkParameters(in campaign.Creation) (v parameterProblems, err error) {
	p, err := c.Constructor(c.ctx, c.r.PathValue("framework"))
	if err != nil {
		return v, err
	}
	var preset map[string]any
	if found := p.Framework.Preset(in.Preset); found != nil {
		preset = found.Parameters
	}
	_, misfits := p.Rulebook.Arguments(p.Inputs, in.Parameters, preset, nil)
	for _, misfit := range misfits {
		problem := campaign.BadInput(misfit.Input, "%s", misfit.Message)
		v.Problems = append(v.Problems, problem.Wanting(misfit.Want))
	}
	return v, nil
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
				options[i].Label = rulebook.Show(g.words.InputValue(p.Framework, p.Action, name, option.Value))
			}
		}
	}
	return form.Dialog(g.words, p.Framework, p.Action, p.Inputs, p.Options, p.Stored), nil
}
