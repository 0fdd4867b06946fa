package dev

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

func TestErrorsNearASaveComeAheadOfTheWholeBuild(t *testing.T) {
	t.Parallel()
	archive := "-- manifest/project.json --\n" + `{"id": "many", "name": "Many", "version": "1.0.0", "entry": "f0"}`
	for i := range 200 {
		archive += fmt.Sprintf(`
-- schemas/f%[1]d.json --
{"id": "f%[1]d", "name": "F", "elementType": "character", "constructor": "rules/f%[1]d.ts"}
-- scenarios/f%[1]d.json --
{"framework": "f%[1]d"}
-- rules/f%[1]d.ts --
export function construct(): { name: string } { return { name: "Ash" }; }`, i)
	}
	dir := compilertest.Write(t, archive)
	heard, mayCompile := make(chan message, 10), make(chan bool, 1)
	builder := Builder{Dir: dir, Compile: func() (*compiler.Result, error) {
		<-mayCompile
		return compiler.Compile(dir)
	}}
	mayCompile <- true
	must(t, builder.Build(nil, func(message) {}))

	must(t, os.WriteFile(filepath.Join(dir, "rules/f7.ts"), []byte("export function"), 0o644))
	defer close(mayCompile)
	go func() { _ = builder.Build([]string{"rules/f7.ts"}, func(m message) { heard <- m }) }()
	equal(t, (<-heard).Diagnostics[0].At.Path, "rules/f7.ts")
}
