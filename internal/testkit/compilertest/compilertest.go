// Package compilertest builds rulebooks for tests.
package compilertest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

// Write lays txtar archives over each other in a temporary folder, and returns it.
func Write(t testing.TB, archives ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, archive := range archives {
		for _, file := range txtar.Parse([]byte(archive)).Files {
			name := filepath.Join(dir, file.Name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, file.Data, 0o644)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

// Build compiles a project, and ends the test if it has errors.
func Build(t testing.TB, dir string) *compiler.Result {
	t.Helper()
	result, err := compiler.Compile(dir)
	if err != nil {
		t.Fatal(err)
	}
	if result.Diagnostics.HasErrors() {
		var text strings.Builder
		_ = diag.Printer{}.Print(&text, result.Diagnostics)
		t.Fatal(text.String())
	}
	return result
}
