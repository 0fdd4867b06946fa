package dev

import (
	"reflect"
	"sync"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/cmd/fabledc/internal/pass"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

// A message is what the child process says of a build: first how it compiled, so that
// the page need not wait for the scenarios, then how those fared, and last any errors of type.
type message struct {
	Bundle         []byte
	Diagnostics    diag.List
	Typed          diag.List // what TypeScript's compiler adds to the build's warnings
	Tested         bool
	Passed, Failed int
	Failure        string // the host's
}

// A Builder is the work of the child process.
type Builder struct {
	Dir     string
	Compile func() (*compiler.Result, error) // the project in Dir, within whatever limits the host sets

	outline *compiler.Outline // of the last build that could be played
}

// Build is for worker.Serve to call, after each save.
func (b *Builder) Build(changed []string, say func(message)) error {
	var early diag.List
	var firstLook sync.WaitGroup
	firstLook.Go(func() { early = b.showErrorsNear(changed, say) })
	built, err := b.Compile()
	firstLook.Wait()
	if err != nil {
		say(message{Failure: err.Error()})
		return nil
	}
	bundle, _ := built.Playable()
	if bundle == nil {
		if !reflect.DeepEqual(early, built.Diagnostics) {
			say(message{Diagnostics: built.Diagnostics})
		}
		return nil
	}
	warnings := built.Diagnostics.Only(diag.Warning)
	say(message{Bundle: bundle, Diagnostics: warnings})
	types := editor.StartTypeCheck(built.Project, built.Model)
	say(test(built))
	b.outline = built.Outline()
	if more, _ := types.Wait(built); len(more) > 0 {
		say(message{Typed: more, Diagnostics: append(warnings, more...)})
	}
	return nil
}

// showErrorsNear tells of errors in the part of a large project around a save, ahead of the whole build.
// It returns what it told.
func (b *Builder) showErrorsNear(changed []string, say func(message)) diag.List {
	part, _ := b.outline.CompileAround(b.Dir, changed) // the whole build meets any error too
	if part == nil {
		return nil
	}
	if bundle, _ := part.Playable(); bundle != nil {
		return nil
	}
	say(message{Diagnostics: part.Diagnostics})
	return part.Diagnostics
}

// test replays the scenarios of a build that can be played. Its errors are all in scenarios, which count as failed.
func test(built *compiler.Result) message {
	outcome, faulty := pass.ReplaySound(built)
	mistakes := built.Diagnostics.Only(diag.Error)
	m := message{Tested: true, Failed: faulty, Diagnostics: append(mistakes, outcome.All()...)}
	for _, result := range outcome.Results {
		if result.Diagnostics.HasErrors() {
			m.Failed++
		} else {
			m.Passed++
		}
	}
	return m
}
