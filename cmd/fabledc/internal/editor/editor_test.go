package editor

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/tailscale/hujson"
	"golang.org/x/tools/txtar"

	"fabled.example/fabledc/cmd/fabledc/internal/explain"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func examples(t *testing.T) []string {
	manifests := must(filepath.Glob("../../../../examples/*/manifest"))
	if len(manifests) == 0 {
		t.Fatal("there are no examples")
	}
	for i, manifest := range manifests {
		manifests[i] = filepath.Dir(manifest)
	}
	return manifests
}

func TestExamplesPassTypeScript(t *testing.T) {
	tsc := must(FindTSC(must(os.Getwd())))
	t.Setenv("PATH", filepath.Dir(tsc)+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, example := range examples(t) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(example)); err != nil {
			t.Fatal(err)
		}
		if filepath.Base(example) == "low-water" {
			game := os.DirFS(filepath.Join(example, "..", "delver"))
			must(0, os.CopyFS(filepath.Join(dir, "packages", "delver"), game))
		}
		for _, d := range must(CheckTypes(compilertest.Build(t, dir))) {
			t.Errorf("%s: %s: %s", example, d.At, d.Message)
		}
	}
}

func TestDeclarationsAreWholeForEveryKindOfMistake(t *testing.T) {
	for _, code := range explain.Codes() {
		topic := explain.Lookup(code)
		project := txtar.Format(&txtar.Archive{Files: slices.Concat(explain.Base(), topic.Both, topic.Wrong)})
		model := must(compiler.Compile(compilertest.Write(t, string(project)))).Model
		if text := string(declarations(model, source.ProjectOf(nil), "../")); !strings.Contains(text, `"hero": `) {
			t.Errorf("%s:\n%s", code, text)
		}
	}
}

func TestAMissingCompilerIsExplained(t *testing.T) {
	t.Setenv("PATH", "")
	dir := compilertest.Write(t, "-- manifest/project.json --\n"+`{"id": "a", "name": "A", "version": "1.0.0", "kind": "supplement"}`)
	diags := must(CheckTypes(compilertest.Build(t, dir)))
	if len(diags) != 1 || diags[0].Code != "no-typescript" || !strings.Contains(diags[0].Hint, "npm install --save-dev typescript") {
		t.Errorf("got %+v", diags)
	}
}

func validator(k kind) func(text []byte) error {
	var schema jsonschema.Schema
	must(0, json.Unmarshal(k.schema(k.title), &schema))
	resolved := must(schema.Resolve(nil))
	return func(text []byte) error {
		var value any
		must(0, json.Unmarshal(must(hujson.Standardize(text)), &value))
		return resolved.Validate(value)
	}
}

func TestSchemasFitTheExamples(t *testing.T) {
	for _, k := range kinds() {
		validate, seen := validator(k), 0
		top, _, _ := strings.Cut(k.files, "/")
		must(0, filepath.WalkDir("../../../../examples", func(name string, _ fs.DirEntry, err error) error {
			if name = filepath.ToSlash(name); path.Ext(name) == ".json" && slices.Contains(strings.Split(name, "/"), top) {
				if seen++; validate(must(os.ReadFile(name))) != nil {
					t.Errorf("%s: %v", name, validate(must(os.ReadFile(name))))
				}
			}
			return err
		}))
		if seen == 0 && validate([]byte(`{"rulebook.name": "Le Gardien"}`)) != nil {
			t.Errorf("no example has a file of the kind %s", k.name)
		}
		if validate([]byte(`{"schema": {"primary": "colour"}}`)) == nil {
			t.Errorf("the %s schema accepts nonsense", k.name)
		}
	}
}
