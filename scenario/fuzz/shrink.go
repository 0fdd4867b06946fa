package fuzz

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

const (
	shrinkEffort = 6000 // what shrinking one finding may cost, in the units of effort
	variations   = 600  // random tries at doing without one more step
	seedTries    = 2000
)

// A shrinker looks for a simpler trial with the same mistake.
type shrinker struct {
	picker
	best  *trial
	left  int // effort
	moves int // how often best has changed
}

func (c *campaign) shrink(t *trial) Finding {
	s := shrinker{picker: picker{campaign: c, random: rand.New(rand.NewPCG(c.seed, 0))}, best: t, left: shrinkEffort}
	for before := -1; before != s.moves; {
		before = s.moves
		if s.dropSteps(); before == s.moves {
			s.vary()
		}
	}
	s.left = max(s.left, shrinkEffort/4)
	for before := -1; before != s.moves; {
		before = s.moves
		s.simplify()
	}
	s.seedDice()
	found := s.best.Scenario
	found.Name = fmt.Sprintf("Creating %s causes no fault", found.Framework)
	if n := len(found.Steps); n > 0 {
		found.Name = fmt.Sprintf("The action %s causes no fault", found.Steps[n-1].Action)
	}
	finding := Finding{Scenario: found, Fault: s.best.fault}
	for _, d := range found.Replay(c.book, scenario.ReplayOptions{}).Diagnostics {
		finding.Rolled += d.Detail
	}
	return finding
}

// try changes a copy of the best scenario, and keeps it if it is simpler and shows the same mistake.
func (s *shrinker) try(change func(*scenario.Scenario)) bool {
	if s.left--; s.left < 0 {
		return false
	}
	candidate := *s.best.Scenario
	candidate.Steps = slices.Clone(candidate.Steps)
	change(&candidate)
	t := s.replay(candidate)
	if t == nil {
		return false
	}
	s.left -= effort(t.fault)
	if t.mistake != s.best.mistake || s.excused(t) || !simpler(t.Scenario, s.best.Scenario) {
		return false
	}
	s.best = t
	s.moves++
	return true
}

func (s *shrinker) dropSteps() {
	for size := len(s.best.Steps) - 1; size > 0; size /= 2 {
		for from := 0; from+size < len(s.best.Steps) && s.left > 0; {
			drop := func(c *scenario.Scenario) { c.Steps = slices.Delete(c.Steps, from, from+size) }
			if !s.try(drop) && (size > 1 || !s.try(func(c *scenario.Scenario) { drop(c); renumber(c.Steps[from:]) })) {
				from += size
			}
		}
	}
}

// renumber makes steps name the member before the one they named, as if one fewer had been attached.
func renumber(steps []scenario.Step) {
	for i := range steps {
		steps[i].On = earlier(steps[i].On)
		for name, value := range steps[i].Inputs {
			if path, ok := value.(string); ok && earlier(path) != path {
				steps[i].Inputs = with(steps[i].Inputs, name, earlier(path))
			}
		}
	}
}

func earlier(path string) string {
	parts := strings.Split(path, ".")
	for i := len(parts) - 1; i > 0; i-- {
		if place, ok := rulebook.PathIndex(parts[i]); ok && place > 0 {
			parts[i] = strconv.Itoa(place - 1)
			break
		}
	}
	return strings.Join(parts, ".")
}

// with copies inputs, with one changed or, for a nil value, left out.
func with(inputs map[string]any, name string, value any) map[string]any {
	changed := map[string]any{name: value}
	for other, kept := range inputs {
		if other != name {
			changed[other] = kept
		}
	}
	if value == nil {
		delete(changed, name)
	}
	return changed
}

// vary drops a step and chooses other values elsewhere, since one great blow can do the work of two small ones.
func (s *shrinker) vary() {
	s.luck = mixed
	for try := 0; try < variations && len(s.best.Steps) > 1 && s.left > 0; try++ {
		if s.try(func(c *scenario.Scenario) {
			gone := s.random.IntN(len(c.Steps) - 1)
			c.Steps = slices.Delete(c.Steps, gone, gone+1)
			for range 1 + s.random.IntN(2) {
				s.rechoose(c, s.random.IntN(len(c.Steps)+1)-1)
			}
		}) {
			return
		}
	}
}

func (s *shrinker) rechoose(c *scenario.Scenario, index int) {
	root := s.model.Framework(c.Framework)
	if index == scenario.Creation {
		c.Preset, c.Parameters = s.parameters(root)
		return
	}
	step := &c.Steps[index]
	if step.Dice != nil {
		// A tape brings each face within its die.
		step.Dice = slices.Repeat([]int{pick(&s.picker, []int{-1, 1 << 30})}, len(step.Dice))
	}
	target, _ := s.model.ResolvePath(root, step.On) // a path that leads nowhere has no Frameworks
	for _, f := range target.Frameworks {
		if a := f.Action(step.Action); a != nil && !hasLiveInput(a) {
			step.Inputs, _ = s.inputs(actor{}, a)
		}
	}
}

func (s *shrinker) simplify() {
	s.dropSteps()
	if s.best.Preset != "" {
		s.try(func(c *scenario.Scenario) { c.Preset = "" })
	}
	s.simplifyInputs(s.best.Parameters, func(c *scenario.Scenario) *map[string]any { return &c.Parameters })
	for i := 0; i < len(s.best.Steps); i++ {
		s.simplifyInputs(s.best.Steps[i].Inputs, func(c *scenario.Scenario) *map[string]any { return &c.Steps[i].Inputs })
	}
}

// simplifyInputs leaves out each input that can do with its default, and makes the others plainer.
func (s *shrinker) simplifyInputs(inputs map[string]any, within func(*scenario.Scenario) *map[string]any) {
	steps := len(s.best.Steps)
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		for _, value := range append([]any{nil}, simplerValues(inputs[name])...) {
			if len(s.best.Steps) != steps || s.try(func(c *scenario.Scenario) { *within(c) = with(*within(c), name, value) }) {
				break
			}
		}
	}
}

// seedDice lets a seed decide the last step's dice, or all of them, if one can. The fault cut
// that step's dice short, and a fix may roll others, so a script would fail even once the rule is right.
func (s *shrinker) seedDice() {
	last := len(s.best.Steps) - 1
	if last < 0 && s.best.Dice == nil || last >= 0 && s.best.Steps[last].Dice == nil {
		return
	}
	s.left = seedTries * 2
	for _, from := range slices.Compact([]int{scenario.Creation, last}) {
		candidate := *s.best.Scenario
		candidate.Steps = slices.Clone(candidate.Steps)
		if from == scenario.Creation {
			candidate.Dice = nil
		}
		for i := max(from, 0); i <= last; i++ {
			candidate.Steps[i].Dice = nil
		}
		for ; candidate.Seed < seedTries && s.left > 0; candidate.Seed++ {
			played := candidate.Replay(s.book, scenario.ReplayOptions{})
			fault, ok := errors.AsType[*runtime.Fault](played.Err)
			if !ok {
				continue
			}
			if t := newTrial(candidate, fault); t.mistake == s.best.mistake && played.Steps == last+1 {
				s.best = t
				return
			}
			s.left -= effort(fault)
		}
	}
}
