// Package simulate replays one scenario on many seeds, and counts the values that a field ends with.
package simulate

import (
	"cmp"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"sync/atomic"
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
	batch    = 16         // how many replays a core takes at a time
	share    = 64 * batch // how many it makes before they are all counted
	seedBits = 53         // what a whole number in a scenario's file can hold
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
	total, start := cmp.Or(options.Runs, DefaultRuns), time.Now()
	isLate := func() bool { return options.Patience > 0 && time.Since(start) > options.Patience }
	t := newTally()
	var done atomic.Int64
	for t.Runs < total && (t.Runs == 0 || !isLate()) {
		runs := make([]run, min(share*goruntime.GOMAXPROCS(0), total-t.Runs))
		batches := slices.Collect(slices.Chunk(runs, batch))
		made := parallel.Until(len(batches), 1, func(b int) (isLast bool) {
			for i := range batches[b] {
				r := &batches[b][i]
				r.seed = rand.NewPCG(options.Seed, uint64(t.Runs+b*batch+i)).Uint64() >> (64 - seedBits)
				if r.fault = r.replay(book, s, options.Path); r.fault != nil {
					return true
				}
			}
			if options.Progress != nil {
				options.Progress(int(done.Add(int64(len(batches[b])))), total)
			}
			return isLate()
		})
		for _, r := range runs[:min(made*batch, len(runs))] {
			if r.fault != nil {
				return &Result{Fault: r.fault, Seed: r.seed}
			}
			t.count(r)
		}
	}
	return t.result()
}
