package dev

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/scenario"
)

// tab gives the guest a second input, with a default and a field of its name that can be edited.
const tab = `-- rules/guest.ts --
export function construct(name: string, debt: number): { name: string; gold: number; luck: number; fame: number; debt: number } {
  return { name, gold: 0, luck: 0, fame: 0, debt };
}
`

func newDebtor(t *testing.T) *author {
	a := newAuthor(t, tab)
	a.edit("schemas/guest.json", `"collections"`,
		`"inputs": { "debt": { "defaultValue": 1 } }, "editable": { "debt": {} }, "migrations": [], "collections"`)
	return a
}

func (a *author) createWith(creation string) string {
	a.t.Helper()
	return a.ask(200, "POST", elementsPath, creation)["id"].(string)
}

// rename changes a word wherever the guest's files have it.
func (a *author) rename(old, with string, files ...string) {
	a.t.Helper()
	for _, name := range files {
		for strings.Contains(a.read(name), old) {
			a.replace(name, old, with)
		}
	}
	a.build()
	equal(a.t, a.status().Broken, false)
}

func (a *author) migrate(migration string) {
	a.t.Helper()
	a.edit("schemas/guest.json", `"migrations": [`, `"migrations": [`+migration)
}

func TestAnEditedPresetOrDefaultReachesItsSheets(t *testing.T) {
	a := newDebtor(t)
	asOffered := a.createWith(`{"preset": "ash", "parameters": {"name": "Ash", "debt": 1}}`)
	chosen := a.createWith(`{"preset": "ash", "parameters": {"name": "Bo", "debt": 7}}`)
	a.replace("schemas/guest.json", `{ "name": "Ash" }`, `{ "name": "Ashen" }`)
	a.edit("schemas/guest.json", `"defaultValue": 1`, `"defaultValue": 2`)
	names := []any{a.sheet(asOffered)["fields"].(object)["name"], a.sheet(chosen)["fields"].(object)["name"]}
	equal(t, names, []any{"Ashen", "Bo"})
	equal(t, []float64{a.field(asOffered, "debt"), a.field(chosen, "debt")}, []float64{2, 7})

	// With nothing left to supply it, the sheet keeps the value that it was made with.
	a.replace("scenarios/earn.json", `"preset": "ash"`, `"parameters": { "name": "Ash", "debt": 0 }`)
	a.replace("schemas/guest.json", `"content": [{ "id": "ash", "name": "Ash", "parameters": { "name": "Ashen" } }]`, `"content": []`)
	a.ask(200, "POST", "/dev/restart", "")
	blank := a.createWith(`{"parameters": {"name": "Cy", "debt": 2}}`)
	a.edit("schemas/guest.json", `"defaultValue": 2`, "")
	equal(t, a.status().Broken, false)
	equal(t, a.field(blank, "debt"), 2)
}

func TestARenamedInputStopsTheReplayUntilAMigrationNamesIt(t *testing.T) {
	a := newDebtor(t)
	untouched := a.createWith(`{"parameters": {"name": "Al", "debt": 1}}`)
	guest := a.createWith(`{"parameters": {"name": "Bo", "debt": 7}}`)
	a.act(200, guest, "earn", `"amount": 3`)
	a.act(200, untouched, "set-debt", `"debt": 9`)
	a.rename("debt", "owed", "rules/guest.ts", "schemas/guest.json")
	s := a.status()
	contains(t, s.Stop.Reason, `no parameter "debt"`)
	equal(t, []any{s.Stop.Misfit, s.Stop.Drops}, []any{true, 2})
	equal(t, s.Sheets, map[string]sheetStatus{untouched: {Created: true, Held: 1}, guest: {Held: 2}})

	a.migrate(`{ "rename": { "debt": "owed" } }`)
	equal(t, a.status().Stop, nil)
	equal(t, []float64{a.field(guest, "owed"), a.field(guest, "gold"), a.field(untouched, "owed")}, []float64{7, 3, 9})
	a.save(200, untouched, "Owed")
	contains(t, a.read("scenarios/owed.json"), `"action": "set-owed", "inputs": {"owed": 9}`)
	a.passes(scenario.Options{})
}

func TestPathsFollowARenamedCollection(t *testing.T) {
	a := newDebtor(t)
	guest := a.evening()
	a.rename("pack", "tray", "rules/order.ts", "schemas/guest.json")
	contains(t, a.status().Stop.Reason, "pack.1")
	a.migrate(`{ "rename": { "pack": "tray" } }`)
	equal(t, a.status().Stop, nil)
	equal[any](t, a.sheet(guest + "-3")["fields"], object{"name": "Oak", "ale": 4.0})
}

func TestInputsFollowAddedAndDroppedFields(t *testing.T) {
	a := newDebtor(t)
	guest := a.createWith(`{"parameters": {"name": "Bo", "debt": 7}}`)
	a.replace("schemas/guest.json", `{ "name": "Ash" }`, `{ "name": "Ash", "room": 1 }`)
	a.replace("schemas/guest.json", `"defaultValue": 1`, "")
	a.rename("debt", "room", "rules/guest.ts", "schemas/guest.json")
	a.migrate(`{ "add": { "room": 12 }, "drop": ["debt"] }`)
	equal(t, a.field(guest, "room"), 12)
}

