package server_test

import (
	"strings"
	"testing"
)

func TestAnActionIsOneEntry(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		sheet := tb.bo.get(tb.hero).has("fields.hp", 10, "fields.guard", 1, "children.lamp.fields.name", "Lamp", "collections.pack.#", 0, "mayAct", false)
		tb.ana.act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 7)
		tb.bo.get(tb.hero+"/history").has("entries.#", 2, "entries.0.kind", "create", "entries.1.inputs.amount", 3,
			"entries.1.writes.0.element", sheet.text("id"), "entries.1.writes.0.old", 10, "entries.1.writes.0.new", 7,
			"entries.1.line.text", "Ash takes 3", "entries.1.bundle", tb.service.Rulebook().Hash, "entries.1.actor.name", "Ana")
		tb.bo.get("/log?after=0").has("lines.#", 1, "lines.0.label", "Game", "lines.0.whisper", false, "lines.0.sentences.0.values.amount", 3)
		tb.bo.get("/elements").has("elements.#", 1, "elements.0.name", "Ash", "elements.0.combat.health", 7)
		tb.bo.get(tb.hero+"/fields/guard/explain").has("stored", 0, "value", 1, "steps.0.reads.0.name", "pack")
	})
}

func TestSimultaneousHitsAreAllKept(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		users := []user{tb.ana, tb.gm}
		same(t, together(200, func(i int) answer { return users[i%2].act(tb.hero, "earn", `"amount":1`) }), map[int]int{200: 200})
		tb.ana.get(tb.hero).has("fields.gold", 200)
		tb.ana.get("/log").has("lines.#", 200, "lines.-1.text", "Ash has 200 gold", "more", false)
	})
}

func TestAnItemsActionDoesNotRaceItsOwners(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		lamp := "/elements/" + tb.ana.get(tb.hero).text("children.lamp.id")
		same(t, together(40, func(i int) answer {
			if i%2 == 0 {
				return tb.ana.act(lamp, "sell", "")
			}
			return tb.gm.act(tb.hero, "earn", `"amount":10`)
		}), map[int]int{200: 40})
		tb.ana.get(tb.hero).has("fields.gold", 220, "children.lamp.fields.charges", 80)
		tb.ana.get(lamp+"/history").has("entries.#", 41)
	})
}

func TestARefusedActionSpendsNothing(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		before := tb.ana.get(tb.hero).body
		tb.ana.act(tb.hero, "cast", "").fails(422, "The spell fizzles")
		tb.ana.act(tb.hero, "earn", `"amount":-5`).fails(422, "Gold is never negative")
		same(t, tb.ana.get(tb.hero).body, before)
		same(t, tb.gm.log(), []string{})
	})
}

func TestBadRequestsAreNamedAndChangeNothing(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		before := tb.gm.get("/log").text("seq")
		hurt := tb.hero + "/actions/hurt"
		for _, c := range []struct {
			method, path, body string
			status             int
			says               string
		}{
			{"POST", hurt, `{"inputs":{"amount":101}}`, 422, "Parameter amount 101 is not between 1 and 100."},
			{"POST", hurt, `{"inputs":{"amount":"2"}}`, 422, `"input":"amount"`},
			{"POST", hurt, `{"inputs":{"amount":null}}`, 422, "must be a number"},
			{"POST", hurt, `{"inputs":{"amount":1e999}}`, 422, "amount"},
			{"POST", hurt, `{"inputs":{"amuont":1}}`, 422, `"near":"amount"`},
			{"POST", hurt, ``, 422, "amount needs a value"},
			{"POST", hurt, `{"inputs":{"amount":1,"amount":2}}`, 422, "duplicate"},
			{"POST", hurt, `{"inputs":{"amount":1},"line":"Ash wins"}`, 422, `no key \"line\"`},
			{"POST", hurt, `{"inputs":[1]}`, 422, "must be an object"},
			{"POST", hurt, `{"inputs":`, 422, "not JSON"},
			{"POST", hurt, `[]`, 422, "must be a JSON object"},
			{"POST", hurt, strings.Repeat("[", 100_000), 422, "JSON"},
			{"POST", tb.hero + "/actions/pray", `{"inputs":{"words":"` + strings.Repeat("é", 4097) + `"}}`, 422, "4096"},
			{"POST", tb.hero + "/actions/pray", "{\"inputs\":{\"words\":\"\xff\"}}", 422, "UTF-8"},
			{"POST", tb.hero + "/actions/%00%ff", ``, 404, "no such action"},
			{"POST", "/elements", `{"framework":"heor"}`, 422, `"near":"hero"`},
			{"POST", "/elements", `{"preset":"ash","parameters":{"max_hp":99}}`, 422, "Parameter max_hp 99 is not between 1 and 40."},
			{"POST", "/elements", `{"preset":"ash","readers":"some"}`, 422, `\"all\" or a list`},
			{"POST", "/elements", `{"preset":"ash","readers":["*"]}`, 422, "must be members"},
			{"PATCH", tb.hero, `{"owners":["\u0000"]}`, 422, "must be members"},
			{"PATCH", "/me", `{"audience":"nobody"}`, 422, "everyone"},
			{"POST", "/members", `{"name":"a\u0000b","role":"gm"}`, 422, "control"},
			{"POST", "/members", `{"name":"` + strings.Repeat("é", 201) + `","role":"gm"}`, 422, "200"},
			{"POST", "/members", `{"name":"Cy","role":"king"}`, 422, "role"},
			{"POST", tb.hero + "/undo", `{"seq":1.5}`, 422, "a whole number"},
			{"POST", "/rolls", `{"dice":"2d"}`, 422, "column"},
			{"GET", "/log?after=-1", ``, 422, "after"},
			{"GET", "/log?limit=1001", ``, 422, "1000"},
			{"GET", "/events?after=x", ``, 422, "whole number"},
			{"GET", "/elements/%00", ``, 404, "no such element"},
			{"GET", tb.hero + "-99", ``, 404, "no such element"},
			{"GET", tb.hero + "-02", ``, 404, "no such element"},
			{"GET", tb.hero + "/fields/%ff/explain", ``, 404, "no such field"},
			{"GET", "/nothing", ``, 404, "openapi.json"},
			{"PUT", tb.hero, ``, 405, "does not take PUT. Use GET or PATCH or DELETE."},
			{"POST", hurt, `{"amount":1}`, 422, `go under \"inputs\"`},
			{"POST", "/elements", `{"name":"Ash"}`, 422, `go under \"parameters\"`},
		} {
			tb.gm.do(c.method, c.path, c.body).fails(c.status, c.says)
		}
		tb.gm.get("/log").has("seq", before)
	})
}

