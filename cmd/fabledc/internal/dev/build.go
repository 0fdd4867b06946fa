package dev

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"io"
	"reflect"
	"runtime"
	"sync"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/cmd/fabledc/internal/pass"
	"fabled.example/fabledc/cmd/fabledc/internal/watch"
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

// Build is the work of the child process: it builds the project in dir each time that Serve asks.
// compile stands for compiler.Compile, within whatever limits the host sets.
func Build(dir string, compile func(dir string) (*compiler.Result, error), stdin io.Reader, stdout io.Writer) {
	var outline *compiler.Outline
	watch.Serve(stdin, stdout, func(changed []string) {
		var early diag.List
		var firstLook sync.WaitGroup
		firstLook.Go(func() { early = showErrorsNear(outline, dir, changed, stdout) })
		built, err := compile(dir)
		firstLook.Wait()
		if err != nil {
			message{Failure: err.Error()}.write(stdout)
			return
		}
		bundle, _ := built.Playable()
		if bundle == nil {
			if !reflect.DeepEqual(early, built.Diagnostics) {
				message{Diagnostics: built.Diagnostics}.write(stdout)
			}
			return
		}
		// Any errors are in scenarios, and count as failed tests.
		var warnings, mistakes diag.List
		for _, d := range built.Diagnostics {
			if d.Severity == diag.Error {
				mistakes = append(mistakes, d)
			} else {
				warnings = append(warnings, d)
			}
		}
		message{Bundle: bundle, Diagnostics: warnings}.write(stdout)
		types := editor.StartTypeCheck(built.Project, built.Model)
		test(built, mistakes).write(stdout)
		outline = built.Outline()
		if more, _ := types.Wait(built); len(more) > 0 {
			message{Typed: more, Diagnostics: append(warnings, more...)}.write(stdout)
		}
	}, runtime.GC)
}

// showErrorsNear tells of errors in the part of a large project around a save, ahead of the whole build.
// It returns what it told.
func showErrorsNear(outline *compiler.Outline, dir string, changed []string, stdout io.Writer) diag.List {
	part, _ := outline.CompileAround(dir, changed) // the whole build meets any error too
	if part == nil {
		return nil
	}
	if bundle, _ := part.Playable(); bundle != nil {
		return nil
	}
	message{Diagnostics: part.Diagnostics}.write(stdout)
	return part.Diagnostics
}

// test replays the scenarios that have no mistakes.
func test(built *compiler.Result, mistakes diag.List) message {
	faulty := map[string]bool{}
	for _, d := range mistakes {
		faulty[d.At.Path] = true
	}
	m := message{Tested: true, Failed: len(faulty), Diagnostics: mistakes}
	outcome := pass.ReplaySound(built)
	for _, result := range outcome.Results {
		if result.Diagnostics.HasErrors() {
			m.Failed++
		} else {
			m.Passed++
		}
	}
	m.Diagnostics = append(m.Diagnostics, outcome.All()...)
	return m
}

// write sends the message as one line of text, which is what a watch.Loop carries.
func (m message) write(w io.Writer) {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(m)
	line := base64.StdEncoding.EncodeToString(data.Bytes()) + "\n"
	_, _ = io.WriteString(w, line) // it fails only when the parent has gone
}

// An inbox is an io.Writer that hears each whole message.
type inbox struct {
	line []byte
	hear func(message)
}

func (in *inbox) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		in.line = append(in.line, part...)
		if !bytes.HasSuffix(part, []byte("\n")) {
			continue
		}
		var m message
		decoded := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(in.line))
		if err := gob.NewDecoder(decoded).Decode(&m); err != nil {
			return 0, err
		}
		in.line = nil
		in.hear(m)
	}
	return len(data), nil
}
