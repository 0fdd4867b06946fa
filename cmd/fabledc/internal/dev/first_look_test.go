package dev

import (
	"encoding/gob"
	"fmt"
	"io"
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
	in, saves := io.Pipe()
	defer saves.Close()
	go Build(dir, func(dir string) (*compiler.Result, error) {
		<-mayCompile
		return compiler.Compile(dir)
	}, in, withoutEnds{&inbox{hear: func(m message) { heard <- m }}})
	requests := gob.NewEncoder(saves)

	mayCompile <- true
	must(t, requests.Encode([]string{}))
	for !(<-heard).Tested {
	}
	must(t, os.WriteFile(filepath.Join(dir, "rules/f7.ts"), []byte("export function"), 0o644))
	must(t, requests.Encode([]string{"rules/f7.ts"}))
	m := <-heard
	for !m.Diagnostics.HasErrors() {
		m = <-heard
	}
	equal(t, m.Diagnostics[0].At.Path, "rules/f7.ts")
}

// withoutEnds drops the byte that ends each build, as a watch.Loop does.
type withoutEnds struct{ io.Writer }

func (w withoutEnds) Write(data []byte) (int, error) {
	if len(data) == 1 && data[0] == 0 {
		return 1, nil
	}
	return w.Writer.Write(data)
}
