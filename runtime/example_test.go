package runtime_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"fabled.example/fabledc/bundle"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// keeperBundle stands for os.ReadFile("dist/keeper.fabled").
func keeperBundle() []byte { return must(compiler.Compile("../examples/keeper")).Bundle }

func mira() (*runtime.Rulebook, *runtime.Tree) {
	book := must(runtime.Load(keeperBundle()))
	tree, _, err := book.Create(runtime.Creation{Preset: "mira-scout"})
	return book, must(tree, err)
}

func Example() {
	book, err := runtime.Load(keeperBundle())
	if err != nil {
		log.Fatal(err)
	}
	tree, _, err := book.Create(runtime.Creation{Parameters: map[string]any{"name": "Tamsin", "max_hp": 12}})
	if err != nil {
		log.Fatal(err)
	}
	entry, err := tree.Act(runtime.Action{ID: "hurt", Inputs: map[string]any{"amount": 5}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bundle.LineText(entry.Line))
	fmt.Println(must(tree.Get("hp")), must(tree.Get("lamp.oil")))
	// Output:
	// Tamsin takes 5 damage.
	// 7 5
}

func ExampleTree_Act() {
	_, tree := mira()
	entry := must(tree.Act(runtime.Action{ID: "check_lore", Dice: dice.Scripted(12)}))
	fmt.Println(bundle.LineText(entry.Line))

	_, err := tree.Act(runtime.Action{ID: "heal", Inputs: map[string]any{"amount": 1}})
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		fmt.Println(refusal.Message)
	}
	// Output:
	// Mira rolls 12 against Lore 55. The tale comes back.
	// This Keeper has no wounds, so there is nothing to heal.
}

func ExampleRulebook_Restore() {
	book, tree := mira()
	saved := tree.Save()
	fmt.Println(must(must(book.Restore(saved)).Get("guard")))
	// Output: 1
}

func ExampleTree_Apply() {
	_, tree := mira()
	entry := must(tree.Act(runtime.Action{ID: "hurt", Inputs: map[string]any{"amount": 99}}))
	if err := tree.Apply(ledger.Revert(entry.Changes)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tree.Get("hp"))
	// Output: 8 <nil>
}

func ExampleTree_Explain() {
	_, tree := mira()
	why := must(tree.Explain(ledger.Root, "guard"))
	read := why.Steps[0].Reads[0]
	fmt.Printf("stored %v; %s is %v; so %v\n", why.Stored, read.Name, read.Value, why.Value)
	// Output: stored 0; calling is Scout; so 1
}

func ExampleGroup() {
	files := fstest.MapFS{
		"manifest/project.json": {Data: []byte(`{ "id": "duel", "name": "Duel", "version": "1.0.0", "entry": "hero" }`)},
		"schemas/hero.json": {Data: []byte(`{
			"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts",
			"actions": [{ "id": "hit", "name": "Hit", "source": "rules/hit.ts", "log": "{name} hits {foe}.",
				"inputs": { "foe": { "optionsFrom": { "sheets": ["hero"] } } } }] }`)},
		"rules/hero.ts": {Data: []byte(`export function construct(name: string): { name: string; hp: number } {
			return { name, hp: 10 };
		}`)},
		"rules/hit.ts": {Data: []byte(`export function hit(self: ElementRef, foe: ElementRef): void {
			ledger.add(foe, "hp", -3);
		}`)},
	}
	group := must(runtime.Load(must(compiler.CompileFS(files)).Bundle)).NewGroup()
	for id, name := range map[string]string{"ash": "Ash", "bo": "Bo"} {
		if _, _, err := group.Create(id, runtime.Creation{Parameters: map[string]any{"name": name}}); err != nil {
			log.Fatal(err)
		}
	}
	entry := must(group.Act("ash", runtime.Action{ID: "hit", Inputs: map[string]any{"foe": "bo"}}))
	fmt.Println(bundle.LineText(entry.Line), must(group.Get("bo", "hp")))

	if err := group.Undo("ash", entry); err != nil {
		log.Fatal(err)
	}
	fmt.Println(must(group.Get("bo", "hp")))
	// Output:
	// Ash hits Bo. 7
	// 10
}
