// Package fuzz plays a rulebook at random, within what its schemas allow, and
// shrinks each fault that it meets to a short scenario.
package fuzz

import (
	"cmp"
	"context"
	"maps"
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
	firstWave, usualWave, largestWave = 4, 128, 1024
	// Cores wait for each other at the end of a wave, so waves grow with the games that have been played.
	gamesPerWaveGame = 16
	// An action is set aside once its faults have cost this much, so that it leaves time for the others.
	maxFaultCost = 600
)

// Options say how much to play.
type Options struct {
	Seed     uint64
	Runs     int                   // games, each a few sheets and a few dozen actions; 0 for DefaultRuns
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

// A fuzzer is what all games share. It changes only between waves.
type fuzzer struct {
	book    *runtime.Rulebook
	model   *rulebook.Rulebook
	seed    uint64
	roots   []*rulebook.Framework
	parts   map[string]bool // the Frameworks that others hold
	options map[*rulebook.Input][]any

	faultCosts map[move]int
	played     map[move]bool
	failures   map[signature]*failure
}

// Run plays until it has had its runs or ctx is done, and then shrinks what it found.
// An error is the host's failure.
func Run(ctx context.Context, book *runtime.Rulebook, options Options) (*Result, error) {
	z := newFuzzer(book, options.Seed)
	result, runs := &Result{}, cmp.Or(options.Runs, DefaultRuns)
	for result.Runs < runs && len(z.roots) > 0 && len(z.failures) < MaxFindings {
		wave := min(firstWave+result.Runs, max(usualWave, result.Runs/gamesPerWaveGame), largestWave)
		games := make([]game, min(wave, runs-result.Runs))
		parallel.Each(len(games), func(i int) { games[i].run(ctx, z, result.Runs+i) })
		if ctx.Err() != nil {
			result.Interrupted = true
			break // a wave counts whole or not at all
		}
		for i := range games {
			if games[i].err != nil {
				return nil, games[i].err
			}
			z.merge(&games[i], result)
		}
		if options.Progress != nil {
			options.Progress(result.Runs, runs)
		}
	}
	result.Findings, result.Unplayed = z.findings(), z.unplayed()
	return result, nil
}

func newFuzzer(book *runtime.Rulebook, seed uint64) *fuzzer {
	z := &fuzzer{
		book: book, model: book.Model(), seed: seed, parts: map[string]bool{}, options: map[*rulebook.Input][]any{},
		faultCosts: map[move]int{}, played: map[move]bool{}, failures: map[signature]*failure{},
	}
	for _, f := range z.model.Frameworks {
		for _, id := range f.ChildFrameworks.All() {
			z.parts[id] = id != z.model.Entry
		}
		for _, id := range collected(f) {
			z.parts[id] = id != z.model.Entry
		}
		if entry := z.model.Framework(z.model.Entry); entry != nil {
			z.roots = append(z.roots, entry) // what players start from gets about half of the games
		}
		z.roots = append(z.roots, f)
		z.listOptions(f, f.Inputs)
		for _, a := range f.Actions {
			z.listOptions(f, a.Inputs)
		}
	}
	return z
}

func (z *fuzzer) merge(g *game, result *Result) {
	result.Runs++
	result.Actions += g.actions
	result.Refusals += g.refusals
	for _, m := range g.played {
		z.played[m] = true
	}
	if g.found == nil {
		return
	}
	z.faultCosts[g.last] += faultCost(g.found.fault)
	z.played[g.last] = true
	if z.lacksOwner(g.found) {
		return
	}
	known, isKnown := z.failures[g.found.signature]
	if !isKnown && len(z.failures) < MaxFindings || isKnown && simpler(g.found.Scenario, known.Scenario) {
		z.failures[g.found.signature] = g.found
	}
}

// lacksOwner reports whether a fault only shows that a part, played on its own, has no owner.
func (z *fuzzer) lacksOwner(t *failure) bool {
	for _, sheet := range t.Sheets() {
		if t.fault.AboveRoot && z.parts[sheet.Framework] {
			return true
		}
	}
	return false
}

// faultCost is roughly what meeting a fault costs. A rule that runs away takes far longer than any other.
func faultCost(fault *runtime.Fault) int {
	const ordinary, runaway = 2, 150
	if fault.Code == runtime.CodeOverBudget {
		return runaway
	}
	return ordinary
}

func (z *fuzzer) findings() []Finding {
	failures := slices.SortedFunc(maps.Values(z.failures), func(a, b *failure) int { return a.signature.compare(b.signature) })
	findings := make([]Finding, len(failures))
	parallel.Each(len(failures), func(i int) { findings[i] = z.shrink(failures[i]) })
	return findings
}

func (z *fuzzer) unplayed() (names []string) {
	for _, f := range z.model.Frameworks {
		if !z.played[move{framework: f}] && !z.parts[f.ID] {
			names = append(names, f.ID)
			continue
		}
		for _, a := range f.Actions {
			if !z.played[move{f, a}] {
				names = append(names, f.ID+"."+a.ID)
			}
		}
	}
	return names
}
