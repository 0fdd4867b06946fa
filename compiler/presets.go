package compiler

import (
	"errors"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

const codePresetRefused diag.Code = "preset-refused"

// maxRunaways is how many presets may each use up a whole budget before the rest are left for the next run.
const maxRunaways = 10

type preset struct {
	*schema
	index int
}

// constructPresets builds each preset that no known mistake stands in the way of.
func (c *build) constructPresets(book *runtime.Rulebook) {
	blocked := c.blockedFrameworks()
	var presets []preset
	for _, f := range c.model.Frameworks {
		for i := range f.Content {
			if !blocked[f] {
				presets = append(presets, preset{c.schemas[f], i})
			}
		}
	}
	lists := make([]diag.List, len(presets))
	built := parallel.Until(len(presets), maxRunaways, func(i int) bool {
		presets[i].construct(book, &lists[i])
		return len(lists[i]) > 0 && lists[i][0].Code == runtime.CodeOverBudget
	})
	// One mistake in a constructor breaks every preset, and is reported for the first.
	type mistake struct {
		at   diag.Place
		code diag.Code
	}
	seen := map[mistake]bool{}
	for _, d := range slices.Concat(lists[:built]...) {
		if m := (mistake{d.At, d.Code}); !seen[m] {
			seen[m], c.diags = true, append(c.diags, d)
		}
	}
}

func (p preset) construct(book *runtime.Rulebook, diags *diag.List) {
	id := p.Content[p.index].ID
	err := tryPreset(book, p.ID, id)
	// A Framework is unknown to the runtime while one of its functions is missing from the script, which has its own report.
	if _, unbuilt := errors.AsType[*runtime.Unknown](err); err == nil || unbuilt {
		return
	}
	at := p.doc.At("content", p.index, "id")
	if misfit, ok := errors.AsType[*rulebook.Misfit](err); ok {
		diags.Errorf(misfit.Code, p.doc.At("content", p.index, "parameters", misfit.Input), "%s", misfit.Message).
			Advise("In the preset %s, give it one of the options that its function returns.", id).Near = misfit.Near
		return
	}
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		d := fault.Diagnostic()
		*diags = append(*diags, d)
		if len(fault.Stack) == 0 {
			d.At = at
		} else {
			d.Also(at, "This happens when the preset %s is constructed.", id)
		}
		return
	}
	diags.Errorf(codePresetRefused, at, "The preset %s is refused: %v", id, err).
		Advise("Change its parameters, so that the constructor accepts them.")
}

// tryPreset gives a preset that leaves inputs to the dice several chances, as a player may roll again.
func tryPreset(book *runtime.Rulebook, framework, preset string) error {
	const chances = 200
	for seed := uint64(0); ; seed++ {
		_, entry, err := book.Create(runtime.Creation{Framework: framework, Preset: preset, Dice: dice.Seeded(seed)})
		rolledInput := len(entry.Rolls) > 0 && entry.Rolls[0].Input != ""
		if !rolledInput || !scenario.Declined(err) || seed == chances {
			return err
		}
	}
}

// blockedFrameworks finds those that have a reported mistake in what constructing them runs, or hold one that has.
func (c *build) blockedFrameworks() map[*rulebook.Framework]bool {
	if !c.diags.HasErrors() {
		return nil
	}
	broken := c.brokenRuleFiles()
	tableLost := slices.ContainsFunc(c.model.Tables, func(t *rulebook.Table) bool { return t.Columns == nil })
	holders := map[string][]*rulebook.Framework{}
	for _, f := range c.model.Frameworks {
		for _, id := range f.ChildFrameworks.All() {
			holders[id] = append(holders[id], f)
		}
		for _, collection := range f.Collections.All() {
			for _, id := range collection.Frameworks {
				holders[id] = append(holders[id], f)
			}
		}
	}
	blocked := map[*rulebook.Framework]bool{}
	var block func(f *rulebook.Framework)
	block = func(f *rulebook.Framework) {
		if !blocked[f] {
			blocked[f] = true
			for _, holder := range holders[f.ID] {
				block(holder)
			}
		}
	}
	for _, f := range c.model.Frameworks {
		usesBroken := broken[f.Constructor] ||
			slices.ContainsFunc(f.LedgerFunctions, func(l *rulebook.LedgerFunction) bool { return broken[l.Source] }) ||
			slices.ContainsFunc(f.Invariants, func(i *rulebook.Invariant) bool { return broken[i.Source] })
		if tableLost || usesBroken || c.schemas[f].faulty || f.Fields == nil {
			block(f)
		}
	}
	return blocked
}
