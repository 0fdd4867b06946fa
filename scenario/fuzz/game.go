package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

const (
	creationTries = 12 // how often a game asks a constructor that refuses
	usualLength   = 40 // actions
	longLength    = 250
	longOneIn     = 25 // games
)

// A game creates one element and acts on its tree, up to the first fault.
type game struct {
	picker
	script scenario.Scenario // what went through so far
	actors []actor

	actions, refusals int
	played            []move
	last              move
	found             *failure
	err               error
}

// An actor is an element that has actions.
type actor struct {
	id        ledger.ID
	path      string
	framework *rulebook.Framework
}

func (g *game) play(ctx context.Context, z *fuzzer, number int) {
	g.picker = picker{fuzzer: z, random: rand.New(rand.NewPCG(z.seed, uint64(number)))}
	if ctx.Err() != nil || !g.create(z.roots[number%len(z.roots)]) {
		return
	}
	g.listActors()
	length := usualLength
	if g.oneIn(longOneIn) {
		length = longLength
	}
	// Some faults lie at the end of many like actions, which an even choice would never string together.
	repeats := pick(&g.picker, []float64{0, 0, 0.3, 0.6, 0.95})
	var who actor
	var action *rulebook.Action
	var step scenario.Step
	for ; length > 0 && len(g.actors) > 0 && g.found == nil && g.err == nil && ctx.Err() == nil; length-- {
		again := action != nil && g.random.Float64() < repeats && slices.Contains(g.actors, who)
		if !again {
			who = pick(&g.picker, g.actors)
			if g.oneIn(2) {
				who = g.actors[0]
			}
			action = pick(&g.picker, who.framework.Actions)
		}
		if !again || g.oneIn(4) || hasLiveInput(action) {
			inputs, possible := g.inputs(who, action)
			step = scenario.Step{On: who.path, Action: action.ID, Inputs: inputs}
			if !possible {
				action = nil
				continue
			}
		}
		if !g.act(who, action, step) && g.oneIn(2) {
			action = nil
		}
	}
	g.tree = nil
}

func hasLiveInput(a *rulebook.Action) bool {
	for _, in := range a.Inputs.All() {
		if in.IsLive() {
			return true
		}
	}
	return false
}

func (g *game) create(f *rulebook.Framework) bool {
	g.last = move{framework: f}
	// A constructor that keeps failing is still tried now and then, as its actions need an element.
	if g.random.IntN(1+g.faultCosts[g.last]/maxFaultCost) > 0 {
		return false
	}
	g.bias = pick(&g.picker, []bias{fair, fair, mixed, mixed, mixed, lowest, highest})
	for try := 0; try < creationTries && g.found == nil && g.err == nil; try++ {
		g.script = scenario.Scenario{Framework: f.ID}
		g.script.Preset, g.script.Parameters = g.parameters(f)
		tree, _, err := g.script.Create(g.book, g.roll(), nil)
		g.script.Dice = g.faces
		if g.ended(err) {
			g.tree = tree
			return true
		}
	}
	return false
}

func (g *game) act(who actor, action *rulebook.Action, step scenario.Step) bool {
	g.last = move{who.framework, action}
	if g.faultCosts[g.last] >= maxFaultCost {
		return false
	}
	g.actions++
	entry, err := g.tree.Act(runtime.Action{On: who.id, ID: action.ID, Inputs: step.Inputs, Dice: g.roll()})
	step.Dice = g.faces
	g.script.Steps = append(g.script.Steps, step)
	if !g.ended(err) {
		g.script.Steps = g.script.Steps[:len(g.script.Steps)-1]
		return false
	}
	if slices.ContainsFunc(entry.Changes, func(c ledger.Change) bool { return c.Op != ledger.Set }) {
		g.listActors()
	}
	return true
}

// ended notes how the last move went, and reports whether it went through.
func (g *game) ended(err error) bool {
	if err == nil {
		if !g.fuzzer.played[g.last] {
			g.played = append(g.played, g.last)
		}
		return true
	}
	if fault, ok := errors.AsType[*runtime.Fault](err); ok && !fault.IsHosts() {
		g.found = newFailure(g.script, fault)
	} else if scenario.Declined(err) {
		g.refusals++
	} else {
		g.err = err
	}
	return false
}

func (g *game) listActors() {
	g.actors = g.actors[:0]
	g.tree.View().Walk(func(path string, v *runtime.View) {
		if f := g.model.Framework(v.Framework); len(f.Actions) > 0 {
			g.actors = append(g.actors, actor{v.ID, path, f})
		}
	})
}
