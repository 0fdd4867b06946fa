package server_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
)

// Edits that rename the items' charges to uses, without and with a migration.
func renamed() []string {
	return []string{"rules/item.ts", "charges", "uses", "rules/actions.ts", `"charges"`, `"uses"`}
}

func migrated() []string {
	return append(renamed(), "schemas/item.json", `"actions"`, `"migrations": [{ "rename": { "charges": "uses" } }], "actions"`)
}

// upgrade runs as the command does: beside the server, on a store of its own opening.
func (tb *table) upgrade(options migration.UpgradeOptions, edits ...string) (migration.Upgrade, error) {
	service, err := campaign.Open(tb.t.Context(), campaign.Options{Store: tb.store, Bundle: crypt(tb.t, edits...)})
	must(tb.t, err)
	defer service.Close()
	result, err := service.Upgrade(tb.t.Context(), tb.id, options)
	result.Changes, result.Backup = nil, "" // which have tests of their own
	return result, err
}

func (tb *table) upgraded(edits ...string) migration.Upgrade {
	tb.t.Helper()
	result, err := tb.upgrade(migration.UpgradeOptions{}, edits...)
	must(tb.t, err)
	same(tb.t, result.Refusals, nil)
	return result
}

// refused wants an upgrade to give one reason that holds a text, and to leave the campaign as it was.
func (tb *table) refused(says string, edits ...string) {
	tb.t.Helper()
	before := tb.exported()
	result, err := tb.upgrade(migration.UpgradeOptions{}, edits...)
	must(tb.t, err)
	if !slices.ContainsFunc(result.Refusals, func(r string) bool { return strings.Contains(r, says) }) {
		tb.t.Errorf("the refusals are %q, wanted %q", result.Refusals, says)
	}
	same(tb.t, tb.exported(), before)
}

func TestARenamedFieldKeepsItsData(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero+"-2", "sell", "").ok()
		tb.ana.act(tb.hero, "take", `"name":"Rope"`).ok()
		roll, events := tb.ana.roll(tb.hero).ok(), tb.bo.follow()
		tb.refused("the field charges is removed", renamed()...)

		before := tb.exported()
		result, err := tb.upgrade(migration.UpgradeOptions{DryRun: true}, migrated()...)
		must(t, err)
		same(t, result, migration.Upgrade{Needed: true, Elements: 1})
		same(t, tb.exported(), before)

		tb.upgraded(migrated()...)
		tb.ana.act(tb.hero+"-2", "sell", "").has("element.fields.uses", 98, "element.fields.charges", nil)
		tb.ana.get(tb.hero).has("collections.pack.0.fields.uses", 100)
		tb.ana.get(tb.ana.create(`{"preset":"ash"}`)).has("children.lamp.fields.uses", 100)
		same(t, events.until("rulebook")[0].text("changed"), strings.TrimPrefix(tb.hero, "/elements/"))
		tb.ana.spend(tb.hero, roll).fails(409, "cancelled")
		tb.gm.post(tb.hero+"/undo", "").ok()
		tb.gm.post(tb.hero+"/undo", "").fails(422, "upgrade")
		tb.gm.get(tb.hero+"/history").has("entries.3.kind", "upgrade", "entries.2.bundle", tb.service.Rulebook().Hash)
		same(t, tb.upgraded(migrated()...).Needed, false)
		tb.refused("earlier migrations are changed or removed")
	})
}

func TestACampaignStaysOnItsBundle(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		newer := startHost(t, tb.store, crypt(t, renamed()...), noLimits)
		tb.ana.at(newer.url).act(tb.hero+"-2", "sell", "").has("element.fields.charges", 99)
		fresh := newer.newTable()
		fresh.ana.at(tb.url).get(fresh.hero).has("children.lamp.fields.uses", 100)
	})
}

func TestAnUpgradeNeverStopsHalfway(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.ana.create(`{"parameters":{"name":"Midas"}}`), "earn", `"amount":500`).ok()
		tb.ana.create(`{"preset":"ash"}`)
		tb.refused("Midas", append(migrated(), "rules/derived.ts", ">= 0", "< 100")...)
		tb.refused("must be a number", "schemas/item.json", `"actions"`, `"migrations": [{ "source": "rules/item-2.ts" }], "actions"`,
			"rules/item-2.ts", "", `export function migrate(old: any): any { return { name: old.name, charges: "many" }; }`)
		tb.refused("another rulebook", "manifest/project.json", `"crypt"`, `"tomb"`)

		before := tb.exported()
		repair := failWrites(t, tb.store, "NEW.state LIKE '%Midas%'", diskFull)
		if _, err := tb.upgrade(migration.UpgradeOptions{}, migrated()...); err == nil {
			t.Error("the upgrade succeeded on a failing store")
		}
		repair()
		same(t, tb.exported(), before)
		same(t, tb.upgraded(migrated()...).Elements, 3)
	})
}

