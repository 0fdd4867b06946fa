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

// A run is what came of one replay. It has each step once, in however many rounds that was met.
type run struct {
	seed  uint64
	fault *diag.Diagnostic

	value      any
	shown      string // the value as a literal, or "" if there is nothing at the path
	rolled     bool
	refusals   refusals
	unfinished map[*scenario.Step]scenario.Position
}

// replay fills the run in, or returns its fault.
func (r *run) replay(book *runtime.Rulebook, s *scenario.Scenario, path string) *diag.Diagnostic {
	play, faces := scenario.NewPlay(book, r.seed), dice.Seeded(r.seed)
	r.refusals, r.unfinished = refusals{}, map[*scenario.Step]scenario.Position{}
	for at, sheet := range s.Sheets() {
		sheet.Draws = nil
		entry, err := play.Create(at.Sheet(), sheet, faces)
		r.rolled = r.rolled || len(entry.Rolls) > 0 || play.Shuffled()
		if scenario.Declined(err) {
			r.refusals.add(move{sheet: at.Sheet()}, Refusal{At: at, Reason: err.Error()})
			return nil
		}
		if err != nil {
			return s.Diagnose(at, err)
		}
	}
	for at, step := range s.Walk(play) {
		if !play.Holds(step.Until) {
			r.unfinished[step] = withoutRounds(at)
		}
		if !step.IsMove() {
			continue
		}
		acted, err := take(play, *step, faces)
		r.rolled = r.rolled || len(acted.Rolls) > 0 || play.Shuffled()
		if err != nil && !scenario.Declined(err) {
			return s.Diagnose(at, err)
		}
		if err != nil && !step.Optional {
			r.refusals.add(move{step: step}, Refusal{At: at, Action: step.Action, Reason: err.Error()})
		}
	}
	if value, err := play.Get(path); err == nil {
		r.value, r.shown = value, rulebook.Literal(value)
	}
	if _, isNumber := r.value.(float64); isNumber {
		r.value, _ = strconv.ParseFloat(r.shown, 64) // sums that differ only in their last bits are one outcome
	}
	return nil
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
