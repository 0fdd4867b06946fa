package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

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
	usualCast     = 3  // sheets; more are made only for an input that needs them
	actingSheets  = 30 // the oldest sheets act, as a rule may make very many
)

// A game creates a sheet, and others as its actions need targets, and acts on them all up to the first fault.
type game struct {
	picker
	script scenario.Scenario // what went through so far
	seed   uint64            // of its shuffles
	actors []actor

	actions, refusals int
	played            []move
	last              move
	found             *failure
	err               error
}

// An actor is an element that has actions.
type actor struct {
	sheet     string
	id        ledger.ID
	path      string
	framework *rulebook.Framework
}

func (g *game) run(ctx context.Context, z *fuzzer, number int) {
	g.picker = picker{fuzzer: z, random: rand.New(rand.NewPCG(z.seed, uint64(number)))}
	g.seed = uint64(number)
	g.play = scenario.NewPlay(z.book, g.seed)
	defer func() { g.play, g.script.Steps = nil, nil }() // a wave's games are kept until it ends
	root := z.roots[number%len(z.roots)]
	if ctx.Err() != nil || !g.create(scenario.Self, root) {
		return
	}
	if len(root.Refs) > 0 && g.oneIn(2) {
		g.acquaint(root)
	}
	length := usualLength
	if g.oneIn(longOneIn) {
		length = longLength
	}
	g.script.Steps = slices.Grow(g.script.Steps, length)
	// Some faults lie at the end of many like actions, which an even choice would never string together.
	repeats := pick(&g.picker, []float64{0, 0, 0.3, 0.6, 0.95})
	var who actor
	var action *rulebook.Action
	var step scenario.Step
	for ; length > 0 && len(g.actors) > 0 && !g.isOver() && ctx.Err() == nil; length-- {
		again := action != nil && g.random.Float64() < repeats && slices.Contains(g.actors, who)
		if !again {
			who = pick(&g.picker, g.actors)
			if g.oneIn(2) {
				who = g.actors[0]
			}
			action = pick(&g.picker, who.framework.Actions)
		}
		if !again || g.oneIn(4) || hasLiveInput(action) {
			g.castFor(action)
			inputs, possible := g.inputs(who, action)
			step = scenario.Step{On: who.path, Action: action.ID, Inputs: inputs}
			if !possible || g.isOver() {
				action = nil
				continue
			}
		}
		if !g.act(who, action, step) && g.oneIn(2) {
			action = nil
		}
	}
}

func (g *game) isOver() bool { return g.found != nil || g.err != nil }

func hasLiveInput(a *rulebook.Action) bool {
	return anyInput(a.Inputs, (*rulebook.Input).IsLive) || anyInput(a.Inputs, (*rulebook.Input).IsComputed)
}

// castFor makes a sheet for each target of the action that has few to choose from, and now and then one more.
// No constructor can look at another sheet, so it is as if they had been made at the start.
func (g *game) castFor(action *rulebook.Action) {
	for _, in := range action.Inputs.All() {
		if !in.IsTarget() {
			continue
		}
		fewest, _ := bounds(in, 1, 0)
		for try := 0; try <= int(min(fewest, rulebook.MaxSheets)) && !g.isOver(); try++ {
			f := g.model.Framework(pick(&g.picker, in.OptionsFrom.Sheets))
			choices := len(g.play.Group.Options(scenario.Self, ledger.Root, in))
			mayGrow := len(g.script.Cast) < usualCast && f.Create != rulebook.CreateRules
			if float64(choices) >= fewest && (!mayGrow || !g.oneIn(max(1, choices*choices))) {
				break
			}
			g.create(castName(len(g.script.Cast)), f)
		}
	}
}

// castName names the sheets of a cast a, b, c and so on.
func castName(index int) string {
	const letters = 26
	if index < letters {
		return string(rune('a' + index))
	}
	return "sheet" + strconv.Itoa(index+1)
}

func (g *game) create(name string, f *rulebook.Framework) bool {
	g.last = move{framework: f}
	// A constructor that keeps failing is still tried now and then, as its actions need an element.
	if g.random.IntN(1+g.faultCosts[g.last]/maxFaultCost) > 0 {
		return false
	}
	if name == scenario.Self {
		g.bias = pick(&g.picker, []bias{fair, fair, mixed, mixed, mixed, lowest, highest})
	}
	for try := 0; try < creationTries && !g.isOver(); try++ {
		sheet := scenario.Sheet{Framework: f.ID}
		sheet.Preset, sheet.Parameters = g.parameters(f)
		_, err := g.play.Create(name, sheet, g.roll())
		sheet.Dice = g.faces
		script := g.script
		script.SetSheet(name, sheet)
		if err != nil {
			script.Steps = nil // the cast comes before them
		}
		if g.ended(script, err) {
			g.listActors()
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
	acted, err := g.play.TakeOn(who.sheet, who.id, &step, g.roll())
	step.Dice = g.faces
	script := g.script
	script.Steps = append(script.Steps, step)
	if !g.ended(script, err) {
		return false
	}
	if acted.Removed || movesMembers(acted.Changes) || slices.ContainsFunc(acted.Others, changesActors) {
		g.listActors()
	}
	return true
}

func movesMembers(changes []ledger.Change) bool {
	return slices.ContainsFunc(changes, func(c ledger.Change) bool { return c.Member != nil })
}

func changesActors(part ledger.Part) bool {
	return part.Created || part.Removed || movesMembers(part.Changes)
}

// ended notes how the last move of a script went, and reports whether it went through. If so, the script is the game's.
func (g *game) ended(script scenario.Scenario, err error) bool {
	if err == nil {
		g.script = script
		if !g.fuzzer.played[g.last] {
			g.played = append(g.played, g.last)
		}
		return true
	}
	if fault, ok := errors.AsType[*runtime.Fault](err); ok && !fault.IsHosts() {
		if g.play.Shuffled() {
			script.Seed = g.seed
		}
		g.found = newFailure(script, fault)
	} else if scenario.Declined(err) {
		g.refusals++
	} else {
		g.err = err
	}
	return false
}

// listActors leaves out an element that nobody may read, as nobody can act on it.
func (g *game) listActors() {
	g.actors = g.actors[:0]
	sheets := g.play.Group.IDs()
	for _, sheet := range sheets[:min(len(sheets), actingSheets)] {
		tree := g.play.Group.Tree(sheet)
		tree.View().Walk(func(path string, v *runtime.View) {
			if f := g.model.Framework(v.Framework); len(f.Actions) > 0 && tree.Secrecy(v.ID) < ledger.Nobody {
				g.actors = append(g.actors, actor{sheet, v.ID, scenario.PathTo(sheet, path), f})
			}
		})
	}
}
