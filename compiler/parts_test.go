package compiler

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
)

// shelf lays camp and its two supplements in the folders that a replacer gives for camp/, snow/ and alps/.
func shelf(t *testing.T, places ...string) folder {
	archive, err := txtar.ParseFile("testdata/snow.txtar")
	if err != nil {
		t.Fatal(err)
	}
	move, files := strings.NewReplacer(places...), folder{}
	for name, text := range camp(t) {
		files[move.Replace("camp/"+name)] = text
	}
	for _, f := range archive.Files {
		files[move.Replace(f.Name)] = string(f.Data)
	}
	return files
}

// build compiles the first of the folders with the others.
func (f folder) build(t *testing.T, folders ...string) *Result {
	t.Helper()
	dir := f.write(t, t.TempDir())
	var paths []string
	for _, name := range folders {
		paths = append(paths, filepath.Join(dir, name))
	}
	return compileSoundly(t, paths[0], paths[1:]...)
}

func replay(result *Result) diag.List {
	failures := scenario.Run(result.Project, result.Rulebook, result.Scenarios, scenario.Options{}).All()
	result.Annotate(failures)
	return failures
}

func TestABundleDependsNeitherOnFoldersNorOnTheirOrder(t *testing.T) {
	first := shelf(t).build(t, "camp", "snow", "alps")
	if len(first.Diagnostics) > 0 || len(replay(first)) > 0 {
		t.Fatal(summary(first.Diagnostics), summary(replay(first)))
	}
	for name, other := range map[string]*Result{
		"other order":       shelf(t).build(t, "camp", "alps", "snow", "alps", "camp"),
		"from a supplement": shelf(t).build(t, "alps", "snow", "camp"),
		"inside the game":   shelf(t, "snow/", "camp/a/", "alps/", "z/y/").build(t, "camp/a", "camp", "z/y"),
		"in packages":       shelf(t, "snow/", "alps/packages/snow/", "camp/", "alps/packages/snow/packages/camp/").build(t, "alps"),
	} {
		if !bytes.Equal(first.Bundle, other.Bundle) {
			t.Errorf("%s: the bundle differs\n%s", name, summary(other.Diagnostics))
		}
	}
	model := first.Rulebook.Model()
	want := []*rulebook.Component{
		{ID: "camp", Name: "Camp", Version: "1.0.0", Frameworks: []string{"hound", "ranger", "tool"}},
		{ID: "snow", Name: "Snow", Version: "1.0.0", Frameworks: []string{"sled"}, Traits: []string{"cold"},
			Tables: []string{"falls"}},
		{ID: "alps", Name: "Alps", Version: "0.2.0", Traits: []string{"high"}},
	}
	if diff := cmp.Diff(want, model.Parts); diff != "" || model.ID != "camp" || model.Entry != "ranger" {
		t.Errorf("%s, from %s: %s", model.ID, model.Entry, diff)
	}
	if keys := model.Table("falls").Keys(); !slices.Equal(keys, []any{"Ice", "Cliff"}) {
		t.Errorf("the rows are %v", keys)
	}
}

func TestMistakesAreShownInTheRealFiles(t *testing.T) {
	for _, c := range []struct{ change, want string }{
		{`in camp/rules/hit.ts: "hp" => "hq"`, "../camp/rules/hit.ts:1:85 unknown-field"},
		{`in snow/rules/hit.ts: "chill" => "chil"`, "rules/hit.ts:2:113 unknown-field"},
		{`in snow/rules/hit.ts: camp/rules/hit => ../../camp/rules/hit`, "rules/hit.ts:1:26 outside-project"},
		{`in snow/rules/hit.ts: camp/rules/hit => camp/hit`, "(near camp/rules/hit)"},
		{`in snow/rules/hit.ts: camp/rules/hit => alps/rules/hit`, "rules/hit.ts:1:26 bad-import"},
		{`in alps/tables/falls.csv: Cliff => Ice`, "../alps/tables/falls.csv:2:1 repeated-row"},
		{`in alps/tables/falls.json: tables/falls.csv => falls.csv`, "(near tables/falls.csv)"},
		{`in alps/traits/high.json: height => chill`, "../alps/traits/high.json:1:48 duplicate-id"},
		{`in snow/schemas/sled.json: "sled" => "tool"`, "(also ../camp/schemas/tool.json:1:9)"},
		{`in snow/layouts/ranger.json: "chill" => "chil"`, "layouts/ranger.json:1:59 unknown-field"},
		{`in camp/manifest/project.json: 1.0.0 => 2.0.0`, "manifest/project.json:1:97 part-version"},
		{`in snow/manifest/project.json: ^1.0.0 => latest`, "manifest/project.json:1:97 wrong-value"},
		{`in snow/manifest/project.json: "camp" => "cmap"`, "(near camp)"},
		{`in snow/manifest/project.json: "camp" => "alps": "*", "camp"`, "require each other: alps -> snow -> alps."},
		{`in alps/manifest/project.json: "kind": "supplement", =>`, "camp and alps are both games"},
		{`in alps/manifest/project.json: "alps" => "camp"`, "Two parts have the id camp."},
		{`in alps/manifest/project.json: 0.2.0 => two`, "../alps/manifest/project.json:1:44 wrong-value"},
	} {
		files := shelf(t)
		files.change(t, c.change)
		found := files.build(t, "snow", "camp", "alps").Diagnostics
		if found.Count(diag.Error) != 1 || !strings.Contains(summary(found), c.want) {
			t.Errorf("%s: want %s, got\n%s", c.change, c.want, summary(found))
		}
	}
}

