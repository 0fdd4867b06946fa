package fuzz

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

const (
	shrinkBudget = 6000 // what shrinking one finding may cost, in the units of faultCost
	variations   = 600  // random tries at doing without one more step
	seedTries    = 2000
)

// A shrinker looks for a simpler failure with the same signature.
type shrinker struct {
	picker
	best  *failure
	left  int // of the budget
	gains int // how often best has changed
}

func (z *fuzzer) shrink(t *failure) Finding {
	s := shrinker{picker: picker{fuzzer: z, random: rand.New(rand.NewPCG(z.seed, 0))}, best: t, left: shrinkBudget}
	for before := -1; before != s.gains; {
		before = s.gains
		s.dropSteps()
		s.dropCast()
		if before == s.gains {
			s.vary()
		}
	}
	s.left = max(s.left, shrinkBudget/4)
	for before := -1; before != s.gains; {
		before = s.gains
		s.simplify()
	}
	s.tidyCast()
	s.seedDice()
	found := s.best.Scenario
	for _, sheet := range found.Sheets() { // the last is the one at fault, unless a step is
		found.Name = fmt.Sprintf("Creating %s causes no fault", sheet.Framework)
	}
	if n := len(found.Steps); n > 0 {
		found.Name = fmt.Sprintf("The action %s causes no fault", found.Steps[n-1].Action)
	}
	finding := Finding{Scenario: found, Fault: s.best.fault}
	for _, d := range found.Replay(z.book, scenario.ReplayOptions{}).Diagnostics {
		finding.Rolled += d.Detail
	}
	return finding
}

// try changes a copy of the best scenario, and keeps it if it is simpler and shows the same signature.
func (s *shrinker) try(change func(*scenario.Scenario)) bool {
	s.left--
	if s.left < 0 {
		return false
	}
	candidate := *s.best.Scenario
	candidate.Steps = slices.Clone(candidate.Steps)
	change(&candidate)
	t := s.replay(candidate)
	if t == nil {
		return false
	}
	s.left -= faultCost(t.fault)
	if t.signature != s.best.signature || s.lacksOwner(t) || !simpler(t.Scenario, s.best.Scenario) {
		return false
	}
	s.best = t
	s.gains++
	return true
}

func (s *shrinker) dropSteps() {
	for size := len(s.best.Steps) - 1; size > 0; size /= 2 {
		for from := 0; from+size < len(s.best.Steps) && s.left > 0; {
			drop := func(rewrite func(path string) string) bool {
				return s.try(func(c *scenario.Scenario) {
					c.Steps = slices.Delete(c.Steps, from, from+size)
					if rewrite != nil {
						rewritePaths(c.Steps[from:], rewrite)
					}
				})
			}
			isDropped := drop(nil) || size == 1 && (drop(earlierMember) || drop(earlierSheet))
			if !isDropped {
				from += size
			}
		}
	}
}

// with copies inputs, with one changed or, for a nil value, left out.
func with(inputs map[string]any, name string, value any) map[string]any {
	changed := map[string]any{}
	maps.Copy(changed, inputs)
	changed[name] = value
	if value == nil {
		delete(changed, name)
	}
	return changed
}

// vary drops a step and chooses other values elsewhere, since one great blow can do the work of two small ones.
func (s *shrinker) vary() {
	s.bias = mixed
	for try := 0; try < variations && len(s.best.Steps) > 1 && s.left > 0; try++ {
		if s.try(func(c *scenario.Scenario) {
			gone := s.random.IntN(len(c.Steps) - 1)
			c.Steps = slices.Delete(c.Steps, gone, gone+1)
			for range 1 + s.random.IntN(2) {
				s.rechoose(c, s.random.IntN(1+len(c.Cast)+len(c.Steps)))
			}
		}) {
			return
		}
	}
}

