package server_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
)

func TestASecretIsAbsentForThoseWhoMayNotReadIt(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "set-plan", `"plan":"Flee"`).ok()
		card := "/elements/" + tb.ana.act(tb.hero, "draw", "").has("element.collections.hand.0.fields.name", "Ace").
			lacks("curse", "deck").text("element.collections.hand.0.id")
		tb.gm.get(tb.hero).has("fields.curse", "preset-curse", "collections.hand.#", 1).lacks("deck", "King")
		tb.gm.get("/elements").has("elements.0.combat.status", map[string]any{"plan": "Flee", "curse": "preset-curse"})
		tb.ana.get("/elements").has("elements.0.combat.status", map[string]any{"plan": "Flee"})
		link := strings.TrimPrefix(tb.ana.post(tb.hero+"/links", "").ok().text("link"), "/shared")
		for _, a := range []answer{
			tb.bo.get(tb.hero), tb.bo.get("/elements"), tb.bo.get(tb.hero + "/history"), tb.bo.get("/log"),
			tb.bo.get(tb.hero+"/fields/luck/explain").has("steps.0.partial", true), tb.stranger().get("/shared/sheet" + link),
		} {
			a.ok().lacks("Flee", "plan", "curse", "Ace", "hand", "deck")
		}
		tb.gm.get(tb.hero+"/fields/luck/explain").has("steps.0.reads.1.secret", "gm")
		tb.ana.get(tb.hero+"/history").has("entries.1.secret", "owner", "entries.2.writes.#", 1, "entries.2.writes.0.secret", "owner")

		missing := tb.bo.get(tb.hero + "-99").fails(404).body
		for _, a := range []answer{
			tb.bo.get(card), tb.bo.get(card + "/history"), tb.bo.act(card, "mark", ""),
			tb.gm.get(tb.hero + "-3"), tb.gm.act(tb.hero+"-3", "play", ""),
		} {
			same(t, a.fails(404).body, missing)
		}
		same(t, tb.ana.get(tb.hero+"/fields/curse/explain").fails(404).body, tb.ana.get(tb.hero+"/fields/none/explain").body)

		tb.gm.act(tb.hero, "peek", "").fails(422, "rule-fault").lacks("King")
		tb.ana.act(tb.hero, "set-curse", `"curse":""`).fails(403)
		tb.ana.aim(tb.hero, "hex", "victim", tb.hero, `"curse":""`).fails(403)
		tb.ana.post("/elements", `{"parameters":{"name":"Elm","curse":""}}`).fails(422, "secret")
		tb.ana.post("/elements", `{"parameters":{"name":"Elm","curs":""}}`).fails(422).lacks("curse")
	})
}

func TestASecretElementsActionTellsOnlyItsReports(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		card := "/elements/" + tb.ana.act(tb.hero, "draw", "").ok().text("element.collections.hand.0.id")
		events := tb.bo.follow()
		tb.ana.act(card, "mark", "").ok()
		tb.ana.post(tb.hero+"/undo", "").ok()
		roll := tb.ana.post(tb.hero+"/actions/bid/rolls", `{"input":"nerve"}`).ok()
		tb.ana.post(tb.hero+"/actions/bid", `{"rolls":{"nerve":"`+roll.text("id")+`"}}`).ok()
		same(t, len(events.until(`"changed"`)), 0)
		tb.ana.act(card, "play", "").ok()
		events.next().has("line.text", "Ace is played.", "line.action", nil, "line.element", nil)
		same(t, tb.bo.log(), []string{"Ash draws.", "Ace is played."})
		tb.ana.get("/log").has("lines.1.text", "Ace is marked.", "lines.1.whisper", true, "lines.3.rolls.0.secret", "owner",
			"lines.-1.text", "Ace leaves the hand. Ace is played.")
		history := tb.bo.get(tb.hero+"/history").lacks("nerve", "rolls", "Mark", "leaves")
		same(t, history.column("entries", "action.id"), []string{"<nil>", "draw", "bid", "<nil>"})
	})
}

