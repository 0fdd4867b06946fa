package golden

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "fabled.example/fabledc/"

// layers lists the folders from the top down. One may import only those after it.
var layers = []string{
	"tools", "cmd", "server", "internal/testkit/compilertest", "compiler", "internal/compiler", "scenario",
	"campaign/scoring", "campaign", "internal/campaign",
	"runtime", "bundle", "internal/rulebook", "ledger", "score", "skin", "dice", "internal", "diag",
}

// barred holds what a folder may not depend on, even through others.
var barred = map[string][]string{
	"server":            {module + "compiler", module + "internal/compiler", module + "scenario", "github.com/evanw/esbuild"},
	"campaign/scoring":  {module + "scenario", "github.com/evanw/esbuild"},
	"campaign":          {module + "scenario", "github.com/evanw/esbuild"},
	"internal/campaign": {module + "scenario", "github.com/evanw/esbuild"},
	"scenario":          {module + "internal/campaign", "github.com/evanw/esbuild"},
	"runtime":           {"github.com/evanw/esbuild", "database/sql", "net/http"},
	"score":             {module + "skin", module + "dice"},
	"skin":              {module + "dice"},
}

// repoRoot is the way from this folder to the root of the repository.
const repoRoot = "../../.."

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(folder string) bool { return within(path, module+folder) })
}

func TestImportsPointDown(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Deps " "}}{{end}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		importer, layer := words[0], layerOf(words[0])
		if layer < 0 {
			t.Errorf("%s is in no layer", importer)
			continue
		}
		for _, imported := range words[1:] {
			if below := layerOf(imported); below >= 0 && below < layer {
				t.Errorf("%s depends on %s, which is above it", importer, imported)
			}
			if slices.ContainsFunc(barred[layers[layer]], func(folder string) bool { return within(imported, folder) }) {
				t.Errorf("%s depends on %s", importer, imported)
			}
		}
	}
}
