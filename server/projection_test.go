package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/testkit/pgtest"
)

// atEdited is atTable, on a rulebook with edits.
func atEdited(t *testing.T, edits []string, test func(t *testing.T, tb *table)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, crypt(t, edits...), noLimits).newTable()
		test(t, tb)
		tb.verify()
	})
}

// column gives one key of each item of a list.
func (a answer) column(list, key string) []string {
	a.t.Helper()
	values := []string{}
	for i := range a.ok().list(list) {
		values = append(values, a.text(fmt.Sprint(list, ".", i, ".", key)))
	}
	return values
}

func TestSharingASheetRevealsNoneOfItsPast(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		lich := tb.gm.create(`{"parameters":{"name":"Stranger"}}`)
		note := func(text string) { tb.gm.act(lich, "set-notes", `"notes":"`+text+`"`).ok() }
		earn := func() { tb.gm.act(lich, "earn", `"amount":1`).ok() }
		note("private: a lich")
		note("")
		tb.gm.patch(lich, `{"readers":"all"}`).ok()
		earn()
		earn()
		tb.gm.patch(lich, `{"readers":["`+tb.bo.id+`"]}`).ok()
		note("private: for Bo")
		note("")
		tb.gm.patch(lich, `{"owners":["`+tb.ana.id+`"]}`).ok()
		earn()

		seqs := func(u user, query string) []string { return u.get(lich+"/history"+query).column("entries", "seq") }
		same(t, seqs(tb.gm, ""), []string{"1", "2", "3", "5", "6", "8", "9", "11"})
		same(t, seqs(tb.bo, ""), []string{"5", "6", "8", "9", "11"})
		same(t, seqs(tb.ana, ""), []string{"5", "6", "11"})
		same(t, seqs(tb.ana, "?after=5&limit=2"), []string{"6", "11"})
		same(t, seqs(tb.ana, "?newest&limit=2"), []string{"6", "11"})
		same(t, seqs(tb.ana, "?newest&before=6"), []string{"5"})
		tb.ana.get(lich+"/history?limit=2").has("more", true)
		tb.ana.get(lich+"/history?limit=3").has("more", false)
		tb.ana.onPages().get(lich+"/history").has("entries.#", 3).lacks("private")
		tb.ana.get(lich+"-2/history").has("entries.#", 3)
	})
}

func TestOnlyARootIsSharedHandedOverOrRemoved(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		lich := tb.gm.create(`{"parameters":{"name":"Lich"}}`)
		member := "/elements/" + tb.gm.act(lich, "take", `"name":"Ring"`).ok().text("element.collections.pack.0.id")
		root := "Lich (" + strings.TrimPrefix(lich, "/elements/") + ")"
		for _, part := range []string{member, lich + "-2"} {
			tb.gm.patch(part, `{"readers":"all"}`).fails(422, root)
			tb.gm.patch(part, `{"owners":["`+tb.ana.id+`"]}`).fails(422, root)
			tb.gm.do("DELETE", part, "").fails(422, root)
			tb.ana.patch(part, `{"readers":"all"}`).fails(404).lacks("Lich")
		}
		tb.ana.get(lich).fails(404)
	})
}

// withCurses gives heroes and items fields that hidden inputs feed, and the GM's action an input.
func withCurses() []string {
	return []string{
		"rules/hero.ts", "notes: string }", "notes: string; doom: string }",
		"rules/hero.ts", `notes: "" }`, `notes: "", doom }`,
		"rules/item.ts", "(name: string): { name: string;", "(name: string, curse: string): { name: string; curse: string;",
		"rules/item.ts", "return { name,", "return { name, curse,",
		"schemas/item.json", `"actions"`, `"inputs": { "curse": { "hidden": true, "defaultValue": "hidden-curse" } }, "actions"`,
		"rules/derived.ts", "return currentValue + 1", `return currentValue + (element.var(self, "doom") === "" ? 0 : 1)`,
		"rules/actions.ts", "bless(self: ElementRef): void {", `bless(self: ElementRef, why: string, fate: string): void {
			ledger.set(self, "doom", fate);
			for (const item of element.children(self, "pack")) ledger.set(item, "curse", fate);`,
		"schemas/hero.json", "{name} glows", "{name} glows for {why}",
	}
}

