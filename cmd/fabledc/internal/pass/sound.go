package pass

import (
	"regexp"
	"slices"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/scenario"
)

// ReplaySound replays the scenarios that have no mistakes, where the rest of the project has none either.
// A project without scenarios passes, as that is how every project starts.
func ReplaySound(built *compiler.Result) *scenario.Outcome {
	faulty := map[string]bool{}
	for _, d := range built.Diagnostics {
		faulty[d.At.Path] = faulty[d.At.Path] || d.Severity == diag.Error
	}
	sound := slices.DeleteFunc(slices.Clone(built.Scenarios), func(s *scenario.Scenario) bool { return faulty[s.Path] })
	_, book := built.Playable()
	if book == nil || len(sound) == 0 {
		return &scenario.Outcome{}
	}
	var options scenario.Options
	if built.Rulebook == nil || built.Project.Only != nil {
		options.Match = regexp.MustCompile("") // so that the others' goldens are no orphans
	}
	outcome := scenario.Run(built.Project, book, sound, options)
	built.Annotate(outcome.All())
	return outcome
}
