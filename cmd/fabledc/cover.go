package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/report"
	"fabled.example/fabledc/internal/whole"
	"fabled.example/fabledc/scenario/cover"
)

// coverFlags are the part of test that measures coverage.
type coverFlags struct {
	on    bool
	least float64
	lcov  string
}

func (c *coverFlags) define(flags *pflag.FlagSet) {
	flags.BoolVar(&c.on, "cover", false, "list the actions, derived fields, presets and lines that no scenario reaches")
	flags.Func("cover-min", "as --cover, and fail below `PERCENT` of the lines", func(text string) (err error) {
		c.on = true
		if c.least, err = strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err != nil || !(c.least >= 0 && c.least <= 100) {
			return errors.New("it is a number from 0 to 100")
		}
		return nil
	})
	flags.Func("lcov", "as --cover, and write the lines' counts to `FILE` as LCOV", func(name string) error {
		c.on, c.lcov = true, name
		return replaceableByLCOV(name)
	})
}

func replaceableByLCOV(name string) error {
	info, err := os.Stat(name)
	if name == "" || err == nil && !info.Mode().IsRegular() {
		return errors.New("give a file's name, such as lcov.info")
	}
	if old, _ := os.ReadFile(name); len(old) > 0 && !strings.HasPrefix(string(old), "TN:") && !strings.HasPrefix(string(old), "SF:") {
		return errors.New("that would replace a file which is not LCOV")
	}
	return nil
}

// measure is replay on a rulebook that records what is reached.
func (p *pass) measure(out *console, compiled *compiler.Result, r *report.Report) error {
	book, coverage, err := compiled.Rulebook.Covered()
	if err != nil {
		return err
	}
	if r.Tests = p.replay(out, compiled, book); len(r.Tests.Results) == 0 {
		return nil
	}
	r.Coverage = cover.Measure(compiled.Model, coverage)
	if !r.Failed() { // a scenario that fails stops short
		r.Coverage.Require(p.cover.least, &r.Tests.Diagnostics)
	}
	if p.cover.lcov == "" {
		return nil
	}
	if err := whole.WriteFile(p.cover.lcov, r.Coverage.LCOV(repositoryPath(compiled.Project.Dir))); err != nil {
		return fmt.Errorf("%s cannot be written: %w", p.cover.lcov, err)
	}
	return nil
}
