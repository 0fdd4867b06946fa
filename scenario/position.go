package scenario

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
)

// A Position is a creation or a step of a scenario. The zero Position is the creation of the main sheet.
type Position struct {
	Cast  string    // the name, for the creation of one of the cast
	Step  int       // counted from 1 in its list; 0 for a creation
	Outer *Position // the repeat that the step is in, or nil
	Round int       // of Outer, counted from 1
}

// Sheet is the name of the sheet that a creation makes.
func (p Position) Sheet() string { return cmp.Or(p.Cast, Self) }

// Numbers gives the step's number after those of the repeats around it. A creation has none.
func (p Position) Numbers() []int {
	switch {
	case p.Step == 0:
		return nil
	case p.Outer == nil:
		return []int{p.Step}
	}
	return append(p.Outer.Numbers(), p.Step)
}

// String gives words such as "the creation of @rat", or "step 2.1" for the first step inside the second.
func (p Position) String() string {
	if p.Cast != "" {
		return "the creation of @" + p.Cast
	}
	if p.Step == 0 {
		return "the creation"
	}
	var numbers []string
	for _, n := range p.Numbers() {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return "step " + strings.Join(numbers, ".")
}

// keys leads from the top of the file to a value at the position.
func (p Position) keys(within []any) (keys []any) {
	if p.Cast != "" {
		keys = []any{"cast", p.Cast}
	}
	for _, n := range p.Numbers() {
		keys = append(keys, "steps", n-1)
	}
	return append(keys, within...)
}

// inputsKey is the key that holds the inputs of what is at the position.
func (p Position) inputsKey() string {
	if p.Step == 0 {
		return "parameters"
	}
	return "inputs"
}

// step returns the step at a position, which is no creation.
func (s *Scenario) step(p Position) *Step {
	if p.Outer == nil {
		return &s.Steps[p.Step-1]
	}
	return &s.step(*p.Outer).Steps[p.Step-1]
}

// at locates a value within a step or a creation.
func (s *Scenario) at(p Position, keys ...any) diag.Place {
	if s.doc == nil {
		return diag.Place{Path: s.Path}
	}
	return s.doc.At(p.keys(keys)...)
}

func (s *Scenario) keyAt(p Position, keys ...any) diag.Place {
	if s.doc == nil {
		return diag.Place{Path: s.Path}
	}
	return s.doc.KeyAt(p.keys(keys)...)
}

// hasReadError reports whether Read has already reported a mistake at, above or below those keys.
func (s *Scenario) hasReadError(p Position, keys ...any) bool {
	return s.doc != nil && s.doc.Faulty() && s.doc.Faulty(p.keys(keys)...)
}

// Walk yields the steps in the order of play, for the caller to take. It yields the steps inside
// a repeat once for each round, looking at the play before each, and then the repeat itself.
func (s *Scenario) Walk(play *Play) iter.Seq2[Position, *Step] {
	return func(yield func(Position, *Step) bool) { walk(play, s.Steps, Position{}, yield) }
}

func walk(play *Play, steps []Step, at Position, yield func(Position, *Step) bool) bool {
	for i := range steps {
		at.Step = i + 1
		step := &steps[i]
		if step.Repeat != nil && !walkRounds(play, step, at, yield) {
			return false
		}
		if !yield(at, step) {
			return false
		}
	}
	return true
}

func walkRounds(play *Play, repeat *Step, at Position, yield func(Position, *Step) bool) bool {
	for round := 1; round <= *repeat.Repeat; round++ {
		if len(repeat.Until) > 0 && play.Holds(repeat.Until) {
			break
		}
		if !walk(play, repeat.Steps, Position{Outer: &at, Round: round}, yield) {
			return false
		}
	}
	return true
}
