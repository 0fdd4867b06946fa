package dev

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"fabled.example/fabledc/scenario"
)

// newDuellist is an author of a game with targets, refs, summons and secrets.
func newDuellist(t *testing.T) *author {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../golden/testdata/duel")))
	return authorOf(t, dir)
}

func (a *author) make(framework, name string) string {
	a.t.Helper()
	body := fmt.Sprintf(`{"framework": %q, "parameters": {"name": %q}, "readers": "all"}`, framework, name)
	return a.ask(200, "POST", elementsPath, body)["id"].(string)
}

func (a *author) strike(status int, striker, target string) {
	a.t.Helper()
	a.act(status, striker, "strike", fmt.Sprintf(`"target": %q`, target))
}

func (a *author) pets(owner string) []any {
	a.t.Helper()
	return a.sheet(owner)["refs"].(object)["pets"].([]any)
}

func (a *author) firstOf(sheet, collection string) string {
	a.t.Helper()
	return a.sheet(sheet)["collections"].(object)[collection].([]any)[0].(object)["id"].(string)
}

// brawl plays every way in which sheets meet, and returns those that are left.
func (a *author) brawl() (ash, bo, wolf string) {
	a.t.Helper()
	ash, bo = a.make("hero", "Ash"), a.make("hero", "Bo the Bold")
	a.act(200, a.make("hero", "Loner"), "draw", "")
	a.strike(200, ash, bo)
	a.act(200, ash, "summon", "")
	a.undo(ash)
	a.act(200, ash, "summon", "")
	a.act(200, ash, "summon", "")
	first, wolf := a.pets(ash)[0].(string), a.pets(ash)[1].(string)
	a.act(200, bo, "blast", fmt.Sprintf(`"targets": [%q, %q]`, first, wolf))
	a.act(200, first, "flee", "")
	a.strike(200, wolf, bo)
	a.undo(bo)
	a.act(200, bo, "shuffle", "")
	a.act(200, bo, "draw", "")
	a.act(200, a.firstOf(bo, "hand"), "play", "")
	a.act(200, bo, "give", fmt.Sprintf(`"card": %q, "to": %q`, a.firstOf(bo, "table"), ash))
	a.act(200, ash, "search", "")
	a.ask(200, "DELETE", elementsPath+"/"+wolf, "")
	a.ask(200, "POST", elementsPath+"/"+wolf+"/restore", "")
	return ash, bo, wolf
}

func TestPlayAcrossSheetsIsReplayed(t *testing.T) {
	a := newDuellist(t)
	ash, bo, wolf := a.brawl()
	before := []object{a.sheet(ash), a.sheet(bo), a.sheet(wolf)}
	a.edit("rules/fight.ts", `"hp", -1)`, `"hp", -2)`)
	equal(t, a.status().Stop, nil)
	before[2]["fields"].(object)["hp"] = before[2]["fields"].(object)["hp"].(float64) - 1
	for i, id := range []string{ash, bo, wolf} {
		after := a.sheet(id)
		before[i]["bundle"] = after["bundle"]
		equal(t, after, before[i])
	}
	equal(t, a.pets(ash), []any{wolf})
	equal(t, a.status().Sheets[wolf], sheetStatus{Created: true})
}

