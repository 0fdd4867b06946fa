package starter

import (
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
)

//go:embed supplement.txtar
var supplement []byte

// WriteSupplement is Write for a supplement to a rulebook, whose scenarios show how its entry is made.
func WriteSupplement(folder *os.Root, title string, model *rulebook.Rulebook, scenarios []*scenario.Scenario) ([]string, error) {
	title = cleanTitle(title)
	id := idFor(title, "supplement")
	if id == model.ID {
		id += "-supplement"
	}
	files := txtar.Parse(supplement).Files
	for _, file := range txtar.Parse(game).Files {
		if !isGameFile(file.Name) {
			file.Data = []byte(strings.Replace(string(file.Data), checkout, checkout+withSubmodules, 1))
			files = append(files, file)
		}
	}
	sheet := firstSheet(model, scenarios)
	if sheet == "" {
		files = slices.DeleteFunc(files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, scenario.Folder) })
	}
	// Names start with the id, so that they meet none of the game's or of another supplement's.
	return write(folder, files, strings.NewReplacer(
		"$ID", literal(id), "$NAME", literal(title),
		"$GAME", literal(model.ID), "$RANGE", literal("^"+model.Version), "$ENTRY", literal(model.Entry),
		"$TRAIT", literal(id+"-omens"), "$TABLE", literal(id+"-omens"), "$ACTION", literal(id+"-seek"),
		"$FIELD", literal(strings.ReplaceAll(id, "-", "_")+"_luck"), "$SHEET", sheet,
	))
}

// The workflow's first step, and what makes it fetch a game that is a Git submodule in packages/.
const (
	checkout       = "- uses: actions/checkout@v5\n"
	withSubmodules = "        with:\n          submodules: true\n"
)

// firstSheet gives the keys with which a scenario makes the rulebook's entry, or "" if no way is known.
func firstSheet(model *rulebook.Rulebook, scenarios []*scenario.Scenario) string {
	if presets := model.Framework(model.Entry).Content; len(presets) > 0 {
		return `"preset": ` + literal(presets[0].ID)
	}
	for _, s := range scenarios {
		if s.Main().FrameworkID(model) == model.Entry && s.Refused == nil {
			keys := fmt.Sprintf(`"parameters": %s, "seed": %d`, literal(s.Parameters), s.Seed)
			if s.Dice != nil {
				keys += `, "dice": ` + literal(s.Dice)
			}
			return keys
		}
	}
	return ""
}
