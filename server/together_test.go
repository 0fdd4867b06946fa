package server_test

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

var arenaOnce struct {
	sync.Mutex
	bundle []byte
}

func arena(t testing.TB) []byte {
	arenaOnce.Lock()
	defer arenaOnce.Unlock()
	if arenaOnce.bundle == nil {
		arenaOnce.bundle = compilertest.Build(t, "testdata/arena").Bundle
	}
	return arenaOnce.bundle
}

// inArena is atTable, on a rulebook whose sheets act on each other and keep secrets.
func inArena(t *testing.T, test func(t *testing.T, tb *table)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, arena(t), noLimits).newTable()
		test(t, tb)
		tb.verify()
	})
}

func idOf(element string) string { return strings.TrimPrefix(element, "/elements/") }

func (u user) fighter(name, readers string) string {
	u.t.Helper()
	return u.create(fmt.Sprintf(`{"parameters":{"name":%q},"readers":%s}`, name, readers))
}

func (u user) beast(name string, revealed bool) string {
	u.t.Helper()
	beast := u.create(fmt.Sprintf(`{"framework":"beast","parameters":{"name":%q}}`, name))
	u.act(beast, "set-revealed", fmt.Sprint(`"revealed":`, revealed)).ok()
	return beast
}

// aim acts with one target, and any further inputs.
func (u user) aim(element, action, input, target string, more ...string) answer {
	return u.act(element, action, strings.Join(append(more, fmt.Sprintf("%q:%q", input, idOf(target))), ","))
}

func (u user) rob(element, victim string, gold int) answer {
	return u.aim(element, "rob", "victim", victim, fmt.Sprint(`"gold":`, gold))
}

func TestAnOnlookerHasOnlyTheNameAndThePublicFields(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		events := tb.bo.follow()
		troll := tb.gm.beast("Troll", false)
		tb.gm.act(troll, "find", `"what":"Club"`).ok()
		tb.bo.get(troll).fails(404)
		tb.gm.act(troll, "set-revealed", `"revealed":true`).ok()
		events.next().has("changed", idOf(troll), "revealed", true, "line", nil)

		public := map[string]any{"name": "Troll", "mood": "calm"}
		tb.bo.get(troll).has("fields", public, "onlooker", true, "owners.#", 0, "collections", map[string]any{}).lacks("Club")
		tb.bo.get("/elements").has("elements.1.fields", public, "elements.1.combat.health", nil, "elements.1.combat.status.mood", "calm")
		tb.gm.get("/elements").has("elements.1.combat.health", 100, "elements.1.onlooker", nil)
		for _, a := range []answer{
			tb.bo.get(troll + "/history"), tb.bo.get(troll + "/fields/gold/explain"), tb.bo.get(troll + "/fields/mood/explain"),
			tb.bo.get(troll + "/links"), tb.bo.act(troll, "find", `"what":"x"`), tb.bo.post(troll+"/undo", ""),
			tb.bo.patch(troll, `{"readers":"all"}`), tb.bo.do("DELETE", troll, ""),
		} {
			a.fails(403)
		}
		missing := tb.bo.get(troll + "-9").fails(404).body
		for _, a := range []answer{tb.bo.get(troll + "-2"), tb.bo.get(troll + "-2/history"), tb.bo.act(troll+"-2", "mark", "")} {
			same(t, a.fails(404).body, missing)
		}

		tb.gm.act(troll, "find", `"what":"Rock"`).ok()
		tb.gm.act(troll, "set-mood", `"mood":"angry"`).ok()
		events.next().has("changed", idOf(troll), "version", tb.gm.get(troll).at("version"))
		for range 3 {
			tb.gm.post(troll+"/undo", "").ok()
		}
		events.next().has("changed", idOf(troll))
		events.next().has("gone", idOf(troll))
		tb.bo.get("/elements").has("elements.#", 1)
	})
}

