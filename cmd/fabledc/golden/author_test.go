package golden

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
)

// toolPath is a PATH that has fabledc and the repository's tsc.
func toolPath(t *testing.T) string {
	here, _ := os.Getwd()
	tsc, err := editor.FindTSC(here)
	if err != nil {
		t.Fatalf("run npm ci: %v", err)
	}
	return strings.Join([]string{binDir, filepath.Dir(tsc), os.Getenv("PATH")}, string(os.PathListSeparator))
}

// TestAuthorScripts runs the scripts that need tsc.
func TestAuthorScripts(t *testing.T) {
	params, path := scripts(t, "testdata/author"), toolPath(t)
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		defer env.Setenv("PATH", path)
		return setup(env)
	}
	testscript.Run(t, params)
}