func TestDroppingMoreThanWasAgreedIsRefused(t *testing.T) {
	a := newDebtor(t)
	guest := a.createWith(`{"parameters": {"name": "Bo", "debt": 7}}`)
	a.act(200, guest, "earn", `"amount": 3`)
	other := a.create()
	a.rename("debt", "owed", "rules/guest.ts", "schemas/guest.json")
	a.skip(409, 1)
	a.ask(409, "POST", "/dev/skip", `{"stage": 1, "steps": 2}`)
	equal(t, a.status().Steps, 3)
	a.skip(200, 2)
	equal(t, a.status().Sheets, map[string]sheetStatus{other: {Created: true}})
}

func TestARefusalWithDiceStaysWithoutEffect(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	luck := a.field(guest, "luck")
	a.act(422, guest, "gamble", "")
	a.act(422, guest, "gamble", "")
	a.act(200, guest, "earn", `"amount": 1`)
	log := a.ask(200, "GET", campaignPath+"/log", "")
	a.edit("rules/gamble.ts", "=== 0", "< 0")
	equal(t, []float64{a.field(guest, "luck"), a.field(guest, "gold")}, []float64{luck, 1})
	a.edit("rules/gamble.ts", "< 0", "<= 0")
	equal(t, a.ask(200, "GET", campaignPath+"/log", ""), log)
}

func TestSavingSaysWhatIsHeldBack(t *testing.T) {
	a := newAuthor(t)
	first, _ := a.stopped()
	equal(t, a.save(200, first, "Part"), object{"path": "scenarios/part.json", "steps": 1.0, "held": 2.0})
	contains(t, a.told[len(a.told)-1], "It leaves out 2 steps")
}

func TestTheStatusSharesThePagesStream(t *testing.T) {
	a := newAuthor(t)
	response := a.send("GET", "/pages/campaigns/"+campaignID+"/live", "")
	defer response.Body.Close()
	stream := bufio.NewReader(response.Body)
	first := a.nextStatus(stream)
	a.create()
	equal(t, a.nextStatus(stream).Steps, 1)
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	equal(t, a.nextStatus(stream).Stage, first.Stage+1)
}

// migrateBy gives the guest a new constructor, and a migration whose function returns an expression.
func (a *author) migrateBy(result, constructor string) {
	a.t.Helper()
	for name, text := range map[string]string{
		"guest.ts":   constructor,
		"guest-2.ts": "export function migrate(old: any): any { return " + result + "; }",
	} {
		must(a.t, os.WriteFile(filepath.Join(a.dir, "rules", name), []byte(text), 0o644))
	}
	a.migrate(`{ "source": "rules/guest-2.ts" }`)
	equal(a.t, a.status().Broken, false)
}

func TestChosenValuesGoThroughAMigrationsFunction(t *testing.T) {
	a := newDebtor(t)
	chosen := a.createWith(`{"parameters": {"name": "Bo", "debt": 7}}`)
	edited := a.create()
	a.act(200, edited, "set-debt", `"debt": 9`)
	debts := func() []float64 { return []float64{a.field(chosen, "debt"), a.field(edited, "debt")} }
	a.migrateBy("{ ...old, debt: old.debt * 10 }", a.read("rules/guest.ts"))
	equal(t, debts(), []float64{70, 90})

	// A constructor that converts its input gets it as it was typed.
	a.edit("rules/guest.ts", "fame: 0, debt }", "fame: 0, debt: debt * 10 }")
	equal(t, debts(), []float64{70, 90})
	a.save(200, edited, "Pence")
	contains(t, a.read("scenarios/pence.json"), `"inputs": {"debt": 90}`)
	a.passes(scenario.Options{})

	a.edit("rules/guest-2.ts", "old.debt * 10", "old.debt.pence.count")
	contains(t, a.status().Stop.Fault[0].Place, "rules/guest-2.ts:1")
}

func TestInputsFollowTheFieldsThatAMigrationsFunctionReplaces(t *testing.T) {
	a := newDebtor(t)
	guest := a.createWith(`{"parameters": {"name": "Bo", "debt": 7}}`)
	a.replace("schemas/guest.json", `"inputs": { "debt": { "defaultValue": 1 } }, "editable": { "debt": {} },`, "")
	a.replace("schemas/guest.json", `{ "name": "Ash" }`, `{ "name": "Ash", "credit": 0 }`)
	a.migrateBy("{ name: old.name, gold: 0, luck: 0, fame: 0, credit: -old.debt }",
		strings.ReplaceAll(a.read("rules/guest.ts"), "debt", "credit"))
	equal(t, a.status().Stop, nil)
	equal(t, a.field(guest, "credit"), -7)
}