func TestSheetsThatHaveMetAreSavedAsOneScenario(t *testing.T) {
	a := newDuellist(t)
	ash, bo, wolf := a.brawl()
	equal(t, a.save(200, ash, "Brawl"), object{"path": "scenarios/brawl.json", "steps": 12.0, "cast": 1.0})
	text := a.read("scenarios/brawl.json")
	card := a.sheet(a.firstOf(ash, "table"))["fields"].(object)["name"]
	contains(t, text,
		`"bo_the_bold": {"framework": "hero"`,
		fmt.Sprintf(`"expect": {"@bo_the_bold.hp": %v}`, a.field(bo, "hp")),
		`{"on": "@bo_the_bold", "action": "blast", "inputs": {"targets": ["@beast-1", "@beast-2"]}`,
		fmt.Sprintf(`"@beast-2.hp": %v`, a.field(wolf, "hp")),
		`{"on": "@beast-1", "action": "flee"}`,
		`"action": "shuffle", "draws": [`,
		`"inputs": {"card": "@bo_the_bold.table.0", "to": "@self"}`,
		fmt.Sprintf(`"table.0.name": %q`, card),
		`"log": "Ash finds nothing.", "gmLog": "The curse grows. Ash finds nothing."`,
		`{"remove": "@beast-2"}`, `{"restore": "@beast-2"}`)
	if strings.Contains(text, "Loner") {
		t.Errorf("a sheet that met no other is in:\n%s", text)
	}

	// The open sheet is the main one, unless a rule made it.
	a.save(200, bo, "")
	contains(t, a.read("scenarios/bo-the-bold.json"), `"ash": {"framework": "hero"`)
	equal[any](t, a.save(200, wolf, "")["path"], "scenarios/ash.json")
	a.passes(scenario.Options{Match: regexp.MustCompile("brawl|bold|ash")})
}

func TestDroppingASummonsDropsWhatWasDoneOnAndToItsSheet(t *testing.T) {
	a := newDuellist(t)
	ash, bo := a.make("hero", "Ash"), a.make("hero", "Bo")
	a.act(200, ash, "summon", "")
	wolf := a.pets(ash)[0].(string)
	a.strike(200, wolf, ash)
	a.strike(200, bo, wolf)
	a.act(200, bo, "draw", "")
	a.edit("rules/fight.ts", `  ledger.setRefs(`, `  if (element.var(self, "hp")) refuse("No wolves.");`+"\n  ledger.setRefs(")
	s := a.status()
	equal(t, []any{s.Stop.Creates, s.Stop.Drops, s.Sheets[wolf].Created, s.Sheets[bo].Held}, []any{true, 3, false, 2})
	a.skip(200, 3)
	equal(t, a.status().Stop, nil)
	equal(t, a.field(ash, "hp"), 6)
	a.firstOf(bo, "hand")
}

func TestAnUndoFollowsItsActionWhenThatNoLongerReachesTheSheet(t *testing.T) {
	a := newDuellist(t)
	ash, bo := a.make("hero", "Ash"), a.make("hero", "Bo")
	a.act(200, bo, "draw", "")
	a.strike(200, ash, bo)
	a.undo(bo)
	a.edit("rules/fight.ts", `ledger.add(target, "hp", -harm)`, `ledger.add(self, "hp", -harm)`)
	equal(t, a.status().Stop, nil)
	equal(t, a.field(ash, "hp"), 6)
	a.firstOf(bo, "hand")
}

func TestEachSeatSeesWhatItIsNamedFor(t *testing.T) {
	a := newDuellist(t)
	a.viewAs(ownerSeat)
	ash := a.make("hero", "Ash")
	a.act(200, ash, "summon", "")
	wolf := a.pets(ash)[0].(string)
	check := func() {
		t.Helper()
		for seat, wanted := range map[seat]string{
			gmSeat: "hp curse hand, wolf's hp", ownerSeat: "hp hand, wolf's hp", readerSeat: "hp, wolf's hp", onlookerSeat: "",
		} {
			a.viewAs(seat)
			var seen []string
			sheet := a.sheet(ash)
			for _, name := range []string{"hp", "curse", "hand", "deck"} {
				collections, _ := sheet["collections"].(object)
				if sheet["fields"].(object)[name] != nil || collections[name] != nil {
					seen = append(seen, name)
				}
			}
			got := strings.Join(seen, " ")
			if a.sheet(wolf)["fields"].(object)["hp"] != nil {
				got += ", wolf's hp"
			}
			equal(t, got, wanted)
		}
	}
	check()
	a.edit("rules/fight.ts", `"hp", -1)`, `"hp", -2)`)
	check()

	// What only a GM creates stays the GM's.
	a.edit("schemas/beast.json", `"seen": true`, `"seen": true, "create": "gm"`)
	a.viewAs(ownerSeat)
	equal[any](t, a.sheet(wolf)["onlooker"], true)
}