func TestATargetIsAnySheetThatTheActorKnows(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		hidden, seen, removed := tb.gm.beast("Lurker", false), tb.gm.beast("Troll", true), tb.gm.beast("Ghost", true)
		tb.gm.do("DELETE", removed, "").ok()
		nothing := tb.ana.rob(tb.hero, "aaaaaaaaaaaaaaaa", 1).fails(422, `"input":"victim"`).body
		for _, wrong := range []string{hidden, removed, seen + "-2", "x"} {
			same(t, tb.ana.rob(tb.hero, wrong, 1).fails(422).body, nothing)
		}
		tb.ana.act(tb.hero, "tax", fmt.Sprintf(`"payers":[%q,%q]`, idOf(seen), idOf(hidden))).fails(422, "payers")
		tb.ana.aim(tb.hero, "give", "to", seen).fails(422, `"input":"to"`)
		tb.ana.rob(tb.hero, seen, 500).fails(422, "too little")
		tb.ana.rob(tb.hero, tb.hero, 1).has("element.fields.gold", 100)
		tb.ana.keyed("once").rob(tb.hero, seen, 30).has("element.fields.gold", 130)
		tb.ana.keyed("once").rob(tb.hero, seen, 30).has("element.fields.gold", 130)
		tb.gm.get(seen).has("fields.gold", 70)
		tb.gm.rob(tb.hero, hidden, 1).ok()

		brin := tb.bo.fighter("Brin", `"all"`)
		tb.ana.aim(tb.hero, "gamble", "rival", brin, `"cheat":true`).fails(422, "Caught")
		tb.bo.get(brin).has("fields.gold", 100, "version", 1)
		tb.ana.get(tb.hero+"/history").has("entries.-1.kind", "failed", "entries.-1.inputs.rival", idOf(brin)).lacks(idOf(hidden), "Lurker")
	})
}

func TestAReportReachesFurtherThanTheRestOfItsLine(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		cy := tb.gm.invite("Cy", "player")
		brin, lurker := tb.bo.fighter("Brin", `[]`), tb.gm.beast("Lurker", false)
		events := tb.bo.follow()
		tb.gm.rob(lurker, brin, 5).ok()
		events.next().has("line.text", "Someone robs Brin.", "line.actor", nil, "changed", nil).lacks(idOf(lurker), "Lurker", "Rob")
		events.next().has("changed", idOf(brin), "line", nil)
		same(t, cy.log(), []string{})
		tb.gm.get("/log").has("lines.-1.text", "Lurker eyes Brin. Lurker robs Brin.")
		tb.bo.get(brin+"/history").has("entries.1.writes.#", 1, "entries.1.writes.0.new", 95, "entries.1.actor", nil,
			"entries.1.action", nil, "entries.1.line.text", "Someone robs Brin.", "entries.1.inputs", nil).lacks(idOf(lurker))

		// Whoever was not known then stays Someone, and whoever is not known now becomes so.
		tb.gm.act(lurker, "set-revealed", `"revealed":true`).ok()
		tb.gm.rob(lurker, brin, 5).ok()
		same(t, tb.bo.log(), []string{"Someone robs Brin.", "Lurker robs Brin."})
		same(t, cy.log(), []string{"Lurker robs Someone."})
		tb.bo.get(brin+"/history").has("entries.1.action", nil, "entries.2.action.name", "Rob", "entries.2.actor.name", "Gwen")
		tb.gm.post(brin+"/undo", "").ok()
		cy.get("/log").has("lines.0.undone", true, "lines.1.undoes.text", "Lurker robs Someone.").lacks(idOf(brin), "Brin")
		tb.gm.do("DELETE", lurker, "").ok()
		tb.bo.with("Accept-Language", "en").get("/log").has("lines.1.text", "Someone robs Brin.").lacks(idOf(lurker), "Lurker")
		same(t, cy.log(), []string{})

		// A player's own setting holds their reports back too.
		tb.bo.patch("/me", `{"audience":"gm"}`).ok()
		tb.bo.rob(brin, tb.hero, 1).ok()
		same(t, tb.ana.log(), []string{})
		tb.bo.patch("/me", `{"audience":"everyone"}`).ok()
		tb.bo.act(brin, "tax", fmt.Sprintf(`"payers":[%q,%q]`, idOf(brin), idOf(tb.hero))).ok()
		same(t, tb.ana.log(), []string{"Someone, Ash pay."})
	})
}

func TestAnUndoRevertsEverySheetOrNone(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		brin := tb.bo.fighter("Brin", `"all"`)
		tb.ana.act(tb.hero, "find", `"what":"Rope"`).ok()
		before := tb.ana.get(tb.hero)
		tb.ana.aim(tb.hero, "give", "to", brin).has("element.collections.pack.#", 0)
		tb.bo.get(brin+"/history").has("entries.1.writes.0.member.name", "Rope", "entries.1.mayUndo", false)
		tb.bo.post(brin+"/undo", "").fails(403, "only a GM")

		tb.bo.act(brin, "find", `"what":"Salt"`).ok()
		tb.ana.get(tb.hero+"/history").has("entries.-1.mayUndo", false)
		tb.ana.post(tb.hero+"/undo", "").fails(409, "not-last")
		tb.bo.post(brin+"/undo", "").ok()
		tb.bo.do("DELETE", brin, "").ok()
		tb.ana.post(tb.hero+"/undo", "").fails(409, "not-last")
		tb.gm.post(brin+"/restore", "").ok()
		tb.ana.get(tb.hero+"/history").has("entries.-1.mayUndo", true)

		tb.gm.post(brin+"/undo", "").has("element.id", idOf(brin), "element.collections.pack.#", 0)
		tb.ana.get(tb.hero).has("collections", before.at("collections"))
		tb.bo.post(brin+"/undo", "").fails(422, "nothing-to-undo")
		tb.ana.post(tb.hero+"/undo", "").has("element.collections.pack.#", 0)
	})
}