func TestWhatAHiddenInputFeedsStaysWithTheGMs(t *testing.T) {
	atEdited(t, withCurses(), func(t *testing.T, tb *table) {
		events, page := tb.ana.follow(), tb.ana.watch(tb.hero)
		taken := tb.ana.keyed("once").act(tb.hero, "take", `"name":"Ring"`).has("element.fields.guard", 2)
		ring := "/elements/" + taken.text("element.collections.pack.0.id")
		tb.gm.act(tb.hero, "bless", `"why":"luck","fate":"hidden-fate"`).has("element.fields.doom", "hidden-fate")
		link := strings.TrimPrefix(tb.gm.post(tb.hero+"/links", "").ok().text("link"), "/shared")
		answers := []answer{
			taken, tb.ana.keyed("once").act(tb.hero, "take", `"name":"Ring"`), page(), page(),
			tb.ana.post("/elements", `{"preset":"ash"}`), tb.ana.patch(tb.hero, `{"readers":"all"}`),
			tb.bo.get(tb.hero), tb.bo.get(ring), tb.bo.get("/elements"),
			tb.ana.get(tb.hero+"/fields/guard/explain").has("steps.0.partial", true, "steps.0.reads.#", 1),
			tb.ana.onPages().get(tb.hero+"/fields/guard").has("steps.0.partial", true),
			tb.stranger().get("/shared/sheet" + link),
			tb.ana.act(ring, "drop", ""),
			tb.ana.get(tb.hero+"/history").has("entries.2.inputs", nil, "entries.2.writes.#", 1, "entries.2.line.text", "Ash glows for luck"),
			tb.ana.onPages().get(tb.hero + "/history"), tb.ana.get("/log"),
		}
		for _, a := range slices.Concat(answers, events.until("glows")) {
			a.ok().lacks("hidden-", "doom", "curse", "fate")
		}
		same(t, tb.ana.get(tb.hero+"/fields/doom/explain").fails(404).body, tb.ana.get(tb.hero+"/fields/nothing/explain").body)
		tb.gm.get(tb.hero+"/history").has("entries.2.inputs.fate", "hidden-fate", "entries.2.writes.#", 3)
		tb.gm.get(tb.hero+"/fields/guard/explain").has("steps.0.partial", nil).holds("hidden-fate")

		// An upgrade that shows the field reveals its value, and not those that it had while it was hidden.
		tb.gm.act(tb.hero, "bless", `"why":"luck","fate":"known"`).ok()
		tb.upgraded(append(withCurses(), "schemas/hero.json", `"notes": {}`, `"notes": {}, "doom": {}`)...)
		tb.ana.get(tb.hero).has("fields.doom", "known")
		tb.ana.get(tb.hero + "/history").ok().lacks("hidden-")
	})
}

func TestALayoutOrTheCombatBlockShowsAHiddenInputsField(t *testing.T) {
	t.Parallel()
	framed := func(layout string) []string {
		return []string{
			"layouts/hero.json", "", layout,
			"schemas/hero.json", `"editable"`, `"frames": [{ "id": "sheet", "source": "layouts/hero.json" }], "editable"`,
		}
	}
	for _, c := range []struct {
		edits       []string
		doom, curse any
	}{
		{framed(`{ "type": "field", "field": "gold" }`), nil, nil},
		{framed(`{ "type": "column", "children": [{ "type": "text", "text": "{lamp.curse}" }] }`), nil, "hidden-curse"},
		{framed(`{ "type": "field", "field": "pack.0.curse", "when": { "field": "doom", "not": "" } }`), "hidden-preset-doom", "hidden-curse"},
		{[]string{"schemas/hero.json", `"health": "hp",`, `"health": "hp", "status": ["doom"],`}, "hidden-preset-doom", nil},
	} {
		tb := startHost(t, ":memory:", crypt(t, append(withCurses(), c.edits...)...), noLimits).newTable()
		tb.bo.get(tb.hero).has("fields.doom", c.doom, "children.lamp.fields.curse", c.curse)
	}
}

func TestTheTrayRefusesDiceThatOtherRollersReadOtherwise(t *testing.T) {
	t.Parallel()
	tb := startHost(t, ":memory:", crypt(t), noLimits).newTable()
	tb.bo.post("/rolls", `{"dice":"d66"}`).fails(422, "1d6*10+1d6")
	tb.bo.post("/rolls", `{"dice":"{4d6}kh3"}`).fails(422, "4d6kh3")
	same(t, tb.bo.log(), []string{})
}

// In the fixture, the Lich was made for all to read, taken back and then hurt. An action of the hero's was undone.
func TestTheFirstReleasesCampaignsKeepTheirPastPrivate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/fixtures/0.1")))
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		return data
	}
	var s seats
	must(t, json.Unmarshal(read("seats.json"), &s))
	check := func(h *host) {
		gm := user{t: h.t, base: h.url + "/api/campaigns/" + s.Campaign, token: s.GM}
		bo := user{t: h.t, base: gm.base, token: s.Bo}
		lich := "/elements/" + gm.get("/elements").has("elements.1.name", "Lich").text("elements.1.id")
		gm.patch(lich, `{"readers":"all"}`).ok()
		same(h.t, gm.get(lich+"/history").column("entries", "kind"), []string{"create", "action", "upgrade"})
		same(h.t, bo.get(lich+"/history").column("entries", "kind"), []string{"create"})

		driver := "sqlite"
		if isPostgres(h.store) {
			driver = "pgx"
		}
		_, ask := peek(h.t, driver, h.store)
		same(h.t, ask(`SELECT version - undoes FROM entries WHERE kind = 'undo'`), 1)
	}
	check(startHost(t, filepath.Join(dir, "store.db"), nil, noLimits))
	pgtest.EachStore(t, func(t *testing.T, store string) {
		h := startHost(t, store, nil, noLimits)
		must(t, h.imports(string(read("crypt.campaign"))))
		check(h)
	})
}
