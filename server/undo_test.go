package server_test

import "testing"

func TestUndoDoesNotOvershootAClamp(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "hurt", `"amount":2`).ok()
		tb.ana.act(tb.hero, "heal", `"amount":50`).has("element.fields.hp", 10)
		tb.ana.post(tb.hero+"/undo", `{"seq":2}`).fails(409)
		tb.ana.post(tb.hero+"/undo", `{"seq":3}`).has("element.fields.hp", 8)
		tb.ana.post(tb.hero+"/undo", "").has("element.fields.hp", 10)
		tb.ana.post(tb.hero+"/undo", "").fails(422, "no action to undo")
		tb.bo.get(tb.hero+"/history").has("entries.#", 5, "entries.3.undoes", 3, "entries.4.undoes", 2, "entries.4.writes.0.new", 10)
		tb.bo.get("/log").has("lines.-1.text", "Ana undoes the last action (Ash: Hurt): “Ash takes 2”")
	})
}

func TestAPlayerCannotUndoAHitOrDice(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "earn", `"amount":5`).ok()
		tb.ana.get(tb.hero+"/history").has("entries.-1.mayUndo", true)
		tb.bo.get(tb.hero+"/history").has("entries.-1.mayUndo", false)
		for _, last := range []func() answer{
			func() answer { return tb.gm.act(tb.hero, "hurt", `"amount":4`) },
			func() answer { return tb.ana.act(tb.hero, "gamble", `"outcome":"win"`) },
			func() answer { return tb.ana.spend(tb.hero, tb.ana.roll(tb.hero)) },
		} {
			last().ok()
			tb.ana.get(tb.hero + "/history").lacks(`"mayUndo":true`)
			tb.ana.post(tb.hero+"/undo", "").fails(403, "only a GM")
			tb.ana.post(tb.hero+"-2/undo", "").fails(403, "only a GM")
			tb.gm.post(tb.hero+"/undo", "").has("element.fields.hp", 10, "element.fields.gold", 5)
		}
		tb.bo.post(tb.hero+"/undo", "").fails(403)
		tb.ana.post(tb.hero+"/undo", "").has("element.fields.gold", 0)
	})
}

func TestUndoRestoresChildrenAndTellsTheActionsAudience(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for _, name := range []string{"Rope", "Salt", "Key"} {
			tb.ana.act(tb.hero, "take", `"name":"`+name+`"`).ok()
		}
		tb.ana.act(tb.hero, "take", `"name":"Anvil"`).fails(422, "pack")
		before := tb.ana.get(tb.hero)
		salt := before.text("collections.pack.1.id")
		tb.ana.patch("/me", `{"audience":"gm"}`).ok()
		tb.ana.act(tb.hero, "lose", `"item":"`+before.text("children.lamp.id")+`"`).fails(422, "member of pack")
		tb.ana.act(tb.hero, "lose", `"item":"`+salt+`"`).has("element.collections.pack.#", 2)
		tb.ana.get("/elements/" + salt).fails(404)
		tb.ana.get(tb.hero+"/history").has("entries.-1.inputs.item", salt, "entries.-1.writes.0.member.name", "Salt")
		same(t, tb.gm.post(tb.hero+"/undo", "").ok().at("element.collections"), before.at("collections"))
		tb.ana.get("/log").has("lines.#", 1, "lines.0.whisper", true)
		same(t, tb.bo.log(), []string{})
	})
}