func TestAnUpgradeJudgesWhatIsReallyStored(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ghosts := []string{"schemas/ghost.json", "", `{ "id": "ghost", "name": "Ghost", "elementType": "monster", "constructor": "rules/item.ts" }`}
		tb.upgraded(ghosts...)
		tb.upgraded()
		tb.upgraded(ghosts...)
		tb.gm.create(`{"framework":"ghost","parameters":{"name":"Boo"}}`)
		tb.refused(`There is no Framework "ghost"`)
	})
}

func TestAStoredKeyThatATableLosesStopsAnUpgrade(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		picks := []string{"tables/weapons.json", "Axe", "Pick"}
		armed := func() *table {
			tb := first.newTable()
			tb.ana.act(tb.hero, "take", `"name":"Axe"`).ok()
			return tb
		}
		tb := armed()
		tb.refused(`pack.0.name holds "Axe", a key that the table weapons no longer has (the field item.name)`, picks...)
		tb.upgraded(append(picks, "schemas/item.json", `"actions"`, `"migrations": [{ "source": "rules/item-2.ts" }], "actions"`,
			"rules/item-2.ts", "", `export function migrate(old: any): any {
				return { name: old.name === "Axe" ? "Pick" : old.name, charges: old.charges };
			}`)...)
		tb.ana.get(tb.hero).has("collections.pack.0.fields.name", "Pick")

		for notKey, refusals := range map[string]int{"Axe": 0, "item.name": 0, "Sling": 1, "hero.name": 1} {
			result, err := armed().upgrade(migration.UpgradeOptions{NotKeys: []string{notKey}}, picks...)
			must(t, err)
			same(t, len(result.Refusals), refusals)
		}

		// Numbers are keys too. A table may go if another has its keys.
		wear := func(id, charges string) []string {
			return []string{"tables/" + id + ".json", "",
				`{"id": "` + id + `", "key": "charges", "columns": {"charges": "number"}, "rows": [{"charges": ` + charges + `}]}`}
		}
		first.upgraded(wear("wear", "100")...)
		first.refused("lamp.charges holds 100", wear("wear", "50")...)
		first.upgraded(wear("tear", "100")...)
	})
}

func TestARemovedSheetThatCannotFollowStaysBehind(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		midas := tb.ana.create(`{"parameters":{"name":"Midas"}}`)
		tb.ana.act(midas, "earn", `"amount":500`).ok()
		tb.ana.do("DELETE", midas, "").ok()
		tb.ana.do("DELETE", tb.hero, "").ok()
		result := tb.upgraded(append(migrated(), "rules/derived.ts", ">= 0", "< 100")...)
		if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "Midas") {
			t.Errorf("the warnings are %q", result.Warnings)
		}
		tb.gm.post(tb.hero+"/restore", "").has("children.lamp.fields.uses", 100)
		tb.gm.post(midas+"/restore", "").fails(409, "left-behind")
		same(t, tb.upgraded(migrated()...), migration.Upgrade{Needed: true, Elements: 1})
	})
}

func TestALowerVersionIsRefusedUnlessItIsAskedFor(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		version := func(v string) []string { return []string{"manifest/project.json", `"1.0.0"`, `"` + v + `"`} }
		tb.upgraded(version("1.10.0")...)
		tb.refused("it is on version 1.10.0, and 1.9.0 is lower", version("1.9.0")...)
		tb.refused("is lower", version("1.10.0-rc.1")...)
		result, err := tb.upgrade(migration.UpgradeOptions{Downgrade: true}, version("1.9.0")...)
		must(t, err)
		same(t, result, migration.Upgrade{Needed: true, Elements: 1})
	})
}

func TestAnUpgradeOvertakesPlayAndLosesNone(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		crypt(t, migrated()...)
		var sold atomic.Int64
		var stop atomic.Bool
		defer stop.Store(true)
		done := make(chan map[int]int, 1)
		go func() {
			done <- together(4, func(int) (a answer) {
				for a.status = 200; a.status == 200 && !stop.Load(); sold.Add(1) {
					a = tb.ana.act(tb.hero+"-2", "sell", "")
				}
				return a
			})
		}()
		eventually(t, func() bool { return sold.Load() > 0 })
		tb.upgraded(migrated()...)
		stop.Store(true)
		same(t, <-done, map[int]int{200: 4})
		tb.ana.get(tb.hero).has("children.lamp.fields.uses", 100-sold.Load(), "fields.gold", sold.Load())
	})
}
