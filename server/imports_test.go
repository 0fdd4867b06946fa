package server

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	blockComment = regexp.MustCompile(`(?s)/\*\*.*?\*/`) // whose imports are of types alone
	scriptImport = regexp.MustCompile(`(?:\bfrom |\bimport |\bimport\()"(\.[^"]+)"`)
)

// scriptImports lists what each script imports, at its start or when it is wanted.
func scriptImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(assets, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" {
			return err
		}
		text, err := assets.ReadFile(name)
		for _, found := range scriptImport.FindAllSubmatch(blockComment.ReplaceAll(text, nil), -1) {
			imports[name] = append(imports[name], path.Join(path.Dir(name), string(found[1])))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestNoScriptImportsInACircle(t *testing.T) {
	imports := scriptImports(t)
	if !slices.Contains(imports["assets/table.js"], "assets/features.js") ||
		!slices.Contains(imports["assets/features.js"], "assets/members.js") {
		t.Fatalf("imports were missed: %v", imports)
	}
	cleared := map[string]bool{}
	var visit func(name string, importers []string)
	visit = func(name string, importers []string) {
		if i := slices.Index(importers, name); i >= 0 {
			t.Fatalf("%s → %s", strings.Join(importers[i:], " → "), name)
		}
		if cleared[name] {
			return
		}
		for _, imported := range imports[name] {
			visit(imported, append(importers, name))
		}
		cleared[name] = true
	}
	for name := range imports {
		visit(name, nil)
	}
}