func TestABlindRollReachesTheGMsAlone(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		tb.ana.patch("/me", `{"audience":"self"}`).ok()
		tb.ana.act(tb.hero, "search", "").ok()
		tb.ana.get("/log").has("lines.0.text", "Ash searches.", "lines.0.rolls", nil)
		tb.gm.get("/log").has("lines.0.sentences.#", 1, "lines.0.sentences.0.secret", "gm", "lines.0.rolls.0.secret", "gm").holds("preset-curse")
		tb.ana.post(tb.hero+"/undo", "").fails(403, "dice")
		tb.ana.act(tb.hero, "shuffle", "").ok()
		tb.ana.post(tb.hero+"/undo", "").fails(403, "dice")
		tb.gm.get(tb.hero+"/history").has("entries.-1.writes.#", 0).lacks("shuffles\":", "King")
	})
}

func TestASecretWriteIsHeardOfOnlyByWhatItChangesInSight(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		witch, events := tb.gm.fighter("Witch", `[]`), tb.ana.follow()
		tb.gm.aim(witch, "hex", "victim", tb.hero, `"curse":"itch"`).ok()
		tb.gm.act(tb.hero, "set-curse", `"curse":"warts"`).ok()
		tb.gm.aim(witch, "hex", "victim", tb.hero, `"curse":"doom"`).ok()
		events.next().has("changed", idOf(tb.hero), "version", 4, "line", nil)
		tb.ana.get(tb.hero).has("fields.luck", 99)
		tb.ana.act(tb.hero, "find", `"what":"Rope"`).ok()
		tb.ana.get(tb.hero+"/history?after=1&limit=1").has("entries.0.action.id", "find", "more", false)
		tb.gm.get(tb.hero+"/history").has("entries.#", 5)
	})
}

func TestAnOwnersSecretsAreForThoseWhoOwnedItThenAndNow(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "set-plan", `"plan":"Betray Bo"`).ok()
		tb.ana.act(tb.hero, "set-plan", `"plan":"Rest"`).ok()
		tb.gm.patch(tb.hero, `{"owners":["`+tb.bo.id+`"]}`).ok()
		tb.bo.get(tb.hero).has("fields.plan", "Rest")
		for _, u := range []user{tb.ana, tb.bo} {
			u.get(tb.hero+"/history").has("entries.#", 1).lacks("Betray")
			same(t, u.log(), []string{})
		}
	})
}

func TestAnUpgradeThatKeepsMoreSecretHidesTheReportsOnASheet(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		troll := tb.gm.beast("Troll", true)
		tb.gm.rob(troll, tb.hero, 3).ok()
		same(t, tb.bo.log(), []string{"Troll robs Ash."})

		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS("testdata/arena")))
		path := filepath.Join(dir, "schemas", "fighter.json")
		schema, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, bytes.Replace(schema, []byte(`"plan": "owner"`), []byte(`"plan": "owner", "luck": "gm"`), 1), 0o644))
		service, err := campaign.Open(t.Context(), campaign.Options{Store: tb.store, Bundle: compiled(t, dir)})
		must(t, err)
		defer service.Close()
		result, err := service.Upgrade(t.Context(), tb.id, migration.UpgradeOptions{})
		must(t, err)
		same(t, result.Refusals, nil)

		tb.gm.rob(troll, tb.hero, 4).ok()
		tb.bo.get("/log").has("lines.#", 1)
		tb.gm.get("/log").has("lines.#", 3)
		same(t, tb.bo.get(tb.hero+"/history").column("entries", "kind"), []string{"upgrade", "action"})
	})
}

func TestFormsOfferOnlyWhatTheirReaderMayGive(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, arena(t), noLimits).newTable()
	ana, gm := tb.ana.onPages(), tb.gm.onPages()
	ana.get("/frameworks/fighter").ok().holds("plan").lacks("curse")
	gm.get("/frameworks/fighter").ok().holds("preset-curse")
	tb.ana.post("/frameworks/fighter/options", `{"parameters":{"name":"Elm","curs":1}}`).lacks("curse")
	ana.get("/frameworks/beast").fails(403)
	tb.ana.post("/frameworks/beast/options", "").fails(403)
	ana.get(tb.hero + "/actions/set-curse").fails(404)
	tb.ana.watch(tb.hero)().lacks("urse", "Beast", "Deck")
}
