// Package simulate replays one scenario on many seeds, and counts the values that a field ends with.
package simulate

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// How many replays Run makes.
const (
	DefaultRuns = 10_000
	MaxRuns     = 100_000_000
)

// batch is how many replays a core takes at a time.
const batch = 64

// Options say what to count, and how often.
type Options struct {
	Path     string // of the value, as in a scenario's expect
	Runs     int    // 0 for DefaultRuns
	Seed     uint64
	Progress func(done, total int) // may be nil; called from several goroutines
}

// An Outcome is a value, and how many replays ended with it.
type Outcome struct {
	Value any
	Count int
}

// A Result depends only on the rulebook, the scenario and the options.
type Result struct {
	Runs     int
	Outcomes []Outcome // the commonest first
	Absent   int       // replays that ended with nothing at the path
	Skipped  int       // replays in which the creation or a step was refused, or was not open
	Rolled   bool      // any die was rolled

	// Fault is the first replay's fault, if any had one, and Seed that replay's. Nothing else is then set.
	Fault *diag.Diagnostic
	Seed  uint64
}

type tally struct {
	outcomes        map[string]Outcome // by how they are shown
	absent, skipped int
	rolled          bool
}

// Run replays a checked scenario on all cores. Its scripted dice, rolled totals and
// expectations are set aside, so that the seed alone decides, and a refused step is passed over.
func Run(book *runtime.Rulebook, s *scenario.Scenario, options Options) *Result {
	result := &Result{Runs: cmp.Or(options.Runs, DefaultRuns)}
	var (
		mu           sync.Mutex
		whole        = tally{outcomes: map[string]Outcome{}}
		done, failed atomic.Int64 // failed is the earliest replay known to fault
	)
	failed.Store(int64(result.Runs))
	parallel.Each((result.Runs+batch-1)/batch, func(b int) {
		part := tally{outcomes: map[string]Outcome{}}
		for i := int64(b * batch); i < min(int64(b+1)*batch, failed.Load()); i++ {
			// A scenario's file holds whole numbers of 53 bits.
			seed := rand.NewPCG(options.Seed, uint64(i)).Uint64() >> 11
			if fault := part.replay(book, s, seed, options.Path); fault != nil {
				mu.Lock()
				if i < failed.Load() {
					failed.Store(i)
					result.Fault, result.Seed = fault, seed
				}
				mu.Unlock()
			}
		}
		mu.Lock()
		defer mu.Unlock()
		if whole.add(part); options.Progress != nil {
			options.Progress(min(int(done.Add(batch)), result.Runs), result.Runs)
		}
	})
	if result.Fault == nil {
		result.Absent, result.Skipped, result.Rolled = whole.absent, whole.skipped, whole.rolled
		for _, shown := range slices.Sorted(maps.Keys(whole.outcomes)) {
			result.Outcomes = append(result.Outcomes, whole.outcomes[shown])
		}
		slices.SortStableFunc(result.Outcomes, func(a, b Outcome) int { return b.Count - a.Count })
	}
	return result
}

func (t *tally) add(part tally) {
	t.absent, t.skipped, t.rolled = t.absent+part.absent, t.skipped+part.skipped, t.rolled || part.rolled
	for shown, o := range part.outcomes {
		t.outcomes[shown] = Outcome{o.Value, o.Count + t.outcomes[shown].Count}
	}
}

func (t *tally) replay(book *runtime.Rulebook, s *scenario.Scenario, seed uint64, path string) *diag.Diagnostic {
	faces := dice.Seeded(seed)
	tree, entry, err := s.Create(book, faces, nil)
	t.rolled = t.rolled || len(entry.Rolls) > 0
	if scenario.Declined(err) {
		t.absent, t.skipped = t.absent+1, t.skipped+1
		return nil
	} else if err != nil {
		return s.Diagnose(scenario.Creation, err)
	}
	skipped := 0
	for i, step := range s.Steps {
		if step.Action == "" {
			continue
		}
		step.Inputs = unrolled(tree, &step)
		entry, err = step.Take(tree, faces, nil)
		t.rolled = t.rolled || len(entry.Rolls) > 0
		if scenario.Declined(err) {
			skipped = 1
		} else if err != nil {
			return s.Diagnose(i, err)
		}
	}
	t.skipped += skipped
	if value, err := tree.Get(path); err != nil {
		t.absent++
	} else {
		shown := rulebook.Literal(value)
		if _, isNumber := value.(float64); isNumber {
			// Sums that differ only in their last bits are one outcome, whichever core saw which.
			value, _ = strconv.ParseFloat(shown, 64)
		}
		t.outcomes[shown] = Outcome{value, t.outcomes[shown].Count + 1}
	}
	return nil
}

// unrolled gives a step's inputs without the totals that it sets for rolled ones.
func unrolled(tree *runtime.Tree, step *scenario.Step) map[string]any {
	inputs := step.Inputs
	id, err := step.Actor(tree)
	if len(inputs) == 0 || err != nil {
		return inputs
	}
	if a := tree.Framework(id).Action(step.Action); a != nil {
		for name, in := range a.Inputs.All() {
			if in.Roll != "" && inputs[name] != nil {
				inputs = maps.Clone(inputs)
				delete(inputs, name)
			}
		}
	}
	return inputs
}
