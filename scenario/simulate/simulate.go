// Package simulate replays one scenario on many seeds, and counts the values that a field ends with.
package simulate

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// How many replays Run makes.
const (
	DefaultRuns = 10_000
	MaxRuns     = 100_000_000
)

const (
	batch    = 64 // how many replays a core takes at a time
	seedBits = 53 // what a whole number in a scenario's file can hold
)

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

// A Refusal is a creation or a step that was refused, or was not open, in some replays.
type Refusal struct {
	At     scenario.Position // with no rounds
	Action string
	Count  int // of replays
	Reason string
	Varies bool // Reason is one of several
}

// An Unfinished is a repeat that ran out of rounds before its until held, in some replays.
type Unfinished struct {
	At    scenario.Position
	Count int // of replays
}

// A Result depends only on the rulebook, the scenario and the options.
type Result struct {
	Runs       int
	Outcomes   []Outcome    // the commonest first
	Absent     int          // replays that ended with nothing at the path
	Skipped    int          // replays in which a creation or a step that is not optional was refused, or was not open
	Refusals   []Refusal    // those steps, in order
	Unfinished []Unfinished // in order
	Rolled     bool         // any die was rolled, or any list shuffled

	// Fault is the first replay's fault, if any had one, and Seed that replay's. Nothing else is then set.
	Fault *diag.Diagnostic
	Seed  uint64
}

// Run replays a checked scenario on all cores. Its scripted dice, rolled totals and
// expectations are set aside, so that the seed alone decides, and a refused step is passed over.
func Run(book *runtime.Rulebook, s *scenario.Scenario, options Options) *Result {
	result := &Result{Runs: cmp.Or(options.Runs, DefaultRuns)}
	whole := newTally()
	var mu sync.Mutex
	var firstFault atomic.Int64 // the earliest replay that is known to fault
	firstFault.Store(int64(result.Runs))
	done := 0
	parallel.Each((result.Runs+batch-1)/batch, func(b int) {
		part := newTally()
		for i := int64(b * batch); i < min(int64(b+1)*batch, firstFault.Load()); i++ {
			seed := rand.NewPCG(options.Seed, uint64(i)).Uint64() >> (64 - seedBits)
			if fault := part.replay(book, s, seed, options.Path); fault != nil {
				mu.Lock()
				if i < firstFault.Load() {
					firstFault.Store(i)
					result.Fault, result.Seed = fault, seed
				}
				mu.Unlock()
			}
		}
		mu.Lock()
		defer mu.Unlock()
		whole.add(part)
		done += batch
		if options.Progress != nil {
			options.Progress(min(done, result.Runs), result.Runs)
		}
	})
	if result.Fault == nil {
		result.fillIn(whole)
	}
	return result
}

func (r *Result) fillIn(t *tally) {
	r.Absent, r.Skipped, r.Rolled = t.absent, t.skipped, t.rolled
	for _, shown := range slices.Sorted(maps.Keys(t.outcomes)) {
		r.Outcomes = append(r.Outcomes, t.outcomes[shown])
	}
	slices.SortStableFunc(r.Outcomes, func(a, b Outcome) int { return b.Count - a.Count })
	r.Refusals = slices.SortedFunc(maps.Values(t.refusals), func(a, b Refusal) int { return comparePositions(a.At, b.At) })
	r.Unfinished = slices.SortedFunc(maps.Values(t.unfinished), func(a, b Unfinished) int { return comparePositions(a.At, b.At) })
}

func comparePositions(a, b scenario.Position) int {
	return cmp.Or(slices.Compare(a.Numbers(), b.Numbers()), cmp.Compare(a.Cast, b.Cast))
}