func TestAdviceNamesTheRealFiles(t *testing.T) {
	files := shelf(t)
	files.change(t, `in snow/traits/cold.json: "field": "pace" => "field": "stride"`)
	found := files.build(t, "snow", "camp").Diagnostics
	if len(found) != 1 || !strings.HasSuffix(found[0].Hint, " in ../camp/rules/ranger.ts.") {
		t.Errorf("got %+v", found[0])
	}
}

func TestAClaimOfTwoPartsNamesBoth(t *testing.T) {
	files := shelf(t)
	files.change(t, `in alps/traits/high.json: height => chill`)
	found := files.build(t, "camp", "snow", "alps").Diagnostics
	if len(found) != 1 || found[0].Detail != "Both snow and alps claim it.\n" {
		t.Errorf("got %+v", found)
	}
}

func TestOnlyARequiredRulebooksScenariosMayFail(t *testing.T) {
	files := shelf(t)
	files.change(t, `in snow/traits/cold.json: "chill": 0 => "chill": 2`)
	files["camp/golden/hit.txt"] = "A golden that no transcript matches.\n"
	files["camp/scenarios/old.json"] = `{ "preset": "gone" }`
	for built, other := range map[string]string{"camp": "snow", "snow": "camp"} {
		result := files.build(t, built, other)
		var got []string
		for _, d := range append(result.Diagnostics, replay(result)...) {
			got = append(got, filepath.Base(d.At.Path)+" "+string(d.Severity))
		}
		if want := []string{"old.json warning", "new.json warning", "slip.json error"}; !slices.Equal(slices.Compact(got), want) {
			t.Errorf("from %s: %v", built, got)
		}
	}
}

func TestAFaultIsTracedToTheFileOfItsPart(t *testing.T) {
	files := shelf(t)
	files.change(t, `in camp/rules/hit.ts: -amount => -amount / (amount - 2)`)
	failures := replay(files.build(t, "snow", "camp"))
	if len(failures) != 1 || failures[0].At.Path != "../camp/rules/hit.ts" || !strings.Contains(failures[0].At.Text, "(amount - 2)") {
		t.Errorf("got\n%s", summary(failures))
	}
}

func TestATraitsTextIsTranslatedOnceAndEachPartTranslatesItsOwn(t *testing.T) {
	files := shelf(t)
	files.change(t, `in snow/schemas/sled.json: "name" => "traits": ["stiff"], "name"`)
	files["snow/traits/stiff.json"] = `{ "id": "stiff", "extends": "tool", "fields": { "rust": 0 }, "editable": { "rust": {} } }`
	files["camp/locales/fr.json"] = `{ "ranger.name": "Rôdeur", "rulebook.name": "Bivouac" }`
	files["snow/locales/fr.json"] = `{ "stiff.fields.rust": "Rouille", "cold.content.yrsa.name": "Ursule",
		"Winter": "Hiver", "Shivers": "Frissons" }`
	result := files.build(t, "snow", "camp")
	model := result.Rulebook.Model()
	french, ranger := model.Translator("fr"), model.Framework("ranger")
	tab := french.Layout(ranger, "sheet").Children[1]
	got := []string{
		french.Framework(ranger).Name, french.Field(model.Framework("sled"), "rust"), french.Field(model.Framework("tool"), "rust"),
		french.Preset(ranger, ranger.Preset("yrsa")).Name, tab.Title, tab.Children[0].Children[0].Label,
	}
	if want := []string{"Rôdeur", "Rouille", "Rouille", "Ursule", "Hiver", "Frissons"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	draft, _ := result.DraftLocale("fr")
	text := string(draft.Data)
	if strings.Count(text, `set-rust.name"`) != 1 || strings.Contains(text, `"ranger.name"`) || draft.Path != "locales/fr.json" {
		t.Errorf("%s would be\n%s", draft.Path, text)
	}
	if draft, _ := files.build(t, "camp", "snow").DraftLocale("fr"); draft != nil {
		t.Error("the game's file would get a supplement's keys")
	}
}

func TestATabJoinsTheFirstTabsNodeOfTheDefaultFrame(t *testing.T) {
	files := shelf(t)
	files.change(t, `in camp/layouts/ranger.json: { "type": "child", "slot": "hound" } => `+
		`{ "type": "tabs", "children": [{ "type": "child", "slot": "hound", "title": "Hound" }] }`)
	ranger := files.build(t, "camp", "snow").Rulebook.Model().Framework("ranger")
	const place = 4
	if tabs := ranger.Layout("").Children[place].Children; len(tabs) != 2 || tabs[1].Title != "Winter" {
		t.Errorf("the tabs are %+v", tabs)
	}
	if own := ranger.Frames[0].Layout.Children[place].Children; len(own) != 1 {
		t.Error("the frame itself has changed")
	}
}
