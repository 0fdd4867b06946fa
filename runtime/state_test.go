package runtime_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/testkit/seeded"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

func randomAction(t *rapid.T, tree *runtime.Tree) runtime.Action {
	var all []*runtime.View
	tree.View().Walk(func(_ string, v *runtime.View) { all = append(all, v) })
	on, n := rapid.SampledFrom(all).Draw(t, "on"), rapid.IntRange(-3, 3).Draw(t, "n")
	choices := []runtime.Action{{ID: "fill", Inputs: inputs{"by": n}}, {ID: "stow"}, {ID: "toss"}}
	if on.ID == ledger.Root {
		choices = []runtime.Action{
			{ID: "train", Inputs: inputs{"by": n}}, {ID: "buy", Inputs: inputs{"count": n}}, {ID: "gamble"},
			{ID: "note", Inputs: inputs{"key": string(rune('m' + n))}}, {ID: "sell", Inputs: inputs{"item": "pack.0"}},
		}
	}
	a := choices[rapid.IntRange(0, len(choices)-1).Draw(t, "action")]
	a.On, a.Dice = on.ID, dice.Seeded(uint64(n+3))
	return a
}

// After any play, what is cached equals what a restore derives, a failure has
// changed nothing, and undoing every entry, as stored in JSON, leads back to the start.
func TestAnyPlayCanBeRestoredAndUndone(t *testing.T) {
	book := load(t, camp)
	seeded.Check(t, func(t *rapid.T) {
		tree := hero(t, book)
		var past []*runtime.View
		var entries [][]byte
		same := func(want *runtime.View) {
			if diff := cmp.Diff(want, tree.View()); diff != "" {
				t.Fatal(diff)
			}
		}
		for range 25 {
			before := tree.View()
			entry, err := tree.Act(randomAction(t, tree))
			if err != nil {
				same(before)
			} else {
				stored, _ := json.Marshal(entry)
				past, entries = append(past, before), append(entries, stored)
			}
			restored, err := book.Restore(tree.Save())
			if err != nil {
				t.Fatal(err)
			}
			same(restored.View())
		}
		for i := len(entries) - 1; i >= 0; i-- {
			var entry ledger.Entry
			if err := json.Unmarshal(entries[i], &entry); err != nil {
				t.Fatal(err)
			}
			if err := tree.Apply(ledger.Revert(entry.Changes)); err != nil {
				t.Fatal(err)
			}
			same(past[i])
		}
	})
}

const lampV1 = `
-- manifest/project.json --
{ "id": "lamps", "name": "Lamps", "version": "1.0.0", "kind": "supplement", "entry": "lamp" }
-- schemas/lamp.json --
{ "id": "lamp", "name": "Lamp", "elementType": "item", "constructor": "rules/lamp.ts" }
-- rules/lamp.ts --
export function construct(name: string): { name: string; oil: number; soot: number } { return { name, oil: 4, soot: 1 }; }
`

const lampV2 = `
-- schemas/lamp.json --
{ "id": "lamp", "name": "Lamp", "elementType": "item", "constructor": "rules/lamp.ts",
  "collections": { "wicks": { "frameworks": ["lamp"] } },
  "migrations": [{ "rename": { "oil": "fuel" }, "add": { "lit": false }, "drop": ["soot"] }, { "source": "rules/double.ts" }] }
-- rules/lamp.ts --
export function construct(name: string): { name: string; fuel: number; lit: boolean } { return { name, fuel: 1, lit: true }; }
-- rules/double.ts --
interface Stored { name: string; fuel: number; lit: boolean }
export function migrate(old: Stored): Stored { return { ...old, fuel: old.fuel * 2 }; }
`

func TestEachMigrationRunsOnce(t *testing.T) {
	old, current := load(t, lampV1), load(t, lampV1, lampV2)
	saved := hero(t, old).Save()
	for range 2 {
		tree, err := current.Restore(saved)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, tree, "fuel=8 lit=false wicks.length=0")
		saved = tree.Save()
	}
	fresh, err := current.Restore(hero(t, current).Save())
	if err != nil {
		t.Fatal(err)
	}
	expect(t, fresh, "fuel=1")
	if _, err := old.Restore(saved); err == nil || !strings.Contains(err.Error(), "has had 2 migrations") {
		t.Errorf("got %v", err)
	}
}

func TestRestoreRefusesWhatDoesNotFit(t *testing.T) {
	book := load(t, lampV1)
	const saved = `{"version":1,"next":2,"root":{"id":1,"framework":"lamp","values":{"name":"Ash","oil":4,"soot":1}}}`
	if got := string(hero(t, book).Save()); got != saved {
		t.Fatalf("the saved form has changed: %s", got)
	}
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "newer format"},
		{`"oil":4`, `"oil":"4"`, `lamp.oil must be a number, not "4"`},
		{`,"soot":1`, ``, "lamp.soot has no value"},
		{`"soot":1`, `"soot":1,"wax":2`, "lamp.wax is not a field"},
		{`}}}`, `}`, "not a saved element"},
	} {
		_, err := book.Restore([]byte(strings.Replace(saved, c[0], c[1], 1)))
		if fault, ok := errors.AsType[*runtime.Fault](err); !ok || fault.Code != "stored-data" || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}

func FuzzRestore(f *testing.F) {
	book := load(f, camp)
	tree := hero(f, book)
	act(tree, "", "buy", inputs{"count": 2})
	act(tree, "", "note", inputs{"key": "a"})
	f.Add(tree.Save())
	f.Fuzz(func(t *testing.T, saved []byte) {
		tree, err := book.Restore(saved)
		if err != nil {
			return
		}
		act(tree, "", "buy", inputs{"count": 1})
		if _, err := book.Restore(tree.Save()); err != nil {
			t.Fatal(err)
		}
	})
}
