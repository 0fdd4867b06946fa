package main

import (
	"io"
	"os"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/pass"
	"fabled.example/fabledc/cmd/fabledc/internal/report"
)

// passFlags are what check, test and build were asked for.
type passFlags struct {
	pass.Pass
	format  *string
	verbose bool
}

// define declares the flags that all three have, after a command's own.
func (p *passFlags) define(flags *pflag.FlagSet) runner {
	if p.Replay {
		flags.BoolVarP(&p.verbose, "verbose", "v", false, "list each scenario, with what its rules print")
	}
	with := withFlag(flags)
	p.format = choiceFlag(flags, "format", "what to write on standard output", "text", "json", "junit", "github")
	watching := flags.BoolP("watch", "w", false, "keep running, and do it again each time a file is saved")
	return func(out *console, args []string) error {
		p.With, p.Stage = *with, out.progress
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
		r, err := p.Once(dir)
		if err != nil {
			return err
		}
		if err := p.print(out, out.stdout, r); err != nil || !r.Failed() {
			return err
		}
		return errReported
	}
}

func (p *passFlags) print(out *console, stdout io.Writer, r *report.Report) error {
	summary := stdout
	switch *p.format {
	case "json":
		return r.JSON(stdout)
	case "github":
		if err := r.GitHub(stdout, repositoryPath(r.Dir)); err != nil {
			return err
		}
		// The runner obeys commands on either stream, so no author's text goes there unescaped.
		return r.Summary(out.stderr, false)
	case "junit":
		if err := r.JUnit(stdout, repositoryPath(r.Dir)); err != nil {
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
