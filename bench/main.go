// Command bench times each feature beside its peer, in one run, and prints one table.
// Its arguments, if any, name the suites to run. With KEEP=1 it leaves its rulebooks in the temporary folder, to profile.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A suite adds its rows to the table.
type suite struct {
	name string
	run  func(*bench) error
}

func suites() []suite {
	return []suite{
		{"real", realSuite},
		{"build", buildSuite},
		{"action", actionSuite},
		{"together", togetherSuite},
		{"dice", diceSuite},
		{"table", tableSuite},
		{"pack", packSuite},
		{"watch", watchSuite},
		{"dev", devSuite},
		{"editor", editorSuite},
		{"fuzz", fuzzSuite},
		{"serve", serveSuite},
		{"sheets", sheetsSuite},
		{"campaign", campaignSuite},
		{"hosting", hostingSuite},
		{"pages", pagesSuite},
		{"skin", skinSuite},
		{"score", scoreSuite},
		{"rounds", roundsSuite},
		{"growth", growthSuite},
		{"supplements", supplementsSuite},
	}
}

// A bench is one run. Its working directory is bench/.
type bench struct {
	fabledc string // the binary, freshly built
	scratch string // a folder that is removed at the end
	rows    []row
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(wanted []string) error {
	chosen := slices.DeleteFunc(suites(), func(s suite) bool { return len(wanted) > 0 && !slices.Contains(wanted, s.name) })
	if len(chosen) < len(wanted) {
		return fmt.Errorf("one of %v is not a suite", wanted)
	}
	scratch, err := os.MkdirTemp("", "fabledc-bench")
	if err != nil {
		return err
	}
	if os.Getenv("KEEP") == "" {
		defer os.RemoveAll(scratch)
	}
	b := &bench{fabledc: filepath.Join(scratch, "fabledc"), scratch: scratch}
	build := inDir("..", "go", "build", "-o", b.fabledc, "./cmd/fabledc")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as releases are built
	if _, err := output(build); err != nil {
		return err
	}
	defer func() { printTable(os.Stdout, b.rows) }()
	for _, s := range chosen {
		fmt.Fprintln(os.Stderr, "running", s.name)
		if err := errors.Join(settle(), s.run(b)); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// inDir prepares a command to run in a folder.
func inDir(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return cmd
}

// writeFiles makes a folder under the scratch one, from paths and their text.
func (b *bench) writeFiles(name string, files map[string]string) (string, error) {
	dir := filepath.Join(b.scratch, name)
	for path, text := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return "", err
		}
	}
	return dir, nil
}