// rechoose gives other values to one of the sheets or, counting on after those, of the steps.
func (s *shrinker) rechoose(c *scenario.Scenario, index int) {
	for at, sheet := range c.Sheets() {
		if index == 0 {
			sheet.Preset, sheet.Parameters = s.parameters(s.model.Framework(sheet.Framework))
			c.SetSheet(at.Sheet(), sheet)
			return
		}
		index--
	}
	step := &c.Steps[index]
	if step.Dice != nil {
		// A looseScript clamps these to each die's lowest or highest face.
		step.Dice = slices.Repeat([]int{pick(&s.picker, []int{-1, math.MaxInt32})}, len(step.Dice))
	}
	target, _ := c.Resolve(s.model, step.On) // a path that leads nowhere has no Frameworks
	for _, f := range target.Frameworks {
		if a := f.Action(step.Action); a != nil && !hasLiveInput(a) {
			step.Inputs, _ = s.inputs(actor{}, a)
		}
	}
}

func (s *shrinker) simplify() {
	s.dropSteps()
	s.dropCast()
	if s.best.Seed != 0 {
		s.try(func(c *scenario.Scenario) { c.Seed = 0 })
	}
	for at, sheet := range s.best.Sheets() {
		if sheet.Preset != "" {
			s.try(func(c *scenario.Scenario) {
				editSheet(c, at.Sheet(), func(sheet *scenario.Sheet) { sheet.Preset = "" })
			})
		}
		s.simplifyInputs(sheet.Parameters, func(c *scenario.Scenario, name string, value any) {
			editSheet(c, at.Sheet(), func(sheet *scenario.Sheet) { sheet.Parameters = with(sheet.Parameters, name, value) })
		})
	}
	for i := 0; i < len(s.best.Steps); i++ {
		s.simplifyInputs(s.best.Steps[i].Inputs, func(c *scenario.Scenario, name string, value any) {
			c.Steps[i].Inputs = with(c.Steps[i].Inputs, name, value)
		})
	}
}

// editSheet changes how the sheet of that name is created, if the scenario has it.
func editSheet(c *scenario.Scenario, name string, edit func(*scenario.Sheet)) {
	for at, sheet := range c.Sheets() {
		if at.Sheet() == name {
			edit(&sheet)
			c.SetSheet(name, sheet)
			return
		}
	}
}

// simplifyInputs leaves out each input that can do with its default, and makes the others plainer.
func (s *shrinker) simplifyInputs(inputs map[string]any, set func(c *scenario.Scenario, name string, value any)) {
	steps := len(s.best.Steps)
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		for _, value := range append([]any{nil}, simplerValues(inputs[name])...) {
			if len(s.best.Steps) != steps || s.try(func(c *scenario.Scenario) { set(c, name, value) }) {
				break
			}
		}
	}
}

// seedDice lets a seed decide the last step's dice, or all of them, if one can. The fault cut
// that step's dice short, and a fix may roll others, so a script would fail even once the rule is right.
func (s *shrinker) seedDice() {
	last := len(s.best.Steps) - 1
	var lastDice []int
	for _, sheet := range s.best.Sheets() {
		lastDice = sheet.Dice
	}
	if last >= 0 {
		lastDice = s.best.Steps[last].Dice
	}
	if lastDice == nil {
		return
	}
	const creations = -1 // comes before the first step
	s.left = seedTries * 2
	for _, from := range slices.Compact([]int{creations, last}) {
		candidate := *s.best.Scenario
		candidate.Steps = slices.Clone(candidate.Steps)
		if from == creations {
			for at := range s.best.Sheets() {
				editSheet(&candidate, at.Sheet(), func(sheet *scenario.Sheet) { sheet.Dice = nil })
			}
		}
		for i := max(from, 0); i <= last; i++ {
			candidate.Steps[i].Dice = nil
		}
		for ; candidate.Seed < s.best.Seed+seedTries && s.left > 0; candidate.Seed++ {
			played := candidate.Replay(s.book, scenario.ReplayOptions{})
			fault, ok := errors.AsType[*runtime.Fault](played.Err)
			if !ok {
				continue
			}
			if t := newFailure(candidate, fault); t.signature == s.best.signature && played.Steps == last+1 {
				s.best = t
				return
			}
			s.left -= faultCost(fault)
		}
	}
}
