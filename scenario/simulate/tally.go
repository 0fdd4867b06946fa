package simulate

import (
	"cmp"
	"maps"
	"slices"

	"fabled.example/fabledc/scenario"
)

// A tally is a Result whose lists are still being counted.
type tally struct {
	Result
	outcomes   map[string]Outcome // by how they are shown
	refusals   refusals
	unfinished map[*scenario.Step]Unfinished
}

func newTally() *tally {
	return &tally{outcomes: map[string]Outcome{}, refusals: refusals{}, unfinished: map[*scenario.Step]Unfinished{}}
}

func (t *tally) count(r run) {
	t.Runs++
	t.Rolled = t.Rolled || r.rolled
	if r.shown == "" {
		t.Absent++
	} else {
		t.outcomes[r.shown] = Outcome{r.value, t.outcomes[r.shown].Count + 1}
	}
	if len(r.refusals) > 0 {
		t.Skipped++
	}
	for m, refusal := range r.refusals {
		refusal.Count = 1
		t.refusals.add(m, refusal)
	}
	for step, at := range r.unfinished {
		t.unfinished[step] = Unfinished{at, t.unfinished[step].Count + 1}
	}
}

func (t *tally) result() *Result {
	for _, shown := range slices.Sorted(maps.Keys(t.outcomes)) {
		t.Outcomes = append(t.Outcomes, t.outcomes[shown])
	}
	slices.SortStableFunc(t.Outcomes, func(a, b Outcome) int { return b.Count - a.Count })
	t.Refusals, t.Unfinished = slices.Collect(maps.Values(t.refusals)), slices.Collect(maps.Values(t.unfinished))
	slices.SortFunc(t.Refusals, func(a, b Refusal) int { return comparePositions(a.At, b.At) })
	slices.SortFunc(t.Unfinished, func(a, b Unfinished) int { return comparePositions(a.At, b.At) })
	return &t.Result
}

func comparePositions(a, b scenario.Position) int {
	return cmp.Or(slices.Compare(a.Numbers(), b.Numbers()), cmp.Compare(a.Cast, b.Cast))
}

// A move is a step, or else the creation of the named sheet.
type move struct {
	step  *scenario.Step
	sheet string
}

type refusals map[move]Refusal

// add keeps the reason that sorts first.
func (all refusals) add(m move, r Refusal) {
	if known, ok := all[m]; ok {
		r.Count += known.Count
		r.Varies = r.Varies || known.Varies || r.Reason != known.Reason
		r.At, r.Reason = known.At, min(r.Reason, known.Reason)
	} else {
		r.At = withoutRounds(r.At)
	}
	all[m] = r
}

// withoutRounds leaves out what differs from one replay to the next.
func withoutRounds(at scenario.Position) scenario.Position {
	at.Round = 0
	if at.Outer != nil {
		at.Outer = new(withoutRounds(*at.Outer))
	}
	return at
}
