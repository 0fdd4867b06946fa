package server

import (
	"net/http"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/form"
)

func noSuch(thing string) error {
	return campaign.Problemf(http.StatusNotFound, "not-found", "There is no such %s.", thing)
}

func (c *call) framework() (*rulebook.Rulebook, *rulebook.Framework, error) {
	model, err := c.Rulebook(c.ctx)
	if err != nil {
		return nil, nil, err
	}
	id := c.r.PathValue("framework")
	if model != nil && model.Framework(id) != nil {
		return model, model.Framework(id), nil
	}
	return nil, nil, noSuch("Framework")
}

func (c *call) wizard(none) (form.Wizard, error) {
	model, f, err := c.framework()
	if err != nil {
		return form.Wizard{}, err
	}
	wizard := form.NewWizard(c.translator(model), f)
	// A GM prepares in private, but players follow a fight by reading the sheet that keeps its order.
	isEncounter := f.Combat != nil && f.Combat.Order != "" && f.Combat.Health == ""
	wizard.Shared = c.Member != nil && c.Member.Role != campaign.GM || isEncounter
	return wizard, nil
}

// parameterProblems holds a problem for each parameter that would be refused.
type parameterProblems struct {
	Problems []*campaign.Problem `json:"problems"`
}

// checkParameters checks what a wizard has so far, and creates nothing.
func (c *call) checkParameters(in campaign.Creation) (v parameterProblems, err error) {
	model, f, err := c.framework()
	if err != nil {
		return v, err
	}
	var asked rulebook.Inputs
	for name, input := range f.Inputs.All() {
		if !input.Hidden {
			asked.Set(name, input)
		}
	}
	var preset map[string]any
	if found := f.Preset(in.Preset); found != nil {
		preset = found.Parameters
	}
	_, misfits := model.Arguments(asked, in.Parameters, preset, nil)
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
	return form.Dialog(g.words, p.Framework, p.Action, p.Options, p.Stored), nil
}
