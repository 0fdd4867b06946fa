package compiler

import (
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
)

var (
	slipsOfEachKind = flag.Int("slips", 16, "how many slips of each kind to plant in the examples")
	slipSeed        = flag.Uint64("slips.seed", 1, "chooses the slips")
	slipExamples    = flag.String("slips.in", "../examples", "the folder that holds the games")
)

// A game is an example's sources, and what they compile to.
type game struct {
	name  string
	files folder
	model *rulebook.Rulebook
}

// A slip is one mistake in a game.
type slip struct {
	game    *game
	changed folder
	shown   string
}

// TestSlipsAreFound plants mistakes in the examples, one at a time, and counts those that draw any diagnostic.
// The places are chosen by their syntax alone, so a change that happens to be harmless counts as a miss.
// With -v it lists the misses, and -slips 10000 plants every one.
func TestSlipsAreFound(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the examples a hundred times")
	}
	games := exampleGames(t)
	random := rand.New(rand.NewPCG(*slipSeed, 0))
	planted, found := 0, 0
	for _, kind := range slipKinds {
		var slips []slip
		for _, g := range games {
			slips = append(slips, kind.plant(g)...)
		}
		places := len(slips)
		if places == 0 {
			t.Errorf("the examples have no place for %s", kind.name)
		}
		random.Shuffle(places, func(i, j int) { slips[i], slips[j] = slips[j], slips[i] })
		slips = slips[:min(places, *slipsOfEachKind)]
		caught := countFound(t, slips)
		t.Logf("%s: %d of %d found, among %d places", kind.name, caught, len(slips), places)
		planted, found = planted+len(slips), found+caught
	}
	t.Logf("in all: %d of %d found", found, planted)
	if found*10 < planted*9 {
		t.Errorf("%d of %d slips were found, which is less than nine in ten", found, planted)
	}
}

func countFound(t *testing.T, slips []slip) (found int) {
	results := make([]diag.List, len(slips))
	parallel.Each(len(slips), func(i int) { results[i] = slips[i].game.compile(t, slips[i].changed).Diagnostics })
	for i, diags := range results {
		isMalformed := func(d *diag.Diagnostic) bool {
			return strings.HasSuffix(string(d.Code), "-syntax") || d.Code == "unknown-global"
		}
		switch {
		case slices.ContainsFunc(diags, isMalformed):
			t.Errorf("badly planted: %s\n%s", slips[i].shown, summary(diags))
		case len(diags) == 0:
			t.Logf("  missed %s", slips[i].shown)
		default:
			found++
		}
	}
	return found
}

// exampleGames reads each game without its scenarios and locales, which must have no part in finding a slip.
func exampleGames(t *testing.T) (games []*game) {
	all := os.DirFS(*slipExamples)
	manifests, _ := fs.Glob(all, "*/manifest/project.json") // the pattern is sound
	for _, manifest := range manifests {
		g := &game{name: path.Dir(path.Dir(manifest)), files: folder{}}
		err := fs.WalkDir(all, g.name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(all, name)
			name = strings.TrimPrefix(name, g.name+"/")
			if top, _, _ := strings.Cut(name, "/"); top != "scenarios" && top != "locales" {
				g.files[name] = string(text)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(g.files["manifest/project.json"], `"requires"`) {
			continue // a supplement does not build alone
		}
		result := g.compile(t, nil)
		if len(result.Diagnostics) > 0 {
			t.Fatalf("false alarms in %s:\n%s", g.name, summary(result.Diagnostics))
		}
		g.model = result.Model
		games = append(games, g)
	}
	return games
}

func (g *game) compile(t *testing.T, changed folder) *Result {
	files := fstest.MapFS{}
	for _, layer := range [...]folder{g.files, changed} {
		for name, text := range layer {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	result, err := CompileFS(files)
	if err != nil {
		t.Error(err)
		return &Result{}
	}
	return result
}

// under lists the game's files in a folder, in order.
func (g *game) under(folder string) []string {
	names := slices.Sorted(maps.Keys(g.files))
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, folder+"/") })
}
