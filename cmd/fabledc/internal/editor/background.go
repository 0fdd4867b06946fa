package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// patience is how long a tsc that nobody asked for may hold a command up.
const patience = 30 * time.Second

// A TypeCheck is a run of tsc beside the compiler's own work. It writes nothing in the project,
// and finds only warnings, so that a command's status does not depend on what a machine has installed.
type TypeCheck struct {
	running sync.WaitGroup
	found   diag.List
	absent  string // why nothing was checked
}

// StartTypeCheck reads the model, which may be partial, before it returns.
func StartTypeCheck(project *source.Project, model *rulebook.Rulebook) *TypeCheck {
	tsc, err := FindTSC(project.Dir)
	if err != nil {
		return &TypeCheck{absent: "Types were not checked, as there is no TypeScript compiler. " + howToGetTSC}
	}
	t := new(TypeCheck)
	files := typeFiles(model, project, filepath.ToSlash(project.Dir)+"/")
	t.running.Go(func() {
		if err := t.run(tsc, project.Dir, files); err != nil {
			t.absent = fmt.Sprintf("Types were not checked, as %s did not run (%v). For details, add --types.", tsc, err)
		}
	})
	return t
}

func (t *TypeCheck) run(tsc, dir string, files map[string][]byte) error {
	scratch, err := os.MkdirTemp("", "fabledc-types")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// The author's options count where their file can be read, which takes the one in Folder that it extends.
	bases := []string{"./" + TSConfig}
	_, noOwn := os.Stat(filepath.Join(dir, TSConfig))
	_, noBase := os.Stat(filepath.Join(dir, Folder, TSConfig))
	if errors.Join(noOwn, noBase) == nil {
		bases = append(bases, filepath.ToSlash(filepath.Join(dir, TSConfig)))
	}
	const config = "check.json"
	files[config], _ = json.Marshal(map[string]any{
		"extends":         bases,
		"compilerOptions": map[string]any{"incremental": false, "composite": false},
		"files":           []string{"builtins.d.ts", "bindings.d.ts", "project.d.ts"},
		"include":         []string{filepath.ToSlash(dir) + "/rules/**/*.ts"},
	})
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(scratch, name), data, 0o600); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	t.found, _, err = runTSC(ctx, tsc, dir, filepath.Join(scratch, config), diag.Place{Path: TSConfig})
	return err
}

// Wait returns the warnings or, if tsc could not run, a sentence that says so.
func (t *TypeCheck) Wait(compiled *compiler.Result) (warnings diag.List, absent string) {
	t.running.Wait()
	for _, d := range unreported(t.found, compiled.Diagnostics, compiled.Project) {
		// What is wrong with the declarations only follows from a mistake that the compiler has reported.
		if inDeclarations := d.At.Text == "" && d.At.Line > 0; !inDeclarations {
			d.Severity = diag.Warning
			warnings = append(warnings, d)
		}
	}
	return warnings, t.absent
}
