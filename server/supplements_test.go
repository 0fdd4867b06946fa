package server_test

import (
	"slices"
	"strings"
	"testing"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

// frost is a supplement to the arena, with sheets, members and fields of its own to lose.
const frost = `
-- manifest/project.json --
{ "id": "frost", "name": "Frost", "version": "1.1.0", "kind": "supplement", "requires": { "arena": "^1.0.0" } }
-- traits/chilly.json --
{ "id": "chilly", "extends": "fighter", "fields": { "chill": 0, "frozen": false },
  "collections": { "icebox": { "frameworks": ["shard"] } }, "refs": { "imps": { "frameworks": ["imp"] } },
  "actions": [{ "id": "freeze", "name": "Freeze", "source": "rules/freeze.ts" }],
  "tab": { "title": "Winter", "source": "layouts/winter.json" } }
-- layouts/winter.json --
{ "type": "field", "field": "chill" }
-- traits/rimed.json --
{ "id": "rimed", "extends": "thing", "fields": { "rime": 0 }, "editable": { "rime": {} } }
-- schemas/imp.json --
{ "id": "imp", "name": "Imp", "elementType": "monster", "constructor": "rules/named.ts" }
-- schemas/shard.json --
{ "id": "shard", "name": "Shard", "elementType": "item", "constructor": "rules/named.ts" }
-- tables/bites.json --
{ "id": "bites", "columns": { "chill": "number" }, "rows": [{ "chill": 1 }, { "chill": 2 }] }
-- rules/named.ts --
export function construct(name: string): { name: string } { return { name }; }
-- rules/freeze.ts --
export function freeze(self: ElementRef): void {
  ledger.add(self, "chill", table.get("bites", 2).chill);
  ledger.attach(self, "icebox", "shard", { name: "Splinter" });
  ledger.setRefs(self, "imps", [ledger.create("imp", { name: "Nip" })]);
}
`

// withFrost builds the arena with that supplement, after replacing some of its text.
func withFrost(t *testing.T, edits ...string) []byte {
	result, err := compiler.Compile("testdata/arena", compilertest.Write(t, strings.NewReplacer(edits...).Replace(frost)))
	must(t, err)
	if result.Bundle == nil {
		t.Fatal(result.Diagnostics[0])
	}
	return result.Bundle
}

func (tb *table) moveTo(bundle []byte, options migration.UpgradeOptions) migration.Upgrade {
	tb.t.Helper()
	service, err := campaign.Open(tb.t.Context(), campaign.Options{Store: tb.store, Bundle: bundle})
	must(tb.t, err)
	defer service.Close()
	result, err := service.Upgrade(tb.t.Context(), tb.id, options)
	must(tb.t, err)
	return result
}

func TestASupplementJoinsACampaignAndLeavesOnlyWhenNamed(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		same(t, tb.moveTo(withFrost(t), migration.UpgradeOptions{}).Refusals, nil)
		tb.ana.get(tb.hero).has("fields.chill", 0)
		imp := "/elements/" + tb.ana.act(tb.hero, "freeze", "").has("element.fields.chill", 2).text("element.refs.imps.0")
		thing := "/elements/" + tb.ana.act(tb.hero, "find", `"what":"Rope"`).text("element.collections.pack.0.id")
		tb.ana.act(thing, "set-rime", `"rime":1`).ok()
		gold := tb.ana.get(tb.hero).text("fields.gold")

		before := tb.exported()
		refused := tb.moveTo(arena(t), migration.UpgradeOptions{Drop: []string{"other"}})
		same(t, refused.ToDrop, []string{"frost"})
		var lost []string
		for _, line := range refused.Discards {
			_, what, _ := strings.Cut(line, ": ")
			lost = append(lost, what)
		}
		slices.Sort(lost)
		same(t, lost, []string{"Splinter, in icebox", "chill, which is 2", "rime of Rope, which is 1", "the whole sheet"})
		same(t, tb.exported(), before)

		dropped := tb.moveTo(arena(t), migration.UpgradeOptions{Drop: []string{"frost"}})
		same(t, dropped.Refusals, nil)
		same(t, dropped.Discards, refused.Discards)
		hero := tb.ana.get(tb.hero).has("fields.chill", nil, "collections.icebox", nil, "collections.pack.0.fields.name", "Rope")
		same(t, hero.text("fields.gold"), gold)
		tb.ana.get(imp).fails(404)
		tb.gm.post(imp+"/restore", "").fails(409)
		for _, path := range []string{"/elements", "/log", tb.hero + "/history"} {
			tb.gm.get(path).ok()
			tb.ana.get(path).ok()
		}

		same(t, tb.moveTo(withFrost(t), migration.UpgradeOptions{}).Refusals, nil)
		tb.ana.get(tb.hero).has("fields.chill", 0)
	})
}

func TestAnotherVersionOfASupplementKeepsWhatItStillHas(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		tb.moveTo(withFrost(t), migration.UpgradeOptions{})
		tb.ana.act(tb.hero, "freeze", "").ok()
		same(t, tb.moveTo(withFrost(t, "1.1.0", "1.0.0"), migration.UpgradeOptions{}).Lower, true)

		thawed := withFrost(t, "1.1.0", "2.0.0", `"frozen": false`, `"thawed": true`)
		same(t, tb.moveTo(thawed, migration.UpgradeOptions{}).ToDrop, []string{"frost"})
		same(t, tb.moveTo(thawed, migration.UpgradeOptions{Drop: []string{"frost"}}).Refusals, nil)
		tb.ana.get(tb.hero).has("fields.chill", 2, "fields.thawed", true, "fields.frozen", nil,
			"collections.icebox.0.fields.name", "Splinter")
	})
}
