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
	refusals        map[int]Refusal    // by step
	absent, skipped int
	rolled          bool
}

func newTally() *tally { return &tally{outcomes: map[string]Outcome{}, refusals: map[int]Refusal{}} }

func (t *tally) add(part *tally) {
	t.absent += part.absent
	t.skipped += part.skipped
	t.rolled = t.rolled || part.rolled
	for shown, o := range part.outcomes {
		t.addOutcome(shown, o)
	}
	for _, r := range part.refusals {
		t.addRefusal(r)
	}
}

func (t *tally) addOutcome(shown string, o Outcome) {
	o.Count += t.outcomes[shown].Count
	t.outcomes[shown] = o
}

// addRefusal keeps the reason that sorts first, so that the order of the replays does not matter.
func (t *tally) addRefusal(r Refusal) {
	if known, ok := t.refusals[r.Step]; ok {
		r.Count += known.Count
		r.Varies = r.Varies || known.Varies || r.Reason != known.Reason
		r.Reason = min(r.Reason, known.Reason)
	}
	t.refusals[r.Step] = r
}

// replay counts one replay, or returns its fault.
func (t *tally) replay(book *runtime.Rulebook, s *scenario.Scenario, seed uint64, path string) *diag.Diagnostic {
	faces := dice.Seeded(seed)
	tree, entry, err := s.Create(book, faces, nil)
	t.rolled = t.rolled || len(entry.Rolls) > 0
	if scenario.Declined(err) {
		t.addRefusal(Refusal{Step: scenario.Creation, Count: 1, Reason: err.Error()})
		t.absent++
		t.skipped++
		return nil
	}
	if err != nil {
		return s.Diagnose(scenario.Creation, err)
	}
	skipped := false
	for i, step := range s.Steps {
		if step.Action == "" {
			continue
		}
		step.Inputs = withoutTotals(tree, &step)
		entry, err = step.Take(tree, faces, nil)
		t.rolled = t.rolled || len(entry.Rolls) > 0
		if scenario.Declined(err) {
			t.addRefusal(Refusal{Step: i, Action: step.Action, Count: 1, Reason: err.Error()})
			skipped = true
		} else if err != nil {
			return s.Diagnose(i, err)
		}
	}
	if skipped {
		t.skipped++
	}
	t.countValue(tree, path)
	return nil
}

func (t *tally) countValue(tree *runtime.Tree, path string) {
	value, err := tree.Get(path)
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

// withoutTotals gives a step's inputs without the totals that it sets for rolled ones.
func withoutTotals(tree *runtime.Tree, step *scenario.Step) map[string]any {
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
