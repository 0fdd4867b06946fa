package starter

import (
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/seeded"
)

func TestAnyTitleGivesAGameThatBuilds(t *testing.T) {
	for title, id := range map[string]string{
		"My Game": "my-game", "--x--": "x", "2d6": "2d6", "E\u0301pe\u0301e": "épée", "竜の巣": "竜の巣", `a "b" \ $NAME`: "a-b-name",
		"/": "game", " ": "game", "🎲": "game", "a\nb": "a-b", "\xff": "game", ".hidden": "hidden",
		strings.Repeat("n", 47) + " and more": strings.Repeat("n", 47),
	} {
		folder, err := os.OpenRoot(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		defer folder.Close()
		if _, err := Write(folder, title); err != nil {
			t.Fatal(err)
		}
		if built := compilertest.Build(t, folder.Name()); built.Model.ID != id || len(built.Diagnostics) > 0 {
			t.Errorf("%q gives the id %q and %d diagnostics, want %q", title, built.Model.ID, len(built.Diagnostics), id)
		}
	}
}

func TestEveryIDCanNameAFile(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		if id := idFor(rapid.StringN(0, 300, -1).Draw(t, "title"), "game"); !rulebook.IsID(id) || len(id+".fabled") > 255 {
			t.Fatal(id)
		}
	})
}
