package dev

import (
	"fmt"
	"os"
	"testing"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
)

func TestRollsAndComputedChoicesAreReplayedAndSaved(t *testing.T) {
	archive, err := os.ReadFile("../../../../server/testdata/academy.txtar")
	must(t, err)
	a := authorOf(t, compilertest.Write(t, string(archive)))
	a.edit("rules/pupil.ts", "wit < 6", "wit < 3")
	roll := func(input string) object {
		return a.ask(200, "POST", campaignPath+"/frameworks/pupil/rolls", `{"input": "`+input+`"}`)
	}
	roll("wit")
	wit, grit, luck, doom := roll("wit"), roll("grit"), roll("luck"), roll("doom")
	al := a.ask(200, "POST", elementsPath, fmt.Sprintf(
		`{"parameters": {"name": "Al", "house": "air"}, "rolls": {"wit": %q, "grit": %q, "luck": %q, "doom": %q}}`,
		grit["id"], wit["id"], luck["id"], doom["id"]))["id"].(string)
	pat := a.create()
	a.act(200, al, "feud", fmt.Sprintf(`"rival": %q`, pat))
	a.ask(200, "POST", elementsPath+"/"+al+"/actions/pinch/options", "")
	a.act(200, al, "pinch", fmt.Sprintf(`"rival": %q, "things": [%q]`, pat, a.firstOf(pat, "bag")))
	a.act(200, al, "drop", fmt.Sprintf(`"things": [%q]`, a.firstOf(al, "bag")))

	// Elements are found again by their paths.
	a.edit("rules/pupil.ts", `["Pen", "Pen", "Ink"]`, `["Quill", "Pen", "Pen", "Ink"]`)
	equal(t, a.status().Stop, nil)
	equal(t, []any{a.field(al, "wit"), a.field(al, "grit")}, []any{grit["total"], wit["total"]})
	a.save(200, al, "rivals")
	contains(t, a.read("scenarios/rivals.json"), fmt.Sprintf(`"wit": %v`, grit["total"]),
		`"inputs": {"rival": "@pat", "things": ["@pat.bag.0"]}`, "Al pinches Quill.", `"inputs": {"things": ["bag.0"]}`)
	a.passes(scenario.Options{})
}
