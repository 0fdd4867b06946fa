package pass

import (
	"fmt"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/scenario/cover"
)

// Cover says whether a replay measures coverage, and what is done with it.
type Cover struct {
	On    bool
	Least float64 // the percentage of lines below which the pass fails
	LCOV  string  // a file for the lines' counts, or ""
	// Root, which LCOV needs, gives the path from the repository to a project's folder.
	Root func(dir string) string
}

// measure is replay on a rulebook that records what is reached.
func (p *Pass) measure(compiled *compiler.Result, r *report.Report) error {
	book, coverage, err := compiled.Rulebook.Covered()
	if err != nil {
		return err
	}
	r.Tests = p.replay(compiled, book)
	if len(r.Tests.Results) == 0 {
		return nil
	}
	r.Coverage = cover.Measure(compiled.Model, coverage)
	if !r.Failed() { // a scenario that fails stops short
		r.Coverage.Require(p.Cover.Least, &r.Tests.Diagnostics)
	}
	if p.Cover.LCOV == "" {
		return nil
	}
	if err := whole.WriteFile(p.Cover.LCOV, r.Coverage.LCOV(p.Cover.Root(r.Dir))); err != nil {
		return fmt.Errorf("%s cannot be written: %w", p.Cover.LCOV, err)
	}
	return nil
}
