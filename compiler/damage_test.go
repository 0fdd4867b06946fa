package compiler

import (
	"bytes"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
)

var damages = flag.Int("damages", 150, "how many damaged projects to compile; ten times as many models are checked")

// damage replaces or removes one value of a JSON text, at any depth.
func damage(t *testing.T, random *rand.Rand, text []byte) []byte {
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	values := []any{nil, "", "hound", "skin.x", "array", "record", "rules/hit.ts", -1.0, 1e300, true, []any{}, []any{nil}, []any{map[string]any{}}, map[string]any{}}
	var holes []func(value any)
	var walk func(value any)
	walk = func(value any) {
		values = append(values, value)
		switch v := value.(type) {
		case []any:
			for i := range v {
				holes = append(holes, func(value any) { v[i] = value })
				walk(v[i])
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				holes = append(holes, func(value any) { v[key] = value }, func(any) { delete(v, key) })
				walk(v[key])
			}
		}
	}
	odd := len(values)
	if walk(root); holes == nil {
		return text
	}
	value, _ := json.Marshal(values[random.IntN([]int{odd, len(values)}[random.IntN(2)])])
	var copied any
	_ = json.Unmarshal(value, &copied)
	holes[random.IntN(len(holes))](copied)
	text, _ = json.Marshal(root, json.Deterministic(true))
	return text
}

func TestADamagedProjectGivesABundleOrDiagnostics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := camp(t)
	dir := files.write(t, t.TempDir())
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return !strings.HasSuffix(path, ".json") })
	paths = append(paths, slices.Repeat([]string{"schemas/ranger.json"}, len(paths))...)
	for range *damages {
		path := paths[random.IntN(len(paths))]
		text := []byte(files[path])
		for range 1 + random.IntN(3) {
			text = damage(t, random, text)
		}
		folder{path: string(text)}.write(t, dir)
		t.Run(path, func(t *testing.T) {
			t.Logf("%s", text)
			compileSoundly(t, dir)
		})
		folder{path: files[path]}.write(t, dir)
	}
}

func TestADamagedModelIsRefusedOrPlays(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	sound := camp(t).compile(t).Model
	rules, _ := runtime.Compile(sound)
	original, err := json.Marshal(sound)
	if err != nil {
		t.Fatal(err)
	}
	played := 0
	for range 10 * *damages {
		model := &rulebook.Rulebook{Code: sound.Code}
		if json.Unmarshal(damage(t, random, original), model) != nil || len(model.Check()) > 0 {
			continue
		}
		data, err := model.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if model, err = rulebook.Decode(data); err != nil {
			continue
		}
		if book, err := rules.Load(model); err == nil {
			played++
			play(book)
		}
	}
	if played == 0 {
		t.Error("no damaged model was played")
	}
}

// play uses a rulebook as a server would. Errors are fine; a panic is not.
func play(book *runtime.Rulebook) {
	for _, f := range book.Model().Frameworks {
		f.Layout("")
		tree, _, err := book.Create(runtime.Creation{Framework: f.ID, Parameters: map[string]any{"name": "Ash"}})
		for _, a := range f.Actions {
			for _, in := range a.Inputs.All() {
				book.Model().Options(in)
			}
			if err == nil {
				_, _ = tree.Act(runtime.Action{ID: a.ID, Inputs: map[string]any{"amount": 1}})
			}
		}
	}
}

func TestTheSameSourcesGiveTheSameBundle(t *testing.T) {
	files := camp(t)
	want := files.compile(t).Bundle
	for path, text := range files {
		files[path] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	files.change(t, `in schemas/ranger.json: rules/hit.ts => .\\rules\\hit.ts`)
	files["schemas/.#ranger.json"], files["rules/hit.ts~"] = "litter", "litter"
	if result := files.compile(t); want == nil || !bytes.Equal(result.Bundle, want) {
		t.Errorf("the bundles differ\n%s", summary(result.Diagnostics))
	}
}

func TestALinkOutOfTheProjectIsRefused(t *testing.T) {
	files := camp(t)
	outside := folder{"hit.ts": files["rules/hit.ts"]}.write(t, t.TempDir())
	delete(files, "rules/hit.ts")
	dir := files.write(t, t.TempDir())
	if err := os.Symlink(filepath.Join(outside, "hit.ts"), filepath.Join(dir, "rules", "hit.ts")); err != nil {
		t.Skip(err)
	}
	if diags := compileSoundly(t, dir).Diagnostics; len(diags) != 1 || diags[0].Code != source.CodeOutside {
		t.Errorf("diagnostics:\n%s", summary(diags))
	}
}

func TestAFileInAnOldEncodingIsOneMistake(t *testing.T) {
	files := camp(t)
	files.change(t, "in schemas/hound.json: Hound => \xc9pagneul")
	if diags := files.compile(t).Diagnostics; len(diags) != 1 || diags[0].Code != "text-encoding" {
		t.Errorf("diagnostics:\n%s", summary(diags))
	}
}
