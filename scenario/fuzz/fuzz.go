// Package fuzz plays a rulebook at random, within what its schemas allow, and
// shrinks each fault that it meets to a short scenario.
package fuzz

import (
	"cmp"
	"context"
	"slices"

	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

const (
	// DefaultRuns is how many games Run plays unless told otherwise.
	DefaultRuns = 25_000
	// MaxFindings is the number of findings at which Run stops.
	MaxFindings = 20
)

const (
	// Games are played in waves, and only what earlier waves found can change a game.
	// That keeps the result the same on any number of cores.
	largestWave = 128
	// An action is set aside once its faults have cost this much, so that it leaves time for the others.
	retireAt = 600
)

// Options say how much to play.
type Options struct {
	Seed     uint64
	Runs     int                   // games, each one element and a few dozen actions; 0 for DefaultRuns
	Progress func(done, total int) // may be nil
}

// A Finding is one fault, with the shortest way to it that was found.
type Finding struct {
	Scenario *scenario.Scenario // it fails at its last step; it has no Path
	Fault    *runtime.Fault
	Rolled   string // the last step's rolls, one a line
}

// A Result depends only on the rulebook, the seed and its number of Runs.
type Result struct {
	Runs, Actions, Refusals int
	Interrupted             bool      // the context ended it early
	Findings                []Finding // each a different mistake, in the order of their places
	Unplayed                []string  // Frameworks, and actions as "keeper.heal", that never went through
}

// A move is an action of a Framework, or with no action its creation.
type move struct {
	framework *rulebook.Framework
	action    *rulebook.Action
}

// A campaign is what all games share. It changes only between waves.
type campaign struct {
	book    *runtime.Rulebook
	model   *rulebook.Rulebook
	seed    uint64
	roots   []*rulebook.Framework
	parts   map[string]bool // the Frameworks that others hold
	options map[*rulebook.Input][]any

	spent  map[move]int // on faults
	played map[move]bool
	cases  map[mistake]*trial
}

// Run plays until it has had its runs or ctx is done, and then shrinks what it found.
// An error is the host's failure.
func Run(ctx context.Context, book *runtime.Rulebook, options Options) (*Result, error) {
	c := newCampaign(book, options.Seed)
	result, runs := &Result{}, cmp.Or(options.Runs, DefaultRuns)
	for wave := 4; result.Runs < runs && len(c.roots) > 0 && len(c.cases) < MaxFindings; wave = min(2*wave, largestWave) {
		games := make([]game, min(wave, runs-result.Runs))
		parallel.Each(len(games), func(i int) { games[i].play(ctx, c, result.Runs+i) })
		if ctx.Err() != nil {
			result.Interrupted = true
			break // a wave counts whole or not at all
		}
		for i := range games {
			if games[i].err != nil {
				return nil, games[i].err
			}
			c.learn(&games[i], result)
		}
		if options.Progress != nil {
			options.Progress(result.Runs, runs)
		}
	}
	result.Findings, result.Unplayed = c.findings(), c.unplayed()
	return result, nil
}

func newCampaign(book *runtime.Rulebook, seed uint64) *campaign {
	c := &campaign{
		book: book, model: book.Model(), seed: seed, parts: map[string]bool{}, options: map[*rulebook.Input][]any{},
		spent: map[move]int{}, played: map[move]bool{}, cases: map[mistake]*trial{},
	}
	for _, f := range c.model.Frameworks {
		for _, id := range held(f) {
			c.parts[id] = id != c.model.Entry
		}
		c.listOptions(f, f.Inputs)
		for _, a := range f.Actions {
			c.listOptions(f, a.Inputs)
		}
	}
	c.roots = slices.Clone(c.model.Frameworks)
	// What players start from gets about half of the games.
	if entry := c.model.Framework(c.model.Entry); entry != nil {
		c.roots = nil
		for _, f := range c.model.Frameworks {
			c.roots = append(c.roots, entry, f)
		}
	}
	return c
}

func (c *campaign) learn(g *game, result *Result) {
	result.Runs++
	result.Actions += g.actions
	result.Refusals += g.refusals
	for _, m := range g.played {
		c.played[m] = true
	}
	if g.found == nil {
		return
	}
	c.spent[g.last] += effort(g.found.fault)
	c.played[g.last] = true
	if c.excused(g.found) {
		return
	}
	if known := c.cases[g.found.mistake]; known == nil && len(c.cases) < MaxFindings || known != nil && simpler(g.found.Scenario, known.Scenario) {
		c.cases[g.found.mistake] = g.found
	}
}

// excused reports whether a fault only shows that a part, played on its own, has no owner.
func (c *campaign) excused(t *trial) bool { return t.fault.AboveRoot && c.parts[t.Framework] }

// effort is roughly what meeting a fault costs. A rule that runs away takes far longer than any other.
func effort(fault *runtime.Fault) int {
	if fault.Code == runtime.CodeOverBudget {
		return 150
	}
	return 2
}

func (c *campaign) findings() []Finding {
	var cases []*trial
	for _, t := range c.cases {
		cases = append(cases, t)
	}
	slices.SortFunc(cases, func(a, b *trial) int { return a.mistake.compare(b.mistake) })
	findings := make([]Finding, len(cases))
	parallel.Each(len(cases), func(i int) { findings[i] = c.shrink(cases[i]) })
	return findings
}

func (c *campaign) unplayed() (names []string) {
	for _, f := range c.model.Frameworks {
		if !c.played[move{framework: f}] && !c.parts[f.ID] {
			names = append(names, f.ID)
			continue
		}
		for _, a := range f.Actions {
			if !c.played[move{f, a}] {
				names = append(names, f.ID+"."+a.ID)
			}
		}
	}
	return names
}
