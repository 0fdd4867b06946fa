package server

import (
	"net/http"

	"fabled.example/fabledc/campaign"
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
	if id := c.r.PathValue("framework"); model != nil && model.Framework(id) != nil {
		return model, model.Framework(id), nil
	}
	return nil, nil, noSuch("Framework")
}

func (c *call) wizard(none) (form.Wizard, error) {
	model, f, err := c.framework()
	if err != nil {
		return form.Wizard{}, err
	}
	return form.NewWizard(c.translator(model), f), nil
}

type verdict struct {
	Problems []*campaign.Problem `json:"problems"`
}

// checkParameters judges what a wizard has so far, and creates nothing.
func (c *call) checkParameters(in campaign.Creation) (v verdict, err error) {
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
		v.Problems = append(v.Problems, campaign.BadInput(misfit.Input, "%s", misfit.Message).Wanting(misfit.Want))
	}
	return v, nil
}

func (c *call) dialog(none) (dialog form.Form, err error) {
	err = c.Inspect(c.ctx, c.element(), func(in campaign.Inspection) error {
		f, words := in.Tree.Framework(in.Element), c.translator(in.Rulebook.Model())
		a := f.Action(c.r.PathValue("action"))
		if a == nil || !in.MayAct || a.GMOnly() && c.Member.Role != campaign.GM {
			return noSuch("action")
		}
		var stored any
		if a.Sets != "" {
			field, err := in.Tree.Explain(in.Element, a.Sets)
			if err != nil {
				return err
			}
			stored = field.Stored
		}
		dialog = form.Dialog(words, f, a, func(name string, input *rulebook.Input) []rulebook.Option {
			options := in.Tree.Options(in.Element, input)
			for i, option := range options {
				if id, ok := option.Value.(ledger.ID); ok {
					member := rulebook.Show(words.FieldValue(in.Tree.Framework(id), "name", option.Label))
					options[i] = rulebook.Option{Value: campaign.ElementID(in.Root, id), Label: member}
				} else {
					options[i].Label = rulebook.Show(words.InputValue(f, a, name, option.Value))
				}
			}
			return options
		}, stored)
		return nil
	})
	return dialog, err
}
