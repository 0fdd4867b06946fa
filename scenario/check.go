package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

// Check holds scenarios to a linked model without running a rule. The model may
// be partial: what is unknown there, or was refused by Read, brings no diagnostic.
func Check(model *rulebook.Rulebook, scenarios []*Scenario) diag.List {
	found := make([]diag.List, len(scenarios))
	parallel.Each(len(scenarios), func(i int) {
		c := checker{Scenario: scenarios[i], model: model, diags: &found[i]}
		c.check()
	})
	return slices.Concat(found...)
}

// maxMistakes is where the check of one scenario gives up, as each wrong name costs a search for the right one.
const maxMistakes = 100

type checker struct {
	*Scenario
	model *rulebook.Rulebook
	root  *rulebook.Framework
	diags *diag.List
}

func (c *checker) check() {
	c.root = c.framework()
	if c.root == nil {
		return
	}
	c.creation()
	c.expectations(Creation, c.Expect)
	for i := 0; i < len(c.Steps) && !c.full(); i++ {
		c.step(i)
		c.expectations(i, c.Steps[i].Expect)
	}
	if c.full() {
		(*c.diags)[len(*c.diags)-1].Detail = source.MoreMistakes
	}
}

func (c *checker) full() bool { return len(*c.diags) >= maxMistakes }

func (c *checker) framework() *rulebook.Framework {
	f := c.model.Framework(c.FrameworkID(c.model))
	switch {
	case c.hasReadError(Creation, "framework"):
		return nil
	case f != nil:
	case c.Framework == "" && c.model.Entry == "" && c.model.Kind == "supplement":
		c.diags.Errorf(source.CodeMissingKey, c.at(Creation), `This scenario needs a "framework", as the manifest has no entry.`).
			Advise("Name the Framework that it creates.")
	case c.Framework != "" && !slices.ContainsFunc(c.model.Frameworks, func(f *rulebook.Framework) bool { return f.Partial }):
		d := c.diags.Errorf(rulebook.CodeUnknownFramework, c.at(Creation, "framework"),
			"There is no Framework %q.", c.Framework)
		suggest(d, c.Framework, "Frameworks", c.model.FrameworkIDs())
	}
	return f
}

func (c *checker) creation() {
	if c.Refused != nil && (len(c.Steps) > 0 || len(c.Expect) > 0) {
		c.diags.Errorf(codeBadScenario, c.keyAt(Creation, "refused"),
			"A refused creation leaves no element for steps or expectations.").
			Advise(`Move them to another scenario, or move "refused" into the step that is refused.`)
	}
	if c.Preset != "" && c.root.Preset(c.Preset) == nil && !c.root.Partial {
		d := c.diags.Errorf(rulebook.CodeUnknownPreset, c.at(Creation, "preset"),
			"The Framework %s has no preset %q.", c.root.ID, c.Preset)
		suggest(d, c.Preset, "presets", c.root.PresetIDs())
	}
	if c.root.Fields == nil || c.root.Partial {
		return
	}
	for _, m := range c.misfits(Creation, c.root.Inputs, c.Parameters) {
		// A preset that lacks a value is reported at the preset.
		if m.Code != rulebook.CodeMissingInput || c.Preset == "" {
			*c.diags = append(*c.diags, c.misfit(Creation, m))
		}
	}
}

func (c *checker) step(i int) {
	step := &c.Steps[i]
	if step.Action == "" {
		needsAction := step.On != "" || step.Inputs != nil || step.Dice != nil || step.Refused != nil || step.Log != nil
		if (needsAction || step.Expect == nil) && !c.hasReadError(i) {
			c.diags.Errorf(source.CodeMissingKey, c.at(i), `This step has no "action".`).
				Advise(`Name the action to take. Only a step that holds "expect" alone needs none.`)
		}
		return
	}
	if step.Refused != nil && step.Log != nil && *step.Log != "" {
		c.diags.Errorf(codeBadScenario, c.keyAt(i, "log"), "A refused action writes nothing in the log.").
			Advise(`Keep "refused" or "log".`)
	}
	switch {
	case c.hasReadError(i, "on"):
	case step.On == "":
		c.action(i, []*rulebook.Framework{c.root})
	default:
		c.action(i, c.element(step.On, nil, i, "on"))
	}
}

