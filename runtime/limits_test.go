package runtime_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

const hoard = `
-- manifest/project.json --
{ "id": "hoard", "name": "Hoard", "version": "1.0.0", "entry": "chest" }
-- schemas/chest.json --
{ "id": "chest", "name": "Chest", "elementType": "character", "constructor": "rules/chest.ts",
  "collections": { "small_chests": { "frameworks": ["chest"], "max": 40 } },
  "actions": [
    { "id": "stock", "name": "Stock", "source": "rules/actions.ts" },
    { "id": "dump", "name": "Dump", "source": "rules/actions.ts" },
    { "id": "juggle", "name": "Juggle", "source": "rules/actions.ts" },
    { "id": "engrave", "name": "Engrave", "source": "rules/actions.ts" },
    { "id": "recite", "name": "Recite", "source": "rules/actions.ts", "log": "{runes}" },
    { "id": "gamble", "name": "Gamble", "source": "rules/actions.ts" }] }
-- locales/de.json --
{ "There is no room in {list}, which holds at most {max}.": "{list}: mehr als {max} passen nicht hinein.",
  "chest.fields.small_chests": "Kästchen" }
-- locales/fr.json --
{ "chest.fields.small_chests": "Coffrets" }
-- rules/chest.ts --
export function construct(name: string): { name: string; runes: string } { return { name, runes: "" }; }
-- rules/actions.ts --
const RUNES = "x".repeat(240000);
export function engrave(self: ElementRef, length: number): void { ledger.set(self, "runes", RUNES.slice(0, length)); }
export function stock(self: ElementRef, count: number, length: number): void {
  for (let i = 0; i < count; i++) engrave(ledger.attach(self, "small_chests", "chest", { name: "Box" }), length);
}
export function dump(self: ElementRef): void { ledger.detach(element.children(self, "small_chests")[0]); }
export function juggle(self: ElementRef): void {
  for (let i = 0; i < 20; i++) { stock(self, 1, 240000); dump(self); }
}
export function recite(self: ElementRef): void {}
export function gamble(self: ElementRef, times: number, what: string): void {
  for (let i = 0; i < times; i++) dice.roll(what);
}
`

func says(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("got %.200q, want %q", got, want)
	}
}

func TestASheetCannotGrowPastItsBytes(t *testing.T) {
	const full = "*runtime.Refusal This is more than one sheet can hold, which is 4 MiB."
	tree := hero(t, load(t, hoard))
	says(t, act(tree, "", "juggle", nil), full)
	says(t, act(tree, "", "stock", inputs{"count": 17, "length": 240_000}), "")
	says(t, act(tree, "", "stock", inputs{"count": 1, "length": 240_000}), full)
	says(t, act(tree, "", "engrave", inputs{"length": 240_000}), full)
	says(t, act(tree, "", "dump", nil), "")
	says(t, act(tree, "", "engrave", inputs{"length": 240_000}), "")
	expect(t, tree, "small_chests.length=16")
}

func TestAStoredSheetPastTheLimitOpensAndShrinks(t *testing.T) {
	book := load(t, hoard)
	small := hero(t, book)
	act(small, "", "stock", inputs{"count": 30, "length": 1})
	tree, err := book.Restore([]byte(strings.ReplaceAll(string(small.Save()), `"x"`, `"`+strings.Repeat("x", 240_000)+`"`)))
	if err != nil {
		t.Fatal(err)
	}
	says(t, act(tree, "", "engrave", inputs{"length": 1}), "more than one sheet can hold")
	says(t, act(tree, "small_chests.0", "engrave", inputs{"length": 10}), "")
	entry, err := tree.Act(runtime.Action{ID: "dump"})
	if err = errors.Join(err, tree.Apply(ledger.Revert(entry.Changes))); err != nil {
		t.Error(err)
	}
}

func TestAnActionsDiceAndLineHaveLimits(t *testing.T) {
	tree := hero(t, load(t, hoard))
	gamble := func(times int, what string) string {
		entry, err := tree.Act(runtime.Action{ID: "gamble", Inputs: inputs{"times": times, "what": what}, Dice: dice.Seeded(1)})
		return fmt.Sprint(len(entry.Rolls), err)
	}
	says(t, gamble(rulebook.MaxRolls, "1d6"), "1000 <nil>")
	says(t, gamble(1e9, "1d6"), "1000 rules/actions.ts:12:")
	says(t, gamble(10, "1000d6"), "10 <nil>")
	says(t, gamble(11, "1000d6"), "at most 1000 rolls, with 10000 dice")

	act(tree, "", "engrave", inputs{"length": 60_000})
	says(t, act(tree, "", "recite", nil), "xxx")
	act(tree, "", "engrave", inputs{"length": 70_000})
	says(t, act(tree, "", "recite", nil), "at most 64 KiB")
}

func TestAFullCollectionIsRefusedInTheReadersWords(t *testing.T) {
	book := load(t, hoard)
	_, err := hero(t, book).Act(runtime.Action{ID: "stock", Inputs: inputs{"count": 41, "length": 0}})
	refusal, _ := errors.AsType[*runtime.Refusal](err)
	for language, want := range map[string]string{
		"en": "There is no room in Small chests, which holds at most 40.",
		"de": "Kästchen: mehr als 40 passen nicht hinein.",
		"fr": "Il n’y a plus de place dans Coffrets : le maximum est de 40.",
	} {
		says(t, refusal.Text(book.Model().Translator(language)), want)
	}
}
