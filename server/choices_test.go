package server_test

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

const pupils = "/frameworks/pupil"

// academy has a hundred more arts of fire than its file lists.
func academy(t testing.TB) []byte {
	archive, err := os.ReadFile("testdata/academy.txtar")
	must(t, err)
	rows := "rain,Rain,water,3\n"
	for i := range 100 {
		rows += fmt.Sprintf("art-%d,Art %d,fire,3\n", i, i)
	}
	text := strings.Replace(string(archive), "rain,Rain,water,3\n", rows, 1)
	return compilertest.Build(t, compilertest.Write(t, text)).Bundle
}

// loadedDice show the faces that they are given, and then ones.
type loadedDice struct {
	sync.Mutex
	faces []int
}

func (d *loadedDice) load(faces ...int) {
	d.Lock()
	defer d.Unlock()
	d.faces = faces
}

func (d *loadedDice) Face(low, _ int) (face int, _ error) {
	d.Lock()
	defer d.Unlock()
	if len(d.faces) == 0 {
		return low, nil
	}
	face, d.faces = d.faces[0], d.faces[1:]
	return face, nil
}

func enrol(t *testing.T, store string) (*table, *loadedDice) {
	loaded := new(loadedDice)
	options := campaign.Options{Store: store, Bundle: academy(t), OperatorToken: operatorToken, Dice: loaded}
	service, err := campaign.Open(t.Context(), options)
	must(t, err)
	t.Cleanup(func() { must(t, service.Close()) })
	h := &host{t: t, store: store, service: service, url: startHostOn(t, service, noLimits)}
	return h.newTable(), loaded
}

func atAcademy(t *testing.T, test func(t *testing.T, tb *table, loaded *loadedDice)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb, loaded := enrol(t, store)
		test(t, tb, loaded)
		tb.verify()
	})
}

func (u user) pupil(name, readers string) string {
	return u.create(fmt.Sprintf(`{"preset":"ash","parameters":{"name":%q},"readers":%s}`, name, readers))
}

func TestAConstructorsRollIsItsMembersUntilItIsSpent(t *testing.T) {
	atAcademy(t, func(t *testing.T, tb *table, loaded *loadedDice) {
		roll := func(u user, input string, faces ...int) answer {
			loaded.load(faces...)
			return u.post(pupils+"/rolls", `{"input":"`+input+`"}`)
		}
		create := func(u user, wit, grit, luck answer) answer {
			return u.post("/elements", fmt.Sprintf(
				`{"parameters":{"name":"Al","house":"air"},"readers":"all","rolls":{"wit":%q,"grit":%q,"luck":%q}}`,
				wit.text("id"), grit.text("id"), luck.text("id")))
		}
		tb.ana.post("/elements", `{"parameters":{"name":"Al","house":"air"}}`).fails(422, "needs a roll of 3d6")
		tb.ana.post("/elements", `{"parameters":{"name":"Al","house":"air","wit":18}}`).fails(422, "rolled by the server")
		roll(tb.ana, "name").fails(422, "no rolled input")
		roll(tb.ana, "doom").fails(422, "no rolled input")
		tb.ana.post("/frameworks/thing/rolls", `{"input":"name"}`).fails(403)

		first := roll(tb.ana, "wit", 6, 6, 6).has("total", 18, "rerolls", 0, "expires", nil)
		wit := roll(tb.ana.keyed("again"), "wit", 1, 1, 2).has("total", 4, "rerolls", 1)
		roll(tb.ana.keyed("again"), "wit", 6, 6, 6).has("id", wit.text("id"), "total", 4)
		grit, luck := roll(tb.ana, "grit", 4, 4, 4), roll(tb.ana, "luck", 5)
		tb.ana.get(pupils+"/rolls").has("rolls.wit.total", 4, "rolls.luck.id", luck.text("id"))
		tb.bo.get(pupils+"/rolls").has("rolls.wit", nil)
		tb.gm.get("/log").has("lines.#", 4, "lines.0.whisper", true).holds("(Pupil: Wit)")
		tb.bo.get("/log").has("lines.#", 0)

		create(tb.bo, grit, wit, luck).fails(409, "roll-gone")
		create(tb.ana, first, grit, luck).fails(409, "roll-gone")
		create(tb.ana, grit, grit, luck).fails(409, "roll-gone")
		create(tb.ana, grit, luck, wit).fails(409, "roll-gone")
		create(tb.ana, wit, grit, luck).fails(422, "A wit of 4 is too little.")
		loaded.load(3)
		made := together(4, func(int) answer { return create(tb.ana, grit, wit, luck) })
		same(t, made, map[int]int{200: 1, 409: 3})
		sheet := "/elements/" + tb.ana.get("/elements").text("elements.-1.id")
		tb.ana.get(sheet).has("fields.wit", 12, "fields.grit", 4, "fields.luck", 5, "fields.doom", nil)
		tb.bo.get("/log").has("lines.0.rolls.#", 3, "lines.0.rerolls", nil)
		tb.gm.get("/log").has("lines.-1.rolls.#", 4, "lines.-1.rerolls", 1)
		roll(tb.ana, "wit").has("rerolls", 0)

		// A preset's totals may be swapped, and neither copied nor changed.
		fromPreset := func(totals string) answer {
			return tb.bo.post("/elements", `{"preset":"ash","parameters":{`+totals+`}}`)
		}
		fromPreset(`"wit":15,"grit":8`).has("fields.wit", 15, "fields.grit", 8)
		fromPreset(`"wit":15`).fails(422)
		fromPreset(`"wit":15,"grit":15`).fails(422)
		fromPreset(`"wit":9`).fails(422, "rolled by the server")
	})
}

