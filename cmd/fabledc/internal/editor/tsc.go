package editor

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

// FindTSC gives the TypeScript compiler that serves an absolute folder: the nearest
// one in a node_modules at or above it, or else the PATH's.
func FindTSC(dir string) (string, error) {
	for {
		if name, err := exec.LookPath(filepath.Join(dir, "node_modules", ".bin", "tsc")); err == nil {
			return name, nil
		}
		if dir == filepath.Dir(dir) {
			return exec.LookPath("tsc")
		}
		dir = filepath.Dir(dir)
	}
}

// CheckTypes refreshes Folder and runs tsc. It leaves out errors on lines where the compiler found one.
func CheckTypes(compiled *compiler.Result) (diag.List, error) {
	var diags diag.List
	config := diag.Place{Path: TSConfig}
	tsc, err := FindTSC(compiled.Project.Dir)
	if err != nil {
		diags.Errorf(codeNoTypeScript, config, "--types needs the TypeScript compiler, and this project has none.").
			Advise("Install Node.js, then run `npm install --save-dev typescript` in the project's folder.")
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
	cmd := exec.Command(tsc, "--noEmit", "--pretty", "false", "-p", config.Path)
	cmd.Dir = compiled.Project.Dir
	output, err := cmd.CombinedOutput()
	diags = typeErrors(string(output), config)
	if err != nil && len(diags) == 0 {
		d := diags.Errorf(codeNoTypeScript, config, "The TypeScript compiler did not run: %v.", err).
			Advise("Check that Node.js is installed, then run `npm install --save-dev typescript` in the project's folder.")
		d.Detail = string(output)
	}
	diags = slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool {
		return slices.ContainsFunc(compiled.Diagnostics, func(known *diag.Diagnostic) bool {
			return known.Severity == diag.Error && known.At.Path == d.At.Path && known.At.Line == d.At.Line
		})
	})
	for _, d := range diags {
		if file := compiled.Project.Excerpted(d.At.Path); file != nil && d.At.Line > 0 {
			d.At = file.PlaceAt(d.At.Line, file.ColumnOf(d.At.Line, d.At.Column))
		}
	}
	return diags, nil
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
