package dev

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"io"
	"runtime"

	"fabled.example/fabledc/cmd/fabledc/internal/watch"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/scenario"
)

// A message is what the child process says of a build: first how it compiled, so that
// the page need not wait for the scenarios, and then how those fared.
type message struct {
	Bundle         []byte
	Diagnostics    diag.List
	Tested         bool
	Passed, Failed int
	Failure        string // the host's
}

// Build is the work of the child process: it builds the project in dir each time that Serve asks.
// compile stands for compiler.Compile, within whatever limits the host sets.
func Build(dir string, compile func(dir string) (*compiler.Result, error), stdin io.Reader, stdout io.Writer) {
	watch.Serve(stdin, stdout, func([]string) {
		built, err := compile(dir)
		if err != nil {
			message{Failure: err.Error()}.write(stdout)
			return
		}
		message{Bundle: built.Bundle, Diagnostics: built.Diagnostics}.write(stdout)
		if built.Rulebook != nil {
			test(built).write(stdout)
		}
	}, runtime.GC)
}

// test finds no fault in a project without scenarios, as playing is how an author gets the first.
func test(built *compiler.Result) message {
	m := message{Tested: true}
	if len(built.Scenarios) == 0 {
		return m
	}
	outcome := scenario.Run(built.Project, built.Rulebook, built.Scenarios, scenario.Options{})
	for _, result := range outcome.Results {
		if result.Diagnostics.HasErrors() {
			m.Failed++
		}
	}
	m.Passed, m.Diagnostics = len(outcome.Results)-m.Failed, outcome.All()
	built.Annotate(m.Diagnostics)
	return m
}

// write sends the message as one line of text, which is what a watch.Loop carries.
func (m message) write(w io.Writer) {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(m)
	_, _ = w.Write(append(base64.StdEncoding.AppendEncode(nil, data.Bytes()), '\n')) // it fails only when the parent has gone
}

// An inbox is an io.Writer that hears each whole message.
type inbox struct {
	line []byte
	hear func(message)
}

func (in *inbox) Write(data []byte) (int, error) {
	for part := range bytes.Lines(data) {
		if in.line = append(in.line, part...); part[len(part)-1] == '\n' {
			var m message
			if err := gob.NewDecoder(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(in.line))).Decode(&m); err != nil {
				return 0, err
			}
			in.line = nil
			in.hear(m)
		}
	}
	return len(data), nil
}