func TestAnOfferFollowsTheInputsInTheReadersLanguage(t *testing.T) {
	atAcademy(t, func(t *testing.T, tb *table, _ *loadedDice) {
		french := tb.ana.with("Accept-Language", "fr")
		french.post(pupils+"/options", `{"parameters":{"name":"Al"}}`).
			has("summaries.who.text", "Welcome, Al.", "summaries.body", nil, "options.art", nil, "problems.#", 4)
		french.post(pupils+"/options", `{"preset":"ash","parameters":{"house":"water"}}`).
			has("summaries.body.text", "Le total est de 23.", "options.art.#", 1, "options.art.0.label", "Pluie", "problems.0.input", "art")
		tb.ana.post(pupils+"/options", `{"preset":"ash","parameters":{"house":"fire"}}`).
			has("options.art.-2.label", "Ward (ward-1)", "options.art.-1.label", "Ward (ward-2)")
		tb.ana.post("/elements", `{"preset":"ash","parameters":{"house":"water","art":"flood"}}`).fails(422, "one of its options")

		al := tb.ana.pupil("Al", `"all"`)
		tb.ana.post(al+"/actions/learn/options", "").has("options.arts", nil)
		tb.ana.act(al, "learn", `"house":"water"`).fails(422, `"want":"bounds"`)
		tb.ana.act(al, "learn", `"house":"water","arts":["rain"]`).ok()
		tb.ana.act(al, "learn", `"house":"water","arts":["rain"]`).fails(422, "one of its options")
		tb.ana.act(al, "learn", `"house":"air"`).ok()
		tb.bo.post(al+"/actions/learn/options", "").fails(403)

		tb.ana.post(al+"/actions/rest/options", "").has("options.dream.#", 0, "problems.#", 0).lacks("men")
		tb.ana.onPages().get(al + "/actions/rest").ok().lacks("men")
		tb.gm.post(al+"/actions/rest/options", "").has("options.omen.1.value", "Omen 1")
		tb.ana.act(al, "rest", "").ok()
	})
}

func TestAMemberIsOfferedOnlyTheElementsThatTheyCouldFetch(t *testing.T) {
	atAcademy(t, func(t *testing.T, tb *table, _ *loadedDice) {
		al, open, closed := tb.ana.pupil("Al", `"all"`), tb.bo.pupil("Ben", `"all"`), tb.gm.pupil("Cy", `[]`)
		tb.ana.aim(al, "feud", "rival", open).ok()
		tb.ana.aim(al, "feud", "rival", closed).ok()
		offer := func(u user, rival string) answer {
			return u.post(al+"/actions/pinch/options", `{"inputs":{"rival":"`+idOf(rival)+`"}}`)
		}
		pinch := func(u user, rival, things string) answer {
			return u.aim(al, "pinch", "rival", rival, `"things":[`+things+`]`)
		}
		offer(tb.ana, closed).has("options.rival.#", 2, "options.things.#", 0)
		hidden := offer(tb.gm, closed).has("options.things.#", 3, "options.things.1.label", "Pen (2)").text("options.things.2.value")
		same(t, pinch(tb.ana, closed, `"`+hidden+`"`).fails(422).body, pinch(tb.ana, closed, `"`+idOf(closed)+`-99"`).body)

		french := tb.ana.with("Accept-Language", "fr")
		pen := offer(french, open).has("options.things.0.label", "Plume").text("options.things.0.value")
		pinch(french, open, "").fails(422, "Al ne prend rien à Ben.")
		pinch(tb.ana, open, `"`+pen+`"`).has("element.collections.bag.#", 4)
		same(t, french.log(), []string{"Al chipe : Plume."})
		pinch(tb.gm, closed, `"`+hidden+`"`).ok()
		tb.bo.get(al+"/history").has("entries.-2.inputs.things", []string{pen}, "entries.-1.inputs.things.#", 0).lacks(hidden)

		tb.ana.post(al+"/actions/palm/options", "").has("options.card.#", 1, "options.card.0.label", "Ace of Al")
		card := tb.gm.post(al+"/actions/palm/options", "").has("options.card.1.label", "Ace of Ben · Ben").text("options.card.1.value")
		tb.ana.act(al, "palm", `"card":"`+card+`"`).fails(422)
		tb.gm.act(al, "palm", `"card":"`+card+`"`).ok()
		tb.ana.get(al + "/history").ok().lacks(card)

		bag := tb.ana.get(al).ok()
		dropped := []string{bag.text("collections.bag.2.id"), bag.text("collections.bag.0.id")}
		tb.ana.act(al, "drop", fmt.Sprintf(`"things":[%q,%q]`, dropped[0], dropped[1])).has("element.collections.bag.#", 3)
		tb.bo.get(al+"/history").has("entries.-1.inputs.things", dropped)
	})
}
