package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/internal/binding"
)

func TestEditorsAreToldWhatTheSandboxHas(t *testing.T) {
	const files = "../../../cmd/fabledc/internal/editor/files/"
	declared := filepath.Join(t.TempDir(), "declared.d.ts")
	if err := os.WriteFile(declared, []byte(binding.Declarations()), 0o666); err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "testdata/declared.js", files+"builtins.d.ts", files+"bindings.d.ts", declared)
	output, err := node.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var offered []string
	for owner, names := range Members() {
		for _, name := range names {
			offered = append(offered, strings.TrimPrefix(owner+"."+name, "."))
		}
	}
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	if diff := cmp.Diff(distinct(offered), distinct(strings.Fields(string(output)))); diff != "" {
		t.Errorf("-sandbox +declared:\n%s", diff)
	}
}
