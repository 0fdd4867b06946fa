// Package transpile turns a project's rule files into one script, with esbuild.
package transpile

import (
	"slices"
	"time"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// deadline is far beyond what any rulebook takes. It catches slow input that the reader's limits let through.
const deadline = 20 * time.Second

// Build compiles every file of the program. A file with a mistake is left out
// of the script with those that import it, so that the rest can still be
// checked. The code is nil only if nothing could be built.
func Build(program *typescript.Program) (*rulebook.Code, diag.List) {
	return inTime(func() (*rulebook.Code, diag.List) {
		b := &builder{broken: map[*typescript.File]bool{}}
		code := b.build(program.Files)
		return code, b.diags
	})
}

// inTime gives up on work at the deadline, and leaves it running.
func inTime(work func() (*rulebook.Code, diag.List)) (*rulebook.Code, diag.List) {
	var code *rulebook.Code
	var found diag.List
	done := make(chan struct{})
	go func() {
		defer close(done)
		code, found = work()
	}()
	select {
	case <-done:
		return code, found
	case <-time.After(deadline):
		var diags diag.List
		diags.Errorf(typescript.CodeTooComplex, diag.Place{Path: "rules"}, "The rules were still not compiled after %v.", deadline).
			Advise("Look for a very long or deeply nested expression in the file that you changed last, and split it up.")
		return nil, diags
	}
}

type builder struct {
	broken map[*typescript.File]bool
	diags  diag.List
}

// build runs esbuild once if all is well. Otherwise it finds the files at fault and tries again without them.
func (b *builder) build(all []*typescript.File) *rulebook.Code {
	for _, f := range all {
		if f.Refused || f.Syntax != nil {
			b.broken[f] = true
		}
	}
	files := slices.DeleteFunc(slices.Clone(all), func(f *typescript.File) bool { return f.Costly })
	for dropped := 0; ; dropped = len(b.broken) {
		sound := len(b.broken) == dropped // no file that is left is known to be broken
		if code := b.attempt(files, sound); code != nil || len(b.broken) == dropped {
			return code
		}
		gone := typescript.WithImporters(all, func(f *typescript.File) bool { return b.broken[f] })
		files = slices.DeleteFunc(files, func(f *typescript.File) bool { return gone[f] })
	}
}

// attempt runs esbuild and reports its errors. It returns the code if there are none, and the files were thought sound.
func (b *builder) attempt(files []*typescript.File, sound bool) *rulebook.Code {
	r := newRun(files, b.broken)
	result := r.esbuild()
	blamed := map[*typescript.File]bool{}
	for _, message := range result.Errors {
		if f := r.report(message, &b.diags); f != nil {
			b.broken[f], blamed[f] = true, true
		}
	}
	for _, f := range files {
		if f.Syntax != nil && !blamed[f] {
			b.diags = append(b.diags, f.Syntax)
		}
	}
	if !sound || len(result.Errors) > 0 {
		return nil
	}
	code, helpers := r.code(result.OutputFiles)
	if helpers == "" {
		return code
	}
	for _, f := range r.reportHelpers(code, helpers, &b.diags) {
		b.broken[f] = true
	}
	return nil
}
