package main

import (
	"os"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/editor"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/report"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// A pass is the work that check, test and build share. Each goes one stage further than the last.
type pass struct {
	replays, builds bool

	format  *string
	verbose bool
	types   bool
	cover   coverFlags
	options scenario.Options
	output  string // the bundle's file; empty for the default
}

// define declares the flags that all three have, after a command's own.
func (p *pass) define(flags *pflag.FlagSet) runner {
	if p.replays {
		flags.BoolVarP(&p.verbose, "verbose", "v", false, "list each scenario, with what its rules print")
	}
	p.format = choiceFlag(flags, "format", "what to write on standard output", "text", "json", "junit", "github")
	watching := flags.BoolP("watch", "w", false, "keep running, and do it again each time a file is saved")
	return func(out *console, args []string) error {
		if dir := os.Getenv(watchChild); *watching && dir != "" {
			p.serveWatch(out, dir)
			return nil
		}
		dir, err := findProject(args)
		if err != nil {
			return err
		}
		if *watching {
			return p.watch(out, dir)
		}
		markCompiled := heap.Postpone()
		compiled, err := p.compile(out, dir)
		if markCompiled(); err != nil {
			return err
		}
		r, err := p.finish(out, compiled)
		if err != nil {
			return err
		}
		if err := p.print(out, r, compiled.Project.Dir); err != nil || !r.Failed() {
			return err
		}
		return errReported
	}
}

// compile reads the project afresh.
func (p *pass) compile(out *console, dir string) (*compiler.Result, error) {
	defer out.progress("Checking").stop()
	compiled, err := compiler.Compile(dir)
	if err != nil || !p.types {
		return compiled, err
	}
	more, err := editor.CheckTypes(compiled)
	compiled.Diagnostics = append(compiled.Diagnostics, more...)
	return compiled, err
}

// finish does the work that follows compiling.
func (p *pass) finish(out *console, compiled *compiler.Result) (r *report.Report, err error) {
	r = &report.Report{Model: compiled.Model, Checks: compiled.Diagnostics, Scenarios: len(compiled.Scenarios)}
	switch {
	case !p.replays || r.Failed():
	case p.cover.on:
		err = p.measure(out, compiled, r)
	default:
		r.Tests = p.replay(out, compiled, compiled.Rulebook)
	}
	if err == nil && p.builds && !r.Failed() {
		r.Bundle, err = writeBundle(compiled, p.output)
	}
	return r, err
}

func (p *pass) replay(out *console, compiled *compiler.Result, book *runtime.Rulebook) *scenario.Outcome {
	bar := out.progress("Replaying")
	defer bar.stop()
	options := p.options
	options.Progress = bar.set
	outcome := scenario.Run(compiled.Project, book, compiled.Scenarios, options)
	compiled.Annotate(outcome.All())
	return outcome
}

func (p *pass) print(out *console, r *report.Report, dir string) error {
	summary := out.stdout
	switch *p.format {
	case "json":
		return r.JSON(out.stdout)
	case "github":
		if err := r.GitHub(out.stdout, repositoryPath(dir)); err != nil {
			return err
		}
		// The runner obeys commands on either stream, so no author's text goes there unescaped.
		return r.Summary(out.stderr, false)
	case "junit":
		if err := r.JUnit(out.stdout, repositoryPath(dir)); err != nil {
			return err
		}
		summary = out.stderr
	}
	_ = out.report(r.Diagnostics()) // the report decides the status
	return r.Summary(summary, p.verbose)
}

// repositoryPath gives the project's folder as a CI system knows it.
func repositoryPath(dir string) string {
	working, _ := os.Getwd()
	for _, top := range []string{os.Getenv("GITHUB_WORKSPACE"), working} {
		if relative, ok := below(top, dir); ok {
			return relative
		}
	}
	return "."
}
