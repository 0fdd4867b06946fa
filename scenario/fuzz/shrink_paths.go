package fuzz

import (
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
)

// dropCast does without each of the cast: by leaving it out, by letting another sheet
// take its part, or by letting it take the main sheet's.
func (s *shrinker) dropCast() {
	for name, sheet := range slices.Clone(s.best.Cast).All() {
		standIns := []string{name, scenario.Self}
		standIns = append(standIns, slices.DeleteFunc(s.best.Cast.Keys(), func(other string) bool { return other == name })...)
		replace := func(c *scenario.Scenario, standIn string) {
			c.Cast = slices.DeleteFunc(slices.Clone(c.Cast), func(p ordered.Pair[scenario.Sheet]) bool { return p.Key == name })
			rewritePaths(c.Steps, renamed(name, standIn))
		}
		isDropped := slices.ContainsFunc(standIns, func(standIn string) bool {
			return s.try(func(c *scenario.Scenario) { replace(c, standIn) })
		})
		if !isDropped {
			s.try(func(c *scenario.Scenario) {
				replace(c, scenario.Self)
				c.SetSheet(scenario.Self, sheet)
			})
		}
	}
}

// tidyCast closes the gaps that shrinking left in the cast's names, unless the fault needs the shuffles that go with them.
func (s *shrinker) tidyCast() {
	tidy := *s.best.Scenario
	tidy.Cast, tidy.Steps = slices.Clone(tidy.Cast), slices.Clone(tidy.Steps)
	for i := range tidy.Cast {
		rewritePaths(tidy.Steps, renamed(tidy.Cast[i].Key, castName(i)))
		tidy.Cast[i].Key = castName(i)
	}
	if t := s.replay(tidy); t != nil && t.signature == s.best.signature {
		s.best = t
	}
}

// rewritePaths changes each step's on, and each text among its inputs. rewrite leaves alone what is no path.
func rewritePaths(steps []scenario.Step, rewrite func(path string) string) {
	var rewriteValue func(value any) any
	rewriteValue = func(value any) any {
		switch value := value.(type) {
		case string:
			return rewrite(value)
		case []any:
			list := make([]any, len(value))
			for i, item := range value {
				list[i] = rewriteValue(item)
			}
			return list
		}
		return value
	}
	for i := range steps {
		steps[i].On = scenario.PathTo(scenario.SplitPath(rewrite(steps[i].On)))
		for name, value := range steps[i].Inputs {
			steps[i].Inputs = with(steps[i].Inputs, name, rewriteValue(value))
		}
	}
}

// renamed leads the paths of one of the cast to another sheet.
func renamed(from, to string) func(string) string {
	return func(path string) string {
		sheet, rest := scenario.SplitPath(path)
		switch {
		case sheet != from:
			return path
		case rest == "":
			return "@" + to
		}
		return scenario.PathTo(to, rest)
	}
}

// earlierMember names the member before the one that a path names, as if one fewer had been attached.
func earlierMember(path string) string {
	parts := strings.Split(path, ".")
	for i := len(parts) - 1; i > 0; i-- {
		if place, ok := rulebook.PathIndex(parts[i]); ok && place > 0 {
			parts[i] = strconv.Itoa(place - 1)
			break
		}
	}
	return strings.Join(parts, ".")
}

// earlierSheet does the same for a sheet that a rule made: @wolf-3 becomes @wolf-2.
func earlierSheet(path string) string {
	sheet, rest := scenario.SplitPath(path)
	if framework, number := scenario.MadeByRule(sheet); number > 1 {
		return scenario.PathTo(framework+"-"+strconv.Itoa(number-1), rest)
	}
	return path
}
