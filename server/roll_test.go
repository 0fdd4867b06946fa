package server_test

import (
	"testing"
	"time"
)

func TestARollIsSpentOnce(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		roll := tb.ana.roll(tb.hero).ok()
		tb.ana.post(tb.hero+"/actions/check", `{"inputs":{"fumble":true},"rolls":{"roll":"`+roll.text("id")+`"}}`).fails(422, "Not now")
		same(t, together(16, func(int) answer { return tb.ana.spend(tb.hero, roll) }), map[int]int{200: 1, 409: 15})
		tb.ana.get(tb.hero).has("fields.gold", roll.at("total"))
		tb.bo.get("/log").has("lines.#", 2, "lines.0.label", "Roll", "lines.0.rolls.0.dice.pools.0.dice.0.face", roll.at("total"),
			"lines.1.text", "Ash checks with "+roll.text("total"))
		tb.gm.post(tb.hero+"/undo", "").has("element.fields.gold", 0)
		tb.ana.spend(tb.hero, roll).fails(409, "spent or cancelled")
	})
}

func TestOnlyTheServerRollsAndOnlyForOneUse(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.gm.patch(tb.hero, `{"owners":["`+tb.ana.id+`","`+tb.bo.id+`"]}`).ok()
		roll, other, elsewhere := tb.ana.roll(tb.hero).ok(), tb.ana.create(`{"preset":"ash"}`), tb.newTable()
		tb.ana.act(tb.hero, "check", `"roll":20`).fails(422, "rolled by the server")
		tb.gm.act(tb.hero, "check", `"roll":20`).fails(422, "rolled by the server")
		tb.ana.act(tb.hero, "check", "").fails(422, "needs a roll")
		tb.bo.spend(tb.hero, roll).fails(422, "You made no roll")
		tb.gm.spend(tb.hero, roll).fails(422, "You made no roll")
		tb.ana.spend(other, roll).fails(422, "You made no roll")
		elsewhere.ana.spend(elsewhere.hero, roll).fails(422, "You made no roll")
		tb.ana.post(tb.hero+"/actions/earn", `{"rolls":{"amount":"`+roll.text("id")+`"}}`).fails(422, "no rolled input")
		tb.ana.post(tb.hero+"/actions/check/rolls", `{"input":"fumble"}`).fails(422, "no rolled input")
		tb.ana.spend(tb.hero, roll).has("element.fields.gold", roll.at("total"))
	})
}

func TestRerollingCannotBeHidden(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.patch("/me", `{"audience":"self"}`).ok()
		cancelled, expired := tb.ana.roll(tb.hero).ok(), tb.ana.roll(tb.hero).ok()
		tb.ana.spend(tb.hero, cancelled).fails(409, "cancelled")
		tb.ahead.Add(int64(15 * time.Minute))
		tb.ana.spend(tb.hero, expired).fails(409, "expired after 15 minutes")
		kept := tb.ana.roll(tb.hero).has("rerolls", 2)
		tb.ahead.Add(int64(14 * time.Minute))
		tb.ana.spend(tb.hero, kept).ok()
		tb.gm.get(tb.hero+"/history").has("entries.-1.rerolls", 2, "entries.-1.rolls", nil, "entries.-1.line", nil)
		tb.bo.get(tb.hero+"/history").has("entries.-1.rerolls", nil)
		same(t, tb.gm.log(), []string{})
		tb.ana.spend(tb.hero, tb.ana.roll(tb.hero).has("rerolls", 0)).ok()
		tb.ana.get("/log").has("lines.3.rerolls", 2, "lines.-1.rerolls", nil)
	})
}

func TestARulesDiceAreShownEvenIfItFails(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		gold := tb.ana.act(tb.hero, "gamble", `"outcome":"win"`).ok().at("element.fields.gold")
		tb.ana.act(tb.hero, "gamble", `"outcome":"refuse"`).fails(422, "The house says no")
		tb.ana.act(tb.hero, "gamble", `"outcome":"fault"`).fails(422, "rule-fault")
		tb.ana.get(tb.hero).has("fields.gold", gold)
		tb.bo.get("/log").has("lines.#", 3, "lines.0.rolls.0.dice.total", gold, "lines.1.kind", "failed", "lines.2.rolls.0.dice.pools.0.dice.#", 2).
			holds("Ash: Gamble has no effect (2d6: [")
		tb.bo.get(tb.hero+"/history").has("entries.#", 4, "entries.2.writes.#", 0, "entries.3.writes.#", 0)
	})
}

func TestTheDiceTrayFollowsTheMembersSetting(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.bo.post("/rolls", `{"dice":"1d1+1"}`).has("total", 2)
		tb.gm.patch("/me", `{"audience":"self"}`).ok()
		tb.gm.post("/rolls", `{"dice":"2d1"}`).ok()
		same(t, tb.ana.log(), []string{"Bo rolls 1d1+1: [1] = 2"})
		tb.gm.get("/log").has("lines.0.whisper", false, "lines.1.whisper", true)
	})
}
