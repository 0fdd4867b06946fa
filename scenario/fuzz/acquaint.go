package fuzz

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/scenario"
)

// acquaint sets the scene for a sheet that has refs. Many rules do nothing until those are filled, as an attack
// on whoever is in the fight, and an even choice of actions would seldom get that far. So it makes a sheet for
// each list, and lets each sheet try its actions that take targets, since those are what links sheets.
func (g *game) acquaint(f *rulebook.Framework) {
	for _, refs := range f.Refs.All() {
		other := g.model.Framework(pick(&g.picker, refs.Frameworks))
		if other.Create != rulebook.CreateRules && len(g.script.Cast) < usualCast {
			g.create(castName(len(g.script.Cast)), other)
		}
	}
	for _, who := range slices.Clone(g.actors) {
		for _, action := range who.framework.Actions {
			if g.isOver() || who.id != ledger.Root || !slices.Contains(g.actors, who) {
				break
			}
			if !anyInput(action.Inputs, (*rulebook.Input).IsTarget) {
				continue
			}
			g.castFor(action)
			if inputs, possible := g.inputs(who, action); possible && !g.isOver() {
				g.act(who, action, scenario.Step{On: who.path, Action: action.ID, Inputs: inputs})
			}
		}
	}
}
