package sandbox

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEditorsAreToldWhatTheSandboxHas(t *testing.T) {
	const files = "../../../cmd/fabledc/internal/editor/files/"
	output, err := exec.Command("node", "testdata/declared.js", files+"builtins.d.ts", files+"bindings.d.ts").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var offered []string
	for _, m := range Members() {
		offered = append(offered, strings.TrimPrefix(m.Owner+"."+m.Name, "."))
	}
	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	if diff := cmp.Diff(distinct(offered), distinct(strings.Fields(string(output)))); diff != "" {
		t.Errorf("-sandbox +declared:\n%s", diff)
	}
}
