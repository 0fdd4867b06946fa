package pass

import (
	"regexp"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// A Series is the passes over a project that is being edited.
type Series struct {
	*Pass
	Dir string

	outline *compiler.Outline // of the last pass that gave a rulebook, while it still holds
}

// Preview reports on the part of a large project that a save touched, ahead of the whole pass.
// It returns nil if there is no such part, or nothing to say of it.
func (s *Series) Preview(changed []string) *report.Report {
	if s.Scenarios.Update {
		return nil
	}
	part, _ := s.outline.CompileAround(s.Dir, changed) // the whole pass meets any error too
	if part == nil {
		return nil
	}
	r := reportOn(part)
	if s.Replay && !r.Failed() {
		options := s.Scenarios
		if options.Match == nil {
			options.Match = regexp.MustCompile("") // so that other scenarios' goldens are no orphans
		}
		r.Tests = scenario.Run(part.Project, part.Rulebook, part.Scenarios, options)
		if len(r.Tests.Results) == 0 || s.outline.Misleads(r.Tests.All()) {
			return nil
		}
		part.Annotate(r.Tests.All())
	}
	return r
}

// Next does a whole pass after a save.
func (s *Series) Next(changed []string) (*report.Report, error) {
	if !s.outline.Covers(changed) {
		s.outline = nil
	}
	project, err := source.OpenProject(s.Dir, s.With...)
	if err != nil {
		return nil, err
	}
	compiled, err := s.compile(project)
	if err != nil {
		return nil, err
	}
	if compiled.Rulebook != nil {
		s.outline = compiled.Outline()
	}
	return s.finish(compiled)
}