func TestOddTextIsKeptAsItWasGiven(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		const odd, asJSON = "a\x00b\n'; --\u2028{name}<b>🎲", `"a\u0000b\n'; --\u2028{name}<b>\ud83c\udfb2"`
		element := tb.ana.create(`{"parameters":{"name":` + asJSON + `}}`)
		tb.ana.keyed("clé\t'").act(element, "pray", `"words":`+asJSON).ok()
		again := startHost(t, tb.store, nil, noLimits)
		tb.ana.at(again.url).get(element).has("fields.name", odd)
		tb.ana.get("/elements").has("elements.1.name", odd)
		if line := tb.ana.log()[0]; strings.ContainsAny(line, "\x00\n") || strings.Count(line, "{name}<b>🎲") != 2 {
			t.Errorf("the line is %q", line)
		}
	})
}

func TestLinesAndRefusalsFollowTheReadersLanguage(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		french := tb.ana.with("Accept-Language", "fr-CA, en;q=0.5")
		french.act(tb.hero, "hurt", `"amount":2`).ok()
		french.act(tb.hero, "cast", "").fails(422, "Le sort échoue")
		french.act(tb.hero, "earn", `"amount":-5`).fails(422, "Pas de dettes")
		same(t, french.log(), []string{"Ash subit 2"})
		same(t, tb.bo.log(), []string{"Ash takes 2"})
	})
}

func TestListsArePaged(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for range 5 {
			tb.ana.act(tb.hero, "earn", `"amount":1`).ok()
			tb.gm.create(`{"preset":"ash"}`)
		}
		first := tb.bo.get("/log?limit=2").has("lines.#", 2, "lines.0.text", "Ash has 1 gold", "more", true)
		tb.bo.get("/log?limit=3&after="+first.text("lines.1.seq")).has("lines.0.text", "Ash has 3 gold", "lines.#", 3, "more", false)
		last := tb.bo.get("/log?limit=2&newest").has("lines.0.text", "Ash has 4 gold", "lines.1.text", "Ash has 5 gold", "more", true)
		tb.bo.get("/log?limit=1&newest&before="+last.text("lines.0.seq")).has("lines.0.text", "Ash has 3 gold")
		tb.bo.get(tb.hero+"/history?after=2&limit=3").has("entries.0.seq", 3, "entries.#", 3, "more", true)
		tb.bo.get(tb.hero+"/history?newest&limit=1").has("entries.0.seq", 6)
		page := tb.gm.get("/elements?limit=4").has("elements.#", 4, "more", true)
		tb.gm.get("/elements?after="+page.text("elements.3.seq")).has("elements.#", 2, "more", false)
		tb.bo.get("/elements?limit=1").has("elements.#", 1, "more", false)
	})
}

func TestAMisspeltActionIsMatchedOnlyToThoseTheCallerMayUse(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.post(tb.hero+"/actions/hrut", "").fails(404, `"near":"hurt"`)
		tb.gm.post(tb.hero+"/actions/belss", "").fails(404, `"near":"bless"`)
		tb.ana.post(tb.hero+"/actions/belss", "").fails(404, "no such action").lacks("bless")
	})
}
