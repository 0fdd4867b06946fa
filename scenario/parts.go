package scenario

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// Excuse makes a warning of a scenario's failure, and reports true, if the scenario at that path belongs
// to a rulebook that supplements build on: changing the game may be their point.
func Excuse(project *source.Project, path string, failure *diag.Diagnostic) bool {
	owner, _ := project.Owner(path)
	if owner.Root == nil || !owner.Root.Altered {
		return false
	}
	failure.Severity = diag.Warning
	failure.Advise("This scenario was written without the supplements of this build. " +
		"If they are meant to change this, nothing needs doing.")
	return true
}

// excuse takes the scenarios that may fail, and did, out of the results.
func (o *Outcome) excuse(project *source.Project) {
	o.Results = slices.DeleteFunc(o.Results, func(r Result) (excused bool) {
		for _, d := range r.Diagnostics {
			excused = Excuse(project, r.Scenario.Path, d)
		}
		if excused {
			o.Diagnostics = append(o.Diagnostics, r.Diagnostics...)
		}
		return excused
	})
}

// covers reports whether a scenario is held to a golden. Only the project's own are.
func (g *goldens) covers(s *Scenario) bool {
	owner, _ := g.project.Owner(s.Path)
	return g.inUse && owner == g.project
}

// setAside leaves the goldens out of a build with further supplements, whose fields show in every transcript.
func (g *goldens) setAside(updating bool, diags *diag.List) bool {
	if g.project.Root == nil || g.project.Root.Whole {
		return false
	}
	g.inUse = false
	if updating {
		diags.Warnf(codeGoldenUnwritable, diag.Place{Path: GoldenFolder},
			"The goldens are left as they are, as this build has supplements that the project does not require.").
			Advise("To update them, leave out the --with of each of those.")
	}
	return true
}