func TestRulesMakeAndRemoveSheets(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		summoned := tb.ana.act(tb.hero, "summon", "").has("element.refs.band.#", 1)
		band := tb.gm.get(tb.hero).has("refs.band.#", 2, "refs.band.0", summoned.at("element.refs.band.0"))
		squire, wolf := "/elements/"+band.text("refs.band.0"), "/elements/"+band.text("refs.band.1")
		same(t, tb.gm.get("/elements?limit=2&after=4").column("elements", "name"), []string{"Squire", "Wolf"})
		tb.ana.get(squire).has("owners", []string{tb.ana.id}, "readers.#", 0)
		tb.gm.get(wolf).has("owners.#", 0)
		tb.ana.get(squire+"/history").has("entries.#", 1, "entries.0.created", true, "entries.0.action.id", "summon")
		tb.ana.get(tb.hero+"/history").has("entries.-1.writes.0.op", "refs", "entries.-1.writes.0.new.#", 1).lacks(idOf(wolf))
		tb.bo.get(tb.hero).has("refs.band.#", 0)
		same(t, tb.ana.log(), []string{"Squire, Someone come."})

		// A server that has none of the sheets in memory follows the refs too, and to sheets that the actor does not know.
		tb.ana.at(startHost(t, tb.store, arena(t), noLimits).url).act(tb.hero, "levy", "").has("element.fields.gold", 102)
		tb.ana.act(tb.hero, "dismiss", "").has("element.refs.band.#", 0)
		tb.gm.get("/elements?removed=true").has("elements.#", 2)
		tb.gm.act(tb.hero, "levy", "").has("element.fields.gold", 102)
		tb.gm.post(tb.hero+"/undo", "").ok()
		tb.ana.post(tb.hero+"/undo", "").has("element.refs.band.#", 1)
		tb.gm.get(wolf+"/history").has("entries.-2.removed", true, "entries.-1.returned", true)
		tb.ana.post(tb.hero+"/undo", "").has("element.fields.gold", 100)
		for range 2 {
			tb.ana.keyed("once").post(squire+"/undo", "").has("element.removed", true)
		}
		tb.gm.get("/elements").has("elements.#", 1)
		tb.gm.get("/elements?removed=true").has("elements.#", 0)
		tb.gm.post(wolf+"/restore", "").fails(404)

		tb.ana.act(tb.hero, "retire", "").has("element.removed", true)
		tb.ana.get(tb.hero).fails(404)
		tb.gm.post(tb.hero+"/restore", "").has("refs.band.#", 0)
	})
}

func TestOnlyThoseOfferedAFrameworkMakeItsSheets(t *testing.T) {
	t.Parallel()
	tb := startHost(t, ":memory:", arena(t), noLimits).newTable()
	tb.ana.post("/elements", `{"framework":"beast","preset":"nothing"}`).fails(403)
	tb.ana.post("/elements", `{"framework":"beats"}`).fails(422, "unknown-framework").lacks("beast")
	tb.gm.post("/elements", `{"framework":"beats"}`).fails(422, `"near":"beast"`)
	tb.gm.post("/elements", `{"framework":"thing","parameters":{"name":"Rope"}}`).fails(403)
}

// Each copy sets its own gold to one more than the other's. Had both read before either wrote, the two would differ
// by as much as before; one after the other, the second ends one ahead.
func TestASheetThatIsOnlyReadCountsToo(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		brin := tb.bo.fighter("Brin", `"all"`)
		bo := tb.bo.at(startHost(t, tb.store, arena(t), noLimits).url)
		gold := func(sheet string) float64 { return tb.gm.get(sheet).at("fields.gold").(float64) }
		for range 10 {
			tb.ana.rob(tb.hero, brin, 5).ok()
			same(t, together(2, func(i int) answer {
				if i == 0 {
					return tb.ana.aim(tb.hero, "copy", "model", brin)
				}
				return bo.aim(brin, "copy", "model", tb.hero)
			}), map[int]int{200: 2})
			same(t, math.Abs(gold(tb.hero)-gold(brin)), 1)
		}
	})
}
