package editor

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

const (
	codeTypeError    diag.Code = "type-error"
	codeNoTypeScript diag.Code = "no-typescript"
)

const howToGetTSC = "Keep the typescript folder of fabledc's archive beside it, or run `npm install --save-dev typescript`."

// FindTSC gives the TypeScript compiler that serves an absolute folder: the nearest one in a
// node_modules at or above it, or else the one that fabledc's archive carries, or else the PATH's.
func FindTSC(dir string) (string, error) {
	var places []string
	for ; ; dir = filepath.Dir(dir) {
		places = append(places, filepath.Join(dir, "node_modules", ".bin", "tsc"))
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if program, err := os.Executable(); err == nil {
		if program, err := filepath.EvalSymlinks(program); err == nil {
			places = append(places, filepath.Join(filepath.Dir(program), "typescript", "lib", "tsc"))
		}
	}
	for _, place := range places {
		if name, err := exec.LookPath(place); err == nil {
			return name, nil
		}
	}
	return exec.LookPath("tsc")
}

// CheckTypes refreshes Folder, runs tsc with the project's own options, and returns its errors.
func CheckTypes(compiled *compiler.Result) (diag.List, error) {
	var diags diag.List
	config := diag.Place{Path: TSConfig}
	tsc, err := FindTSC(compiled.Project.Dir)
	if err != nil {
		diags.Errorf(codeNoTypeScript, config, "--types needs the TypeScript compiler, and this project has none.").
			Advise(howToGetTSC)
		return diags, nil
	}
	project, err := os.OpenRoot(compiled.Project.Dir)
	if err != nil {
		return nil, err
	}
	defer project.Close()
	if err := Refresh(project, compiled); err != nil {
		return nil, err
	}
	if _, err := project.Stat(TSConfig); err != nil {
		config.Path = Folder + "/" + TSConfig
	}
	diags, output, err := runTSC(context.Background(), tsc, compiled.Project.Dir, config.Path, config)
	if err != nil {
		d := diags.Errorf(codeNoTypeScript, config, "The TypeScript compiler did not run: %v.", err).
			Advise("Check that Node.js is installed, then run `npm install --save-dev typescript` in the project's folder.")
		d.Detail = output
	}
	return unreported(diags, compiled.Diagnostics.Only(diag.Error), compiled.Project), nil
}

// runTSC returns an error only if tsc failed and did not say why. Its errors that have no place are put at elsewhere.
func runTSC(ctx context.Context, tsc, dir, config string, elsewhere diag.Place) (diag.List, string, error) {
	cmd := exec.CommandContext(ctx, tsc, "--noEmit", "--pretty", "false", "-p", config)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second // npm's tsc is a script, whose child may outlive it
	output, err := cmd.CombinedOutput()
	if diags := typeErrors(string(output), elsewhere); len(diags) > 0 {
		return diags, "", nil
	}
	return nil, string(output), err
}

// unreported gives tsc's errors their lines' text, and leaves out those on a line that has a known diagnostic.
func unreported(diags, known diag.List, project *source.Project) diag.List {
	for _, d := range diags {
		if file := project.Excerpted(d.At.Path); file != nil && d.At.Line > 0 {
			d.At = file.PlaceAt(d.At.Line, file.ColumnOf(d.At.Line, d.At.Column))
		}
	}
	return slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool {
		sharesLine := func(k *diag.Diagnostic) bool { return k.At.Path == d.At.Path && k.At.Line == d.At.Line }
		return slices.ContainsFunc(known, sharesLine)
	})
}

// typeErrors reads what tsc prints: a line for each error, and its details on indented lines.
func typeErrors(output string, config diag.Place) diag.List {
	var diags diag.List
	heading := regexp.MustCompile(`^(?:(.+?)\((\d+),(\d+)\): )?error (TS\d+): (.*)`)
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if parts := heading.FindStringSubmatch(line); parts != nil {
			at := config
			if parts[1] != "" {
				at.Path = filepath.ToSlash(parts[1])
				at.Line, _ = strconv.Atoi(parts[2])
				at.Column, _ = strconv.Atoi(parts[3])
			}
			diags.Errorf(codeTypeError, at, "%s (%s)", parts[5], parts[4])
		} else if detail, ok := strings.CutPrefix(line, "  "); ok && len(diags) > 0 {
			diags[len(diags)-1].Detail += detail + "\n"
		}
	}
	return diags
}
