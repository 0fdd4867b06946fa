package simulate

import (
	"maps"
	"strconv"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// A tally counts what came of some replays.
type tally struct {
	outcomes        map[string]Outcome // by how they are shown
	refusals        map[move]Refusal
	unfinished      map[move]Unfinished
	absent, skipped int
	rolled          bool

	met map[move]bool // in the replay under way, which counts each once in all its rounds
}

// A move is a step, or else the creation of the named sheet.
type move struct {
	step  *scenario.Step
	sheet string
}

func newTally() *tally {
	return &tally{
		outcomes: map[string]Outcome{}, refusals: map[move]Refusal{}, unfinished: map[move]Unfinished{}, met: map[move]bool{},
	}
}

func (t *tally) add(part *tally) {
	t.absent += part.absent
	t.skipped += part.skipped
	t.rolled = t.rolled || part.rolled
	for shown, o := range part.outcomes {
		t.addOutcome(shown, o)
	}
	for m, r := range part.refusals {
		t.addRefusal(m, r)
	}
	for m, u := range part.unfinished {
		t.addUnfinished(m, u)
	}
}

func (t *tally) addOutcome(shown string, o Outcome) {
	o.Count += t.outcomes[shown].Count
	t.outcomes[shown] = o
}

// addRefusal keeps the reason that sorts first, so that the order of the replays does not matter.
func (t *tally) addRefusal(m move, r Refusal) {
	if known, ok := t.refusals[m]; ok {
		r.Count += known.Count
		r.Varies = r.Varies || known.Varies || r.Reason != known.Reason
		r.At, r.Reason = known.At, min(r.Reason, known.Reason)
	} else {
		r.At = withoutRounds(r.At)
	}
	t.refusals[m] = r
}

func (t *tally) addUnfinished(m move, u Unfinished) {
	t.unfinished[m] = Unfinished{At: withoutRounds(u.At), Count: u.Count + t.unfinished[m].Count}
}

// withoutRounds leaves out what differs from one replay to the next.
func withoutRounds(at scenario.Position) scenario.Position {
	at.Round = 0
	if at.Outer != nil {
		at.Outer = new(withoutRounds(*at.Outer))
	}
	return at
}

// once gives 1 the first time that a replay asks about a move, and then 0.
func (t *tally) once(m move) int {
	if t.met[m] {
		return 0
	}
	t.met[m] = true
	return 1
}

// replay counts one replay, or returns its fault.
func (t *tally) replay(book *runtime.Rulebook, s *scenario.Scenario, seed uint64, path string) *diag.Diagnostic {
	play, faces := scenario.NewPlay(book, seed), dice.Seeded(seed)
	clear(t.met)
	for at, sheet := range s.Sheets() {
		sheet.Draws = nil
		entry, err := play.Create(at.Sheet(), sheet, faces)
		t.rolled = t.rolled || len(entry.Rolls) > 0 || play.Shuffled()
		if scenario.Declined(err) {
			t.addRefusal(move{sheet: at.Sheet()}, Refusal{At: at, Count: 1, Reason: err.Error()})
			t.absent++
			t.skipped++
			return nil
		}
		if err != nil {
			return s.Diagnose(at, err)
		}
	}
	skipped := false
	for at, step := range s.Walk(play) {
		m := move{step: step}
		if !play.Holds(step.Until) {
			t.addUnfinished(m, Unfinished{At: at, Count: t.once(m)})
		}
		if !step.IsMove() {
			continue
		}
		acted, err := take(play, *step, faces)
		t.rolled = t.rolled || len(acted.Rolls) > 0 || play.Shuffled()
		if err != nil && !scenario.Declined(err) {
			return s.Diagnose(at, err)
		}
		if err != nil && !step.Optional {
			t.addRefusal(m, Refusal{At: at, Action: step.Action, Count: t.once(m), Reason: err.Error()})
			skipped = true
		}
	}
	if skipped {
		t.skipped++
	}
	t.countValue(play, path)
	return nil
}

func (t *tally) countValue(play *scenario.Play, path string) {
	value, err := play.Get(path)
	if err != nil {
		t.absent++
		return
	}
	shown := rulebook.Literal(value)
	if _, isNumber := value.(float64); isNumber {
		// Sums that differ only in their last bits are one outcome, whichever core saw which.
		value, _ = strconv.ParseFloat(shown, 64)
	}
	t.addOutcome(shown, Outcome{value, 1})
}

// take takes a step without its draws, and without the totals that it sets for rolled inputs.
func take(play *scenario.Play, step scenario.Step, faces dice.Source) (scenario.Acted, error) {
	if step.Action == "" {
		return play.Take(&step, faces)
	}
	sheet, element, err := play.Find(step.On)
	if err != nil {
		return scenario.Acted{}, err
	}
	step.Draws = nil
	if a := play.Group.Tree(sheet).Framework(element).Action(step.Action); a != nil {
		for name, in := range a.Inputs.All() {
			if in.Roll != "" && step.Inputs[name] != nil {
				step.Inputs = maps.Clone(step.Inputs)
				delete(step.Inputs, name)
			}
		}
	}
	return play.TakeOn(sheet, element, &step, faces)
}
