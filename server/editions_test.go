package server_test

import (
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/runtime"
)

// rewrite replaces a text in the campaign's entries, as another engine might have written them.
func (tb *table) rewrite(text, replacement string) {
	execSQL(tb.t, tb.store, fmt.Sprintf(`UPDATE entries SET body = replace(body, '%s', '%s') WHERE campaign = '%s'`, text, replacement, tb.id))
}

func (tb *table) asOfTheFirstEdition() { tb.rewrite(fmt.Sprintf(`"edition":%d,`, runtime.Edition), "") }

// verdict wants the differences and the notes to hold these texts, or for "" to be none.
func (tb *table) verdict(differs, notes string) {
	tb.t.Helper()
	v, err := archive.Verify(tb.t.Context(), tb.service, tb.id)
	must(tb.t, err)
	for wanted, found := range map[*string][]string{&differs: v.Differences, &notes: v.Notes} {
		if text := strings.Join(found, "\n"); (*wanted == "") != (text == "") || !strings.Contains(text, *wanted) {
			tb.t.Errorf("verify found %q, wanted %q", found, *wanted)
		}
	}
}

func TestVerifyGoesOnFromWhatAnEarlierEditionRecorded(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for _, c := range []struct{ name, text, replacement, note string }{
			{"other arithmetic", `"amount":3`, `"amount":2`, "(action): changes.0.new is stored as 7, and replays as 8"},
			{"a tighter limit", `"amount":3`, `"amount":300`, "(action): it fails when replayed"},
			{"another creation", `"max_hp":10,"doom"`, `"max_hp":11,"doom"`, "(create): state.root.values.hp"},
			{"another member", `"inputs":{"name":"Rope`, `"inputs":{"name":"Twine`, "(action): changes.0.member.values.name"},
			{"a looser limit", `"outcome":"refuse"`, `"outcome":"win"`, "(failed): it succeeds when replayed"},
		} {
			t.Log(c.name)
			tb := first.newTable()
			tb.playEverything()
			tb.rewrite(c.text, c.replacement)
			tb.verdict(c.note, "")
			tb.asOfTheFirstEdition()
			tb.verdict("", c.note)

			// Later play is held to this edition, whatever its entries claim.
			tb.ana.act(tb.hero, "take", `"name":"Lute"`).ok()
			tb.ana.act(tb.hero, "earn", `"amount":55`).ok()
			tb.verdict("", c.note)
			execSQL(t, tb.store, `UPDATE entries SET body = replace(replace(body, '"amount":55', '"amount":56'),
				'"edition":`+fmt.Sprint(runtime.Edition)+`,', '') WHERE body LIKE '%"amount":55%'`)
			tb.verdict("(action): changes.0.new is stored as", c.note)
		}
	})
}

func TestAnEarlierEditionExcusesNoWriteThatDoesNotFollow(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for edit, says := range map[[2]string]string{
			{`"old":10,"new":7`, `"old":10,"new":9`}: "its write to hp does not follow",
			{`"old":7,"new":6`, `"old":7,"new":7`}:   "state.root.values.hp is stored as 6, and replays as 7",
		} {
			tb := first.newTable()
			tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
			tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
			tb.asOfTheFirstEdition()
			tb.rewrite(edit[0], edit[1])
			tb.verdict(says, "changes.0.new")
		}
	})
}

// playAcross leaves entries of each kind that involve several sheets, and returns the robber and his victim.
func (tb *table) playAcross() (robber, victim string) {
	robber, victim = tb.ana.fighter("Rex", `"all"`), tb.bo.fighter("Vic", `"all"`)
	tb.ana.rob(robber, victim, 7).ok()
	tb.ana.aim(robber, "enlist", "recruit", victim).ok()
	tb.ana.act(robber, "shuffle", "").ok()
	for range 2 {
		tb.ana.act(robber, "summon", "").ok()
	}
	tb.gm.post(robber+"/undo", "").ok()
	tb.ana.act(robber, "levy", "").ok()
	tb.ana.act(robber, "dismiss", "").ok()
	tb.gm.post(robber+"/undo", "").ok()
	return robber, victim
}

