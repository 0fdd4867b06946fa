package server_test

import "testing"

func TestAHiddenCreatureIsAbsentEverywhere(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		events := tb.ana.follow()
		lich := tb.gm.create(`{"parameters":{"name":"Lich"}}`)
		tb.gm.act(lich, "hurt", `"amount":1`).ok()
		tb.gm.spend(lich, tb.gm.roll(lich).ok()).ok()
		tb.gm.act(lich, "gamble", `"outcome":"fault"`).fails(422)
		tb.gm.post(lich+"/undo", "").ok()
		missing := tb.ana.get("/elements/aaaaaaaaaaaaaaaa").fails(404).body
		for _, a := range []answer{
			tb.ana.get(lich), tb.ana.get(lich + "-2"), tb.ana.get(lich + "/history"), tb.ana.get(lich + "/fields/guard/explain"),
			tb.ana.act(lich, "hurt", `"amount":999`), tb.ana.act(lich, "bless", ""), tb.ana.act(lich, "nothing", ""),
			tb.ana.roll(lich), tb.ana.post(lich+"/undo", ""), tb.ana.patch(lich, `{"readers":"all"}`),
		} {
			same(t, a.fails(404).body, missing)
		}
		tb.ana.get("/elements").has("elements.#", 1).lacks("Lich")
		tb.gm.act(tb.hero, "hurt", `"amount":1`).ok()
		same(t, len(events.until("Ash takes 1")), 0)

		tb.gm.patch(lich, `{"readers":"all"}`).ok()
		same(t, tb.ana.log(), []string{"Ash takes 1"})
		tb.ana.get(lich+"/history").has("entries.#", 0)
		for _, event := range tb.ana.with("Last-Event-ID", "0").follow().until("Ash takes 1") {
			event.lacks("Lich")
		}
	})
}

func TestAudiences(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for _, c := range []struct {
			actor            user
			setting, readers string
			gm, ana, bo      bool
			whisper          bool
		}{
			{tb.ana, "everyone", `"all"`, true, true, true, false},
			{tb.ana, "everyone", `["` + tb.bo.id + `"]`, true, true, true, false},
			{tb.ana, "everyone", `[]`, true, true, false, true},
			{tb.ana, "gm", `"all"`, true, true, false, true},
			{tb.ana, "self", `"all"`, false, true, false, true},
			{tb.gm, "self", `"all"`, true, true, true, false},
			{tb.gm, "everyone", `[]`, true, true, false, true},
		} {
			c.actor.patch("/me", `{"audience":"`+c.setting+`"}`).ok()
			hero := tb.ana.create(`{"preset":"ash","readers":` + c.readers + `}`)
			after := "/log?after=" + tb.gm.get("/log").text("seq")
			c.actor.spend(hero, c.actor.roll(hero).ok()).ok()
			// Neither a later setting nor later readers widen what is written.
			c.actor.patch("/me", `{"audience":"everyone"}`).ok()
			tb.ana.patch(hero, `{"readers":"all"}`).ok()
			for i, told := range []bool{c.gm, c.ana, c.bo} {
				reader := []user{tb.gm, tb.ana, tb.bo}[i]
				history := reader.get(hero + "/history")
				if reader.id == tb.bo.id && c.readers == `[]` {
					history.has("entries.#", 0)
				} else {
					history.has("entries.1.writes.#", 1)
				}
				if told {
					reader.get(after).has("lines.#", 2, "lines.0.whisper", c.whisper, "lines.1.whisper", c.whisper)
					history.holds(`"inputs"`, `"rolls"`, `"line"`)
				} else {
					reader.get(after).has("lines.#", 0)
					history.lacks(`"inputs"`, `"rolls"`, `"line"`)
				}
			}
		}
	})
}

func TestLosingAccessHidesThePastToo(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		events := tb.bo.follow()
		tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
		events.until("Ash takes 1")
		root := tb.ana.patch(tb.hero, `{"readers":[]}`).ok().text("id")
		events.next().has("gone", root, "changed", nil)
		same(t, tb.bo.log(), []string{})
		for _, event := range tb.bo.with("Last-Event-ID", "0").follow().until("gone") {
			event.lacks("Ash", root)
		}
		tb.ana.act(tb.hero, "hurt", `"amount":2`).ok()
		tb.ana.patch(tb.hero, `{"readers":["`+tb.bo.id+`"]}`).has("readers.0", tb.bo.id)
		for _, event := range append(events.until(`"version":5`), tb.bo.get("/log").has("lines.#", 1)) {
			event.lacks("takes 2")
		}
	})
}

func TestWhoMayDoWhat(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.bo.act(tb.hero, "hurt", `"amount":1`).fails(403)
		tb.bo.roll(tb.hero).fails(403)
		tb.bo.patch(tb.hero, `{"readers":[]}`).fails(403)
		tb.ana.patch(tb.hero, `{"owners":["`+tb.bo.id+`"]}`).fails(403)
		tb.ana.post("/members", `{"name":"Me","role":"gm"}`).fails(403)
		tb.ana.post("/members/"+tb.gm.id+"/token", "").fails(403)
		tb.ana.do("DELETE", "/members/"+tb.gm.id, "").fails(403)
		tb.operator.get(tb.hero).fails(403)
		tb.operator.get("/events").fails(403)
		tb.gm.patch(tb.hero, `{"owners":["`+tb.bo.id+`"]}`).ok()
		tb.bo.act(tb.hero, "hurt", `"amount":1`).ok()
		tb.ana.act(tb.hero, "hurt", `"amount":1`).fails(403)

		gm := user{t: t, base: tb.url, token: tb.gm.token}
		gm.post("/api/campaigns", `{"name":"Mine"}`).fails(403)
		gm.get("/api/campaigns").fails(403)
		other := tb.newTable()
		gm.get("/api/campaigns/" + other.id + other.hero).fails(404)
		tb.gm.get(other.hero).fails(404)
		tb.gm.patch(tb.hero, `{"readers":["`+other.bo.id+`"]}`).fails(422)
		user{t: t, base: tb.gm.base}.get(tb.hero).fails(401)
		user{t: t, base: tb.gm.base, token: "guess"}.get(tb.hero).fails(401)
	})
}

func TestAGMsActionIsHiddenAndRefused(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "bless", "").fails(403)
		tb.gm.act(tb.hero, "bless", "").has("element.fields.max_hp", 11)
		tb.gm.post(tb.hero+"/undo", "").ok()
		tb.ana.get("/log").holds("Ash glows").lacks("bless")
		tb.ana.get(tb.hero + "/history").ok().lacks("bless")
		tb.gm.get("/log").holds("Secret blessing")
	})
}

func TestHiddenInputsNeverReachAPlayer(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.post("/elements", `{"preset":"ash","parameters":{"doom":"none"}}`).fails(422, "hidden")
		tb.ana.post("/elements", `{"preset":"ash","parameters":{"dom":"none"}}`).fails(422).lacks("doom")
		tb.ana.act(tb.hero, "pray", `"words":"hello","omen":"good"`).fails(422, "hidden")
		tb.ana.act(tb.hero, "pray", `"words":"hello"`).ok().lacks("hidden-")
		tb.ana.act(tb.hero, "pray", `"words":"curse"`).fails(422).lacks("hidden-")
		tb.gm.act(tb.hero, "pray", `"words":"curse"`).fails(422, "hidden-omen", "rules/actions.ts:")
		tb.ana.get(tb.hero+"/history").has("entries.1.inputs.words", "hello").lacks("hidden-")
		tb.gm.get(tb.hero+"/history").holds("hidden-preset-doom", "hidden-omen")
	})
}
