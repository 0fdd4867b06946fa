package scenario

import (
	"cmp"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// Check holds scenarios to a linked model without running a rule. The model may
// be partial: what is unknown there, or was refused by Read, brings no diagnostic.
func Check(model *rulebook.Rulebook, scenarios []*Scenario) diag.List {
	found := make([]diag.List, len(scenarios))
	parallel.Each(len(scenarios), func(i int) {
		c := checker{Scenario: scenarios[i], resolver: scenarios[i].resolver(model), diags: &found[i]}
		c.check()
	})
	return slices.Concat(found...)
}

// maxMistakes is where the check of one scenario gives up, as each wrong name costs a search for the right one.
const maxMistakes = 100

type checker struct {
	*Scenario
	resolver
	diags *diag.List
}

func (c *checker) check() {
	c.creation(Position{}, c.Main())
	if c.roots[Self] == nil {
		return
	}
	if c.Refused != nil && len(c.Steps)+len(c.Expect)+len(c.Cast) > 0 {
		c.diags.Errorf(codeBadScenario, c.keyAt(Position{}, "refused"),
			"A refused creation leaves no element for steps or expectations.").
			Advise(`Move them to another scenario, or move "refused" into the step that is refused.`)
	}
	for name, sheet := range c.Cast.All() {
		if !c.full() {
			c.cast(name, sheet)
		}
	}
	c.values(Position{}, "expect", c.Expect)
	c.steps(nil, c.Steps, 1)
	if c.full() {
		(*c.diags)[len(*c.diags)-1].Detail = source.MoreMistakes
	}
}

func (c *checker) full() bool { return len(*c.diags) >= maxMistakes }

func (c *checker) cast(name string, sheet Sheet) {
	advice := castNameAdvice(name)
	if advice == "" {
		c.creation(Position{Cast: name}, sheet)
		return
	}
	c.diags.Errorf(codeBadScenario, c.keyAt(Position{}, "cast", name),
		"A sheet of the cast cannot be named %s.", rulebook.Quote(name)).Hint = advice
}

func (c *checker) creation(at Position, sheet Sheet) {
	f := c.framework(at, sheet)
	c.roots[at.Sheet()] = f
	if f == nil || f.Partial {
		return
	}
	if sheet.Preset != "" && f.Preset(sheet.Preset) == nil {
		d := c.diags.Errorf(rulebook.CodeUnknownPreset, c.at(at, "preset"),
			"The Framework %s has no preset %q.", f.ID, sheet.Preset)
		suggest(d, sheet.Preset, "presets", f.PresetIDs())
		for _, other := range c.model.Frameworks {
			if sheet.Framework == "" && other.Preset(sheet.Preset) != nil {
				d.Advise(`Another Framework has that preset. Add "framework": %q.`, other.ID).Near = ""
				break
			}
		}
	}
	if f.Fields == nil {
		return
	}
	for _, m := range c.misfits(at, f.Inputs, sheet.Parameters) {
		// A preset that lacks a value is reported at the preset.
		if m.Code != rulebook.CodeMissingInput || sheet.Preset == "" {
			*c.diags = append(*c.diags, c.misfit(at, m))
		}
	}
}

func (c *checker) framework(at Position, sheet Sheet) *rulebook.Framework {
	f := c.model.Framework(sheet.FrameworkID(c.model))
	isPartial := func(f *rulebook.Framework) bool { return f.Partial }
	switch {
	case c.hasReadError(at, "framework"):
		return nil
	case f != nil:
	case sheet.Framework == "" && c.model.Entry == "" && c.model.Kind == "supplement":
		c.diags.Errorf(source.CodeMissingKey, c.at(at), `This scenario needs a "framework", as the manifest has no entry.`).
			Advise("Name the Framework that it creates.")
	case sheet.Framework != "" && !slices.ContainsFunc(c.model.Frameworks, isPartial):
		d := c.diags.Errorf(rulebook.CodeUnknownFramework, c.at(at, "framework"), "There is no Framework %q.", sheet.Framework)
		suggest(d, sheet.Framework, "Frameworks", c.model.FrameworkIDs())
	}
	return f
}

// misfits lists the inputs that the scenario gets wrong, leaving out mistakes of the schema.
func (c *checker) misfits(at Position, inputs rulebook.Inputs, given map[string]any) []*rulebook.Misfit {
	_, all := c.model.Arguments(inputs, given, nil, nil)
	return slices.DeleteFunc(all, func(m *rulebook.Misfit) bool {
		if m.Code == rulebook.CodeMissingInput {
			in, _ := inputs.Get(m.Input)
			return in.Hidden || c.hasReadError(at)
		}
		_, isGiven := given[m.Input]
		return !isGiven || c.hasReadError(at, at.inputsKey(), m.Input)
	})
}

// suggest offers a near spelling, or else lists the first few names that would do.
func suggest(d *diag.Diagnostic, written, plural string, known []string) {
	const mostListed = 12
	if d.Suggest(written, known).Near != "" {
		return
	}
	d.Advise("The %s are: %s.", plural, cmp.Or(prose.List(known, mostListed), "none so far"))
}
