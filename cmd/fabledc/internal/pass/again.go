package pass

import (
	"regexp"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/scenario"
)

// Preview reports on the part of a large project that a save touched, ahead of the whole pass.
// It returns nil if there is no such part, or nothing to say of it.
func (p *Pass) Preview(dir string, changed []string) *report.Report {
	if p.Scenarios.Update {
		return nil
	}
	part, _ := p.outline.CompileAround(dir, changed) // the whole pass meets any error too
	if part == nil {
		return nil
	}
	r := reportOn(part)
	if p.Replay && !r.Failed() {
		options := p.Scenarios
		if options.Match == nil {
			options.Match = regexp.MustCompile("") // so that other scenarios' goldens are no orphans
		}
		r.Tests = scenario.Run(part.Project, part.Rulebook, part.Scenarios, options)
		if len(r.Tests.Results) == 0 || p.outline.Misleads(r.Tests.All()) {
			return nil
		}
		part.Annotate(r.Tests.All())
	}
	return r
}

// Again does a whole pass after a save.
func (p *Pass) Again(dir string, changed []string) (*report.Report, error) {
	if !p.outline.Covers(changed) {
		p.outline = nil
	}
	compiled, err := p.compile(dir)
	if err != nil {
		return nil, err
	}
	if compiled.Rulebook != nil {
		p.outline = compiled.Outline()
	}
	return p.finish(compiled)
}
