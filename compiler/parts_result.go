package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// Built is the manifest of the project that was compiled. For a supplement, the Model has that of its game.
func (r *Result) Built() rulebook.Manifest { return r.built.Manifest }

// Trace completes the faults that came from playing a bundle of the project in dir, so that they show its files.
func Trace(faults diag.List, dir string, with ...string) error {
	project, err := source.OpenProject(dir, with...)
	if err != nil {
		return err
	}
	(&build{project: project, model: &rulebook.Rulebook{}}).readParts()
	for _, d := range faults {
		d.At.Path = project.Shown(d.At.Path)
		for i := range d.Notes {
			d.Notes[i].At.Path = project.Shown(d.Notes[i].At.Path)
		}
	}
	(&Result{Project: project}).Annotate(faults)
	return nil
}

// readScenarios reads those of every part. A supplement's start from its own entry, if it has one.
func (c *build) readScenarios(diags *diag.List) (all []*scenario.Scenario) {
	for _, p := range c.parts {
		read := scenario.Read(p.project, diags)
		for _, s := range read {
			if s.Framework == "" && p != c.game {
				s.Framework = p.Entry
			}
		}
		all = append(all, read...)
	}
	return all
}

// excuseScenarios makes warnings of the mistakes in the scenarios of altered parts, and returns the other scenarios.
func (c *build) excuseScenarios(all []*scenario.Scenario, diags diag.List) []*scenario.Scenario {
	unfit := map[string]bool{}
	for _, d := range diags {
		if d.Severity == diag.Error && scenario.Excuse(c.project, d.At.Path, d) {
			unfit[d.At.Path] = true
		}
	}
	return slices.DeleteFunc(all, func(s *scenario.Scenario) bool { return unfit[s.Path] })
}
