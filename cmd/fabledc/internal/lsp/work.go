package lsp

import (
	"io"
	"runtime/debug"
	"slices"

	"fabled.example/fabledc/cmd/fabledc/internal/pass"
	"fabled.example/fabledc/cmd/fabledc/internal/trial"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// A worker collects its garbage between jobs, so a quick one need hardly collect. A check of the
// whole project holds far more, and runs in the background.
const (
	quickGCPercent = 400
	wholeGCPercent = 100
)

// A job holds all that a worker needs, so that nothing is lost with one.
type job struct {
	Dir     string
	With    []string
	Unsaved map[string]string
	Only    map[string][]string // nil for the whole project

	Question *question // nil for a check
}

// A reply is what a worker says of a job. A check has two: how the project compiled, and how its scenarios fared.
type reply struct {
	Diagnostics diag.List
	Sound       bool // it has no error, and so Outline is up to date
	Outline     *compiler.Outline
	Tested      bool // the diagnostics are of the scenarios

	Answer answer
}

// Work is a worker's side of [Serve]. It returns when the server has gone.
func Work(in io.Reader, out io.Writer) {
	worker.Serve(in, out, func(j job, say func(reply)) error {
		debug.SetGCPercent(quickGCPercent)
		if j.Question == nil && j.Only == nil {
			debug.SetGCPercent(wholeGCPercent)
			defer debug.FreeOSMemory() // as the editor may now sit idle for hours
		}
		return trial.Within(func() error { return j.do(say) })
	})
}

func (j job) do(say func(reply)) error {
	if j.Question == nil {
		return j.check(say)
	}
	a, err := j.answer()
	if err == nil {
		say(reply{Answer: a})
	}
	return err
}

func (j job) open() (*source.Project, error) {
	project, err := source.OpenProject(j.Dir, j.With...)
	if err != nil {
		return nil, err
	}
	project.Only = j.Only
	project.Overlay(j.Unsaved)
	return project, nil
}

func (j job) check(say func(reply)) error {
	project, err := j.open()
	if err != nil {
		return err
	}
	built, err := compiler.CompileProject(project)
	if err != nil {
		return err
	}
	compiled := reply{Diagnostics: built.Diagnostics}
	if j.Only == nil && built.Rulebook != nil {
		compiled.Sound, compiled.Outline = true, built.Outline()
	}
	say(compiled)
	outcome, _ := pass.ReplaySound(built)
	say(reply{Diagnostics: failures(outcome), Tested: true})
	return nil
}

// failures has what a replay found. What lies in a rule or a golden is also shown in its scenario, at the step.
func failures(outcome *scenario.Outcome) diag.List {
	all := outcome.All()
	for _, result := range outcome.Results {
		for _, d := range result.Diagnostics {
			if d.At.Path == result.Scenario.Path {
				continue
			}
			echo := *d
			echo.At, echo.Near, echo.Notes = diag.Place{Path: result.Scenario.Path}, "", nil
			if i := slices.IndexFunc(d.Notes, func(n diag.Note) bool { return n.At.Path == echo.At.Path }); i >= 0 {
				echo.At = d.Notes[i].At
			}
			all = append(all, echo.Also(d.At, "It happens here."))
		}
	}
	return all
}