func TestVerifyFindsWhatDiffersAcrossSheets(t *testing.T) {
	inArena(t, func(t *testing.T, first *table) {
		for edit, says := range map[string]string{
			`UPDATE entries SET body = replace(body, '"new":93', '"new":99')`:                "others.0.changes.0.new is stored as 99",
			`UPDATE entries SET body = replace(body, '"shuffles":[', '"shuffles":[1,')`:      "(action): ",
			`UPDATE entries SET body = replace(body, '"discarded":true', '"returned":true')`: "(undo): discarded is stored as false",
			`UPDATE trees SET discarded = 0`:                                                 "discarded is stored as false",
			`UPDATE trees SET seen = 1`:                                                      "seen is stored as true",
			`UPDATE entries SET version = version + 1000`:                                    "filed under another element or version",
			`DELETE FROM entries WHERE body LIKE '%"part":1%' AND`:                           "it should have written 1 other elements",
		} {
			tb := first.newTable()
			tb.playAcross()
			if !strings.HasSuffix(edit, "AND") {
				edit += " WHERE"
			}
			execSQL(t, tb.store, edit+" campaign = '"+tb.id+"'")
			tb.verdict(says, "")
		}
	})
}

func TestVerifyGoesOnFromAnEarlierEditionAcrossSheets(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		robber, victim := tb.playAcross()
		tb.rewrite(`"gold":7}`, `"gold":8}`)
		tb.asOfTheFirstEdition()
		tb.ana.rob(robber, victim, 1).ok()
		tb.verdict("", "works out 1 of")
	})
}

func TestEntriesAcrossSheetsAreExportedAndImported(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		robber, _ := tb.playAcross()
		moved := tb.on(startHost(t, campaign.Memory, nil, noLimits))
		must(t, moved.imports(tb.exported()))
		same(t, moved.views(), tb.views())
		same(t, moved.gm.post(robber+"/undo", "").ok().body, tb.gm.post(robber+"/undo", "").ok().body)
		moved.verify()
	})
}

func TestAnUpgradeThatMakesDataMoreSecretHidesItsPast(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		sheet := func(name string) string {
			return tb.ana.create(`{"parameters":{"name":"` + name + `"},"readers":"all"}`)
		}
		relics := []string{
			"schemas/relic.json", "", `{ "id": "relic", "name": "Relic", "elementType": "item", "constructor": "rules/item.ts" }`,
			"schemas/hero.json", `["item"], "max"`, `["item", "relic"], "max"`,
			"rules/actions.ts", `"pack", "item"`, `"pack", "relic"`,
		}
		tb.upgraded(relics...)
		holder, former := sheet("Holly"), sheet("Fern")
		for _, hero := range []string{holder, former} {
			tb.ana.act(hero, "take", `"name":"Idol"`).ok()
		}
		tb.ana.act(former, "lose", `"item":"pack.0"`).ok()
		for _, hero := range []string{holder, former, tb.hero} {
			tb.ana.act(hero, "hurt", `"amount":1`).ok()
		}
		tb.upgraded(append(relics, "schemas/relic.json", `"constructor"`, `"secret": { "charges": "gm" }, "constructor"`)...)
		tb.ana.act(holder, "hurt", `"amount":2`).ok()

		same(t, tb.ana.log(), []string{"Ash takes 1", "Holly takes 2"})
		tb.ana.get(former+"/history").has("entries.#", 1, "entries.0.kind", "upgrade")
		tb.gm.get(former+"/history").has("entries.#", 5)
		tb.verify()
		execSQL(t, tb.store, `UPDATE trees SET veiled = -veiled`)
		tb.verdict("made it more secret", "")
		execSQL(t, tb.store, `UPDATE trees SET veiled = -veiled`)
	})
}
