package dev

import (
	"fmt"
	"net/http"
	"testing"
)

const innSkin = `-- skins/skins.json --
{ "schema": { "primary": "color", "crest": "image" }, "presets": { "day": { "primary": "#123456" } } }
`

const darts = `{"schemaVersion": 1, "id": "darts", "name": "Darts", "minPlayers": 1, "maxPlayers": 4,
	"scoreType": "positive", "scoreFormula": {"strategy": "sum_rounds"},
	"colors": {"primary": "#000000", "secondary": "#ffffff"}}`

func TestWritesThatChangeNoSheetOutliveARebuild(t *testing.T) {
	a := newAuthor(t, innSkin)
	write := func(method, path, body string) object { return a.ask(http.StatusOK, method, campaignPath+path, body) }
	links := "/elements/" + a.create() + "/links"
	write("PATCH", "/me", `{"audience": "self"}`)
	write("POST", "/rolls", `{"dice": "3d1000"}`)
	write("POST", links, "")
	write("DELETE", fmt.Sprint(links, "/", write("POST", links, "")["id"]), "")
	crest := write("POST", "/skin/uploads/crest", `<svg xmlns="http://www.w3.org/2000/svg"/>`)["value"]
	write("PUT", "/skin", fmt.Sprintf(`{"presets": {"day": {"crest": %q}}}`, crest))
	write("POST", "/scores/definitions", darts)
	game := fmt.Sprint("/scores/games/", write("POST", "/scores/games", `{"definition": "darts", "players": ["Al"]}`)["id"])
	write("POST", game+"/rounds", `{"round": 1, "scores": [20]}`)
	write("PUT", game+"/rounds/1", `{"was": [20], "scores": [60]}`)
	write("PATCH", game, `{"ended": true}`)
	write("POST", game+"/again", `{"players": ["Bo"]}`)
	write("DELETE", "/scores/definitions/darts", "")
	a.ask(http.StatusUnprocessableEntity, "POST", campaignPath+"/rolls", `{"dice": "3d"}`)

	state := func() (all []any) {
		for _, path := range []string{"/members", "/log", links, "/skin", "/scores/definitions", "/scores/games", game} {
			all = append(all, write("GET", path, ""))
		}
		return all
	}
	before, stage := state(), a.status().Stage
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	equal(t, state(), before)
	s := a.status()
	equal(t, []int{s.Stage, s.Made, s.Steps}, []int{stage + 1, 15, 15})

	a.replace("skins/skins.json", `"crest"`, `"arms"`)
	a.build()
	equal(t, a.status().Stop.Kind, "setting")
	contains(t, a.told[len(a.told)-1], "step 7 of 15, "+campaignPath+"/skin/uploads/crest")
}
