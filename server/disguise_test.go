package server_test

import (
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

const masqueRules = `
export function disguise(self: ElementRef): void {
  ledger.set(self, "name", "Old man");
  ledger.set(self, "revealed", true);
  report("{name} arrives.");
}

export function plant(self: ElementRef, spy: ElementRef): void {
  ledger.setRefs(self, "band", [spy]);
}

export function wear(self: ElementRef): void {
  secretly(() => ledger.set(element.children(self, "deck").slice(-1)[0], "marks", 99));
}

export function flail(self: ElementRef, foe: ElementRef): void {
  if (dice.roll("1d6") > 0) refuse("A miss.");
}
`

// inMasque is inArena, with rules that could give a hidden thing away in passing.
func inMasque(t *testing.T, test func(t *testing.T, tb *table)) {
	t.Parallel()
	const source, beast = `"source": "rules/masque.ts"`, `{ "optionsFrom": { "sheets": ["beast"] } }`
	book := edited(t, "testdata/arena",
		"rules/masque.ts", "", masqueRules,
		"rules/whole.ts", "", `export function whole(self: ElementRef): boolean { return element.var(self, "marks") < 50; }`,
		"schemas/thing.json", `"actions"`,
		`"invariants": [{ "id": "whole", "name": "It is whole", "source": "rules/whole.ts" }], "actions"`,
		"schemas/beast.json", `"actions": [`, `"actions": [{ "id": "disguise", "name": "Disguise", `+source+` },`,
		"schemas/fighter.json", `"actions": [`, `"actions": [{ "id": "wear", "name": "Wear", `+source+` },
			{ "id": "flail", "name": "Flail", `+source+`, "inputs": { "foe": `+beast+` } },
			{ "id": "plant", "name": "Plant", "access": "gm", `+source+`, "inputs": { "spy": `+beast+` } },`)
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, book, noLimits).newTable()
		test(t, tb)
		tb.verify()
	})
}

func TestAnActionThatShowsASheetInDisguiseKeepsItsEarlierName(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		tb.gm.act(tb.gm.beast("Dragon", false), "disguise", "").ok()
		tb.bo.get("/log").holds("Old man arrives.").lacks("Dragon")
	})
}

func TestAnUndoNamesNoMoreThanItsActionDid(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		troll := tb.gm.beast("Troll", false)
		tb.gm.rob(troll, tb.hero, 1).ok()
		tb.gm.patch(troll, `{"readers":"all"}`).ok()
		tb.gm.post(troll+"/undo", "").ok()
		tb.bo.get("/log").holds("“Someone robs Ash.”").lacks("Troll")
		tb.bo.get(tb.hero + "/history").lacks("Troll")
	})
}

func TestInputsNameNoTargetThatTheLineDoesNot(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		lurker := tb.gm.beast("Lurker", false)
		attack := func() {
			tb.gm.rob(tb.hero, lurker, 1).ok()
			tb.gm.aim(tb.hero, "flail", "foe", lurker).fails(422, "A miss.")
		}
		attack()
		tb.bo.get(tb.hero + "/history").lacks(idOf(lurker))
		tb.gm.act(lurker, "set-revealed", `"revealed":true`).ok()
		tb.bo.get(tb.hero + "/history").holds("Ash robs Someone.").lacks(idOf(lurker))
		attack()
		tb.bo.get(tb.hero+"/history").has("entries.3.inputs.victim", idOf(lurker), "entries.4.inputs.foe", idOf(lurker))
	})
}

func TestAGMsActionThatOnlyListsAnUnknownSheetLeavesPlayersNoEntry(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		tb.gm.aim(tb.hero, "plant", "spy", tb.gm.beast("Spy", false)).ok()
		tb.ana.get(tb.hero+"/history").has("entries.#", 1)
		tb.gm.get(tb.hero+"/history").has("entries.#", 2)
	})
}

func TestABrokenInvariantDoesNotCountASecretCollection(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		for _, u := range []user{tb.ana, tb.gm} {
			u.act(tb.hero, "wear", "").fails(422, "It is whole").lacks("deck")
		}
	})
}

func TestASecretElementGetsNoShareLinkAndIsNotShownByAnEarlierOne(t *testing.T) {
	inMasque(t, func(t *testing.T, tb *table) {
		card := tb.ana.act(tb.hero, "draw", "").ok().text("element.collections.hand.0.id")
		tb.ana.post("/elements/"+card+"/links", "").fails(422, "secret")
		tb.ana.act("/elements/"+card, "play", "").ok()
		link := strings.TrimPrefix(tb.ana.post("/elements/"+card+"/links", "").ok().text("link"), "/shared")
		tb.stranger().get("/shared/sheet" + link).holds("Ace")
		tb.ana.post(tb.hero+"/undo", "").ok()
		tb.stranger().get("/shared/sheet" + link).fails(404)
	})
}

func TestStreamsHearWhomAnUpgradeShowsOrHides(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		troll := tb.gm.beast("Troll", true)
		events := tb.bo.follow()
		upgradeTo := func(book []byte) {
			service, err := campaign.Open(t.Context(), campaign.Options{Store: tb.store, Bundle: book})
			must(t, err)
			defer service.Close()
			result, err := service.Upgrade(t.Context(), tb.id, migration.UpgradeOptions{})
			must(t, err)
			same(t, result.Refusals, nil)
		}
		aboutTroll := func() (found []string) {
			for _, event := range events.until("rulebook") {
				if event.at("gone") == idOf(troll) {
					found = append(found, "gone")
				} else if event.at("changed") == idOf(troll) && event.at("revealed") == true {
					found = append(found, "revealed")
				}
			}
			return found
		}
		upgradeTo(edited(t, "testdata/arena", "schemas/beast.json", `"seen": "revealed", "public": ["mood"],`, ""))
		same(t, aboutTroll(), []string{"gone"})
		upgradeTo(arena(t))
		same(t, aboutTroll(), []string{"revealed"})
	})
}