// action passes a step that suits any of the Frameworks that its element could have.
func (c *checker) action(i int, possible []*rulebook.Framework) {
	step := &c.Steps[i]
	var misfits []*rulebook.Misfit
	for _, f := range possible {
		if f.Partial {
			return
		}
		if a := f.Action(step.Action); a != nil {
			found := c.misfits(i, a.Inputs, c.withElements(i, a))
			if len(found) == 0 {
				return
			}
			if misfits == nil {
				misfits = found
			}
		}
	}
	for _, m := range misfits {
		*c.diags = append(*c.diags, c.misfit(i, m))
	}
	if misfits != nil || len(possible) == 0 {
		return
	}
	var names, actions []string
	for _, f := range possible {
		names = append(names, f.ID)
		actions = append(actions, f.ActionIDs()...)
	}
	d := c.diags.Errorf(rulebook.CodeUnknownAction, c.at(i, "action"),
		"The Framework %s has no action %q.", strings.Join(names, " or "), step.Action)
	for _, path := range childPaths(step.On, possible[0]) {
		child, _ := c.model.ResolvePath(c.root, path)
		if slices.ContainsFunc(child.Frameworks, func(f *rulebook.Framework) bool { return f.Action(step.Action) != nil }) {
			d.Advise(`A child has that action. Say which element takes it, as in "on": %q.`, path)
			return
		}
	}
	suggest(d, step.Action, "actions", actions)
}

// withElements checks the paths that a step gives for elements, and puts a placeholder element in place of each.
func (c *checker) withElements(i int, a *rulebook.Action) map[string]any {
	given := c.Steps[i].Inputs
	for name, in := range a.Inputs.All() {
		if in.Type == nil || in.Type.Kind != rulebook.ElementRef {
			continue
		}
		if path, ok := given[name].(string); ok {
			c.element(path, in.OptionsFrom, i, "inputs", name)
			given = maps.Clone(given)
			given[name] = ledger.Root
		}
	}
	return given
}

// misfits lists the inputs that the scenario gets wrong, leaving out mistakes of the schema.
func (c *checker) misfits(step int, inputs rulebook.Inputs, given map[string]any) []*rulebook.Misfit {
	_, all := c.model.Arguments(inputs, given, nil, nil)
	return slices.DeleteFunc(all, func(m *rulebook.Misfit) bool {
		if m.Code == rulebook.CodeMissingInput {
			in, _ := inputs.Get(m.Input)
			return in.Hidden || c.hasReadError(step)
		}
		_, isGiven := given[m.Input]
		return !isGiven || c.hasReadError(step, inputsKey(step), m.Input)
	})
}

func inputsKey(step int) string {
	if step == Creation {
		return "parameters"
	}
	return "inputs"
}

func (s *Scenario) misfit(step int, m *rulebook.Misfit) *diag.Diagnostic {
	key := inputsKey(step)
	d := &diag.Diagnostic{Severity: diag.Error, Code: m.Code, At: s.at(step, key, m.Input), Message: m.Message, Near: m.Near}
	switch m.Code {
	case rulebook.CodeUnknownInput:
		d.At = s.keyAt(step, key, m.Input)
	case rulebook.CodeMissingInput:
		d.Advise("Give it under %q.", key)
	}
	return d
}

// suggest offers a near spelling, or else lists the first few names that would do.
func suggest(d *diag.Diagnostic, written, plural string, known []string) {
	const mostListed = 12
	if d.Suggest(written, known).Near != "" {
		return
	}
	d.Advise("The %s are: %s.", plural, cmp.Or(prose.List(known, mostListed), "none so far"))
}
