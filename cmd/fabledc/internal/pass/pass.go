// Package pass runs the stages that check, test and build share: compile, replay, measure and write the bundle.
package pass

import (
	"fmt"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// Types says what a pass does with TypeScript's compiler.
type Types int

// The ways to run it.
const (
	NoTypes       Types = iota
	TypesIfFound        // its errors are warnings, and nothing is written in the project
	TypesRequired       // its errors, and its absence, are errors
)

// A Pass says how far to go with a project. Each stage runs only if those before it found no error.
type Pass struct {
	With      []string // the folders of the projects to build it with
	Types     Types
	Replay    bool
	Scenarios scenario.Options
	Cover     Cover
	// Output, if set, is asked for the file to write the bundle to, given the default one.
	Output func(usual string) (string, error)
	// Stage, which must be set, is told when a long stage starts. The stage reports to progress, and then calls end.
	Stage func(name string) (progress func(done, total int), end func())

	unchecked string            // why the last compile had no check of its types
	outline   *compiler.Outline // of the last call of Again that gave a rulebook, while it still holds
}

// Once does the only pass of a process, which therefore need not collect garbage.
func (p *Pass) Once(dir string) (*report.Report, error) {
	markCompiled := heap.Postpone()
	compiled, err := p.compile(dir)
	markCompiled()
	if err != nil {
		return nil, err
	}
	compiled.DropSources()
	return p.finish(compiled)
}

func (p *Pass) compile(dir string) (*compiler.Result, error) {
	project, err := source.OpenProject(dir, p.With...)
	if err != nil {
		return nil, err
	}
	_, end := p.Stage("Checking")
	defer end()
	var types *editor.TypeCheck
	compiled, err := compiler.CompileProject(project, func(model *rulebook.Rulebook) {
		if p.Types == TypesIfFound {
			types = editor.StartTypeCheck(project, model)
		}
	})
	if err != nil {
		return nil, err
	}
	var more diag.List
	if types != nil {
		more, p.unchecked = types.Wait(compiled)
	} else if p.Types == TypesRequired {
		more, err = editor.CheckTypes(compiled)
	}
	compiled.Diagnostics = append(compiled.Diagnostics, more...)
	return compiled, err
}

func reportOn(compiled *compiler.Result) *report.Report {
	return &report.Report{
		Dir: compiled.Project.Dir, Built: compiled.Built(), Model: compiled.Model,
		Checks: compiled.Diagnostics, Scenarios: len(compiled.Scenarios),
	}
}

// finish does the work that follows compiling.
func (p *Pass) finish(compiled *compiler.Result) (r *report.Report, err error) {
	r = reportOn(compiled)
	r.Note = p.unchecked
	switch {
	case !p.Replay || r.Failed():
	case p.Cover.On:
		err = p.measure(compiled, r)
	default:
		r.Tests = p.replay(compiled, compiled.Rulebook)
	}
	if err == nil && p.Output != nil && !r.Failed() {
		r.Bundle, err = p.writeBundle(compiled)
	}
	return r, err
}

func (p *Pass) replay(compiled *compiler.Result, book *runtime.Rulebook) *scenario.Outcome {
	progress, end := p.Stage("Replaying")
	defer end()
	options := p.Scenarios
	options.Progress = progress
	outcome := scenario.Run(compiled.Project, book, compiled.Scenarios, options)
	compiled.Annotate(outcome.All())
	return outcome
}

func (p *Pass) writeBundle(compiled *compiler.Result) (*report.Bundle, error) {
	model := compiled.Rulebook.Model()
	output, err := p.Output(compiled.Project.Abs("dist/" + compiled.Built().ID + ".fabled"))
	if err != nil {
		return nil, err
	}
	if err := whole.WriteFile(output, compiled.Bundle); err != nil {
		return nil, fmt.Errorf("the bundle cannot be written to %s: %w", output, err)
	}
	return &report.Bundle{Path: output, Bytes: len(compiled.Bundle), Hash: model.Hash}, nil
}
