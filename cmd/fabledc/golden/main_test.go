// Package golden tests the real binary, through the scripts in testdata.
package golden

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

// binDir holds the fabledc under test.
var binDir string

func TestMain(m *testing.M) {
	status, err := withBinary(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(status)
}

func withBinary(m *testing.M) (status int, err error) {
	if binDir, err = os.MkdirTemp("", "fabledc"); err != nil {
		return 1, err
	}
	defer os.RemoveAll(binDir)
	if out, err := exec.Command("go", "build", "-o", binDir, "..").CombinedOutput(); err != nil {
		return 1, fmt.Errorf("building fabledc: %w\n%s", err, out)
	}
	return m.Run(), nil
}

func TestScripts(t *testing.T) { testscript.Run(t, scripts(t, "testdata")) }

// scripts puts fabledc on the PATH and the repository in $REPO, and adds two commands:
//
//	status N ARGUMENTS...   runs fabledc, and wants that exit status
//	example NAME [DIR]      copies examples/NAME into the working folder, or into DIR
func scripts(t *testing.T, dir string) testscript.Params {
	repo, err := filepath.Abs(repoRoot)
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir:           dir,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binDir+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("REPO", repo)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "example": example},
	}
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	found := "exit status 0"
	if err := ts.Exec("fabledc", args[1:]...); err != nil {
		found = err.Error()
	}
	if found != "exit status "+args[0] {
		ts.Fatalf("%s, wanted %s", found, args[0])
	}
}

func example(ts *testscript.TestScript, _ bool, args []string) {
	to := filepath.Join(append([]string{ts.MkAbs(".")}, args[1:]...)...)
	ts.Check(os.CopyFS(to, os.DirFS(filepath.Join(ts.Getenv("REPO"), "examples", args[0]))))
	ts.Check(os.RemoveAll(filepath.Join(to, "dist")))
}
