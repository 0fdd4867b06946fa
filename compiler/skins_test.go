package compiler_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

func compileSupplement(t *testing.T, files map[string]string) *compiler.Result {
	t.Helper()
	tree := fstest.MapFS{"manifest/project.json": {Data: []byte(`{"id": "art", "name": "Art", "version": "1.0.0", "kind": "supplement"}`)}}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	result, err := compiler.Compile(dir)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAnSVGWithNoNamespaceIsRefusedByTheBuildAlone(t *testing.T) {
	const skins = `{"schema": {"a": "image", "b": "image"},
		"presets": {"day": {"a": "a.svg", "b": "data:image/svg+xml,%3Csvg/%3E"}}}`
	diags := compileSupplement(t, map[string]string{"skins/skins.json": skins, "skins/a.svg": "<svg/>"}).Diagnostics
	if len(diags) != 2 {
		t.Fatal(diags)
	}
	for _, d := range diags {
		if d.Code != skin.CodeBadAsset || !strings.Contains(d.Message, `xmlns="http://www.w3.org/2000/svg"`) {
			t.Error(d)
		}
	}
	if _, diags := skin.Parse(skin.File{Data: []byte(skins)}); len(diags) > 0 {
		t.Errorf("a stored bundle with this skin would not load: %v", diags)
	}
}

func TestTheBundleHoldsTheSkinItsFilesAndLocales(t *testing.T) {
	const svg = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	result := compileSupplement(t, map[string]string{
		"skins/skins.json": `{"schema": {"a": "image", "b": "image"}, /* note */ "presets": {"day": {"a": ".\\art\\a.svg", "b": "skins/b.gif"}}}`,
		"skins/art/a.svg":  svg, "skins/b.gif": "GIF89a", "skins/unused.gif": "GIF89a",
		"locales/pt_br.json": `{"rulebook.name": "Arte"}`,
	})
	book, err := rulebook.Decode(result.Bundle)
	if err != nil {
		t.Fatal(err, result.Diagnostics)
	}
	s, _ := skin.Parse(skin.File{Data: book.Skin})
	var got []string
	for _, file := range s.Files() {
		got = append(got, string(book.Assets[file.Path]))
	}
	if got := fmt.Sprint(got, len(book.Assets), book.Translator("pt-BR").Rulebook()); got != "["+svg+" GIF89a] 2 {Arte }" {
		t.Error(got)
	}
}

func TestLimitsOnASkinsFiles(t *testing.T) {
	// The value that is wrong on purpose spares the test the writing of a large bundle.
	files := map[string]string{
		"skins/skins.json": `{"schema": {"a": "audio", "n": "number"}, "presets": {"p": {"a": "p.mp3", "n": ""}, "q": {"a": "q.mp3"}, "r": {"a": "r.mp3"}}}`,
		"skins/p.mp3":      "ID3" + strings.Repeat(" ", skin.Audio.MaxBytes()-3),
	}
	files["skins/q.mp3"], files["skins/r.mp3"] = files["skins/p.mp3"], "ID3"
	diags := compileSupplement(t, files).Diagnostics
	if len(diags) != 2 || diags[1].Code != "too-large" || !strings.HasPrefix(diags[1].At.Text[diags[1].At.Column:], "r.mp3") {
		t.Errorf("%d diagnostics, the last %+v", len(diags), diags[len(diags)-1])
	}
}
