package pass

import (
	"regexp"
	"slices"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/scenario"
)

// ReplaySound replays the scenarios that have no mistakes, where the rest of the project has none either.
// A project without scenarios passes, as that is how every project starts. It also counts the files that have errors.
func ReplaySound(built *compiler.Result) (outcome *scenario.Outcome, faultyFiles int) {
	faulty := map[string]bool{}
	for _, d := range built.Diagnostics.Only(diag.Error) {
		faulty[d.At.Path] = true
	}
	sound := slices.DeleteFunc(slices.Clone(built.Scenarios), func(s *scenario.Scenario) bool { return faulty[s.Path] })
	_, book := built.Playable()
	if book == nil || len(sound) == 0 {
		return &scenario.Outcome{}, len(faulty)
	}
	var options scenario.Options
	if built.Rulebook == nil || built.Project.Only != nil {
		options.Match = regexp.MustCompile("") // so that the others' goldens are no orphans
	}
	outcome = scenario.Run(built.Project, book, sound, options)
	built.Annotate(outcome.All())
	return outcome, len(faulty)
}
