package server_test

import (
	"strings"
	"testing"
)

func TestARemovedSheetIsGoneUntilAGMRestoresIt(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		root := strings.TrimPrefix(tb.hero, "/elements/")
		tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
		link := strings.TrimPrefix(tb.ana.post(tb.hero+"/links", "").ok().text("link"), "/shared")
		shared, _ := tb.watchShared(link)
		before, events := tb.bo.get(tb.hero), tb.bo.follow()
		tb.bo.do("DELETE", tb.hero, "").fails(403)
		tb.ana.post(tb.hero+"/restore", "").fails(403)
		tb.gm.post(tb.hero+"/restore", "").fails(409, "not-removed")

		for range 2 {
			tb.ana.keyed("once").do("DELETE", tb.hero, "").has("id", root, "name", "Ash")
		}
		events.next().has("gone", root)
		shared.ends()
		for _, u := range []user{tb.gm, tb.ana, tb.bo} {
			for _, a := range []answer{
				u.get(tb.hero), u.get(tb.hero + "-2"), u.get(tb.hero + "/history"), u.get(tb.hero + "/links"),
				u.act(tb.hero, "hurt", `"amount":1`), u.roll(tb.hero), u.post(tb.hero+"/undo", ""),
				u.patch(tb.hero, `{"readers":[]}`), u.do("DELETE", tb.hero, ""),
			} {
				a.fails(404)
			}
			u.get("/elements").has("elements.#", 0)
		}
		same(t, tb.ana.log(), []string{})
		same(t, tb.gm.log(), []string{"Ash takes 3"})
		tb.ana.post(tb.hero+"/restore", "").fails(404)
		tb.ana.get("/elements?removed=true").fails(403)
		tb.gm.get("/elements?removed=true").has("elements.#", 1, "elements.0.name", "Ash", "elements.0.mayAct", false)
		tb.verify()

		tb.gm.post(tb.hero+"/restore", "").has("fields", before.at("fields"), "readers", "all", "owners.0", tb.ana.id)
		events.next().has("changed", root, "revealed", true)
		tb.gm.get("/elements?removed=true").has("elements.#", 0)
		same(t, tb.bo.log(), []string{"Ash takes 3"})
		same(t, tb.bo.get(tb.hero+"/history").column("entries", "kind"), []string{"create", "action", "remove", "restore"})
		tb.stranger().get("/shared/sheet" + link).fails(404)
		tb.ana.post(tb.hero+"/undo", "").has("element.fields.hp", 10)
	})
}

func TestARemovalReachesAnotherServerAnExportAndAnUpgrade(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		other := tb.on(startHost(t, tb.store, crypt(t), noLimits))
		other.ana.act(tb.hero, "hurt", `"amount":1`).ok()
		tb.gm.do("DELETE", tb.hero, "").ok()
		other.ana.act(tb.hero, "hurt", `"amount":1`).fails(404)
		tb.upgraded(migrated()...)

		moved := tb.on(startHost(t, ":memory:", crypt(t), noLimits))
		must(t, moved.imports(tb.exported()))
		for _, tb := range []*table{moved, other} {
			tb.gm.get(tb.hero).fails(404)
			tb.gm.post(tb.hero+"/restore", "").has("fields.hp", 9, "children.lamp.fields.uses", 100)
			tb.verify()
		}
	})
}
