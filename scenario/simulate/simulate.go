// Package simulate replays one scenario on many seeds, and counts the values that a field ends with.
package simulate

import (
	"cmp"
	"maps"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"sync"
	"time"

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
	batch    = 16 // how many replays a core takes at a time
	seedBits = 53 // what a whole number in a scenario's file can hold
)

// Options say what to count, and how often.
type Options struct {
	Path string // of the value, as in a scenario's expect
	Runs int    // 0 for DefaultRuns
	Seed uint64
	// Patience, if it is not 0, is the time after which no more replays start. The Result says how many there were.
	Patience time.Duration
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

// A Result depends only on the rulebook, the scenario, the path, the seed and its number of Runs.
type Result struct {
	Runs       int
	Outcomes   []Outcome    // the commonest first
	Absent     int          // replays that ended with nothing at the path
	Skipped    int          // replays in which a creation or a step that is not optional was refused, or was not open
	Refusals   []Refusal    // those steps, in order
	Unfinished []Unfinished // in order
	Rolled     bool         // any die was rolled, or any list shuffled

	// Fault is the first replay's fault, if any had one, and Seed that replay's. Nothing else then counts.
	Fault *diag.Diagnostic
	Seed  uint64
}

// Run replays a checked scenario on all cores. Its scripted dice, rolled totals and
// expectations are set aside, so that the seed alone decides, and a refused step is passed over.
func Run(book *runtime.Rulebook, s *scenario.Scenario, options Options) *Result {
	options.Runs = cmp.Or(options.Runs, DefaultRuns)
	sim := simulation{book: book, scenario: s, Options: options, whole: newTally(), end: options.Runs}
	start := time.Now()
	parallel.Each(goruntime.GOMAXPROCS(0), func(int) {
		for sim.replayBatch() {
			if options.Patience > 0 && time.Since(start) > options.Patience {
				return
			}
		}
	})
	if sim.result.Fault == nil {
		sim.result.fillIn(sim.whole)
	}
	return &sim.result
}

// A simulation is what the cores share. They take the replays in order, so those that ran have no gaps.
type simulation struct {
	book     *runtime.Rulebook
	scenario *scenario.Scenario
	Options

	mu     sync.Mutex
	next   int // the first replay that no core has taken
	end    int // the earliest replay that is known to fault, or else the number of runs
	whole  *tally
	result Result
}

// replayBatch makes the next few replays, and reports whether there were any.
func (s *simulation) replayBatch() bool {
	s.mu.Lock()
	first, end := s.next, min(s.next+batch, s.end)
	s.next += batch
	s.mu.Unlock()
	part := newTally()
	for i := first; i < end; i++ {
		seed := rand.NewPCG(s.Seed, uint64(i)).Uint64() >> (64 - seedBits)
		if fault := part.replay(s.book, s.scenario, seed, s.Path); fault != nil {
			s.noteFault(i, seed, fault)
			return false
		}
	}
	if first < end {
		s.count(part, end-first)
	}
	return first < end
}

func (s *simulation) noteFault(replay int, seed uint64, fault *diag.Diagnostic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if replay < s.end {
		s.end, s.result.Fault, s.result.Seed = replay, fault, seed
	}
}

func (s *simulation) count(part *tally, replays int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.whole.add(part)
	s.result.Runs += replays
	if s.Progress != nil {
		s.Progress(s.result.Runs, s.Runs)
	}
}

func (r *Result) fillIn(t *tally) {
	r.Absent, r.Skipped, r.Rolled = t.absent, t.skipped, t.rolled
	for _, shown := range slices.Sorted(maps.Keys(t.outcomes)) {
		r.Outcomes = append(r.Outcomes, t.outcomes[shown])
	}
	slices.SortStableFunc(r.Outcomes, func(a, b Outcome) int { return b.Count - a.Count })
	r.Refusals = slices.SortedFunc(maps.Values(t.refusals), func(a, b Refusal) int { return comparePositions(a.At, b.At) })
	r.Unfinished = slices.SortedFunc(maps.Values(t.unfinished),
		func(a, b Unfinished) int { return comparePositions(a.At, b.At) })
}

func comparePositions(a, b scenario.Position) int {
	return cmp.Or(slices.Compare(a.Numbers(), b.Numbers()), cmp.Compare(a.Cast, b.Cast))
}
