package main

import (
	"path/filepath"
	"time"

	"github.com/dop251/goja"

	"fabled.example/fabledc/runtime"
)

const manifest = `{"id": "bench", "name": "Bench", "version": "1.0.0", "entry": "hero"}`

const loop = `let miles = 0; for (let i = 0; i < 10000; i++) miles += (i * amount) % 7;`

func actionSuite(b *bench) error {
	dir, err := b.writeFiles("action", map[string]string{
		"manifest/project.json": manifest,
		"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts", "actions": [
			{"id": "strike", "name": "Strike", "source": "rules/actions.ts", "inputs": {"amount": {"min": 1}}},
			{"id": "march", "name": "March", "source": "rules/actions.ts"}]}`,
		"rules/hero.ts": `export function construct(): { name: string; hp: number; gold: number; might: number } {
			return { name: "Ash", hp: 10, gold: 0, might: 3 };
		}`,
		"rules/actions.ts": `export function strike(self: ElementRef, amount: number): void {
			const hp = element.var(self, "hp") as number;
			const gold = element.var(self, "gold") as number;
			const might = element.var(self, "might") as number;
			ledger.set(self, "hp", hp > amount ? hp - amount : 10);
			ledger.set(self, "gold", (gold + might) % 1000);
		}
		export function march(self: ElementRef, amount: number): void {
			` + loop + `
			ledger.set(self, "gold", miles);
		}`,
	})
	if err != nil {
		return err
	}
	tree, err := create(dir, nil)
	if err != nil {
		return err
	}
	for _, c := range []struct {
		id, work string
		goal     float64
	}{
		{"strike", "one action of three reads and two writes", 2},
		{"march", "one action with a loop of 10,000 turns", 0},
	} {
		var theirs []float64
		if err := node(&theirs, "isolate.js", filepath.Join(dir, "rules/actions.ts"), c.id); err != nil {
			return err
		}
		ours, err := perNewAction(tree, c.id)
		if err != nil {
			return err
		}
		b.faster(c.work, "Go API", ours, "isolated-vm", time.Duration(theirs[0]), c.goal)
	}
	return b.metering(tree)
}

// metering times the loop beside the same engine with no counts of steps and no guards.
func (b *bench) metering(tree *runtime.Tree) error {
	engine := goja.New()
	function, err := engine.RunString(`(function(amount) { "use strict"; ` + loop + ` return miles; })`)
	if err != nil {
		return err
	}
	march, _ := goja.AssertFunction(function)
	bare, err := perCall(func() error {
		_, err := march(goja.Undefined(), engine.ToValue(newAmount()))
		return err
	})
	if err != nil {
		return err
	}
	ours, err := perNewAction(tree, "march")
	b.within("one action with a loop of 10,000 turns", "Go API", ours, "unmetered goja", bare, 1.5)
	return err
}

func create(dir string, parameters object) (*runtime.Tree, error) {
	book, err := load(dir)
	if err != nil {
		return nil, err
	}
	tree, _, err := book.Create(runtime.Creation{Parameters: parameters})
	return tree, err
}

func perAction(tree *runtime.Tree, action runtime.Action) (time.Duration, error) {
	return perCall(func() error {
		_, err := tree.Act(action)
		return err
	})
}

var latestAmount float64

func newAmount() float64 {
	latestAmount++
	return latestAmount
}

// perNewAction never gives the same input twice, so the sandbox cannot answer from what it remembers.
func perNewAction(tree *runtime.Tree, id string) (time.Duration, error) {
	inputs := object{}
	return perCall(func() error {
		inputs["amount"] = newAmount()
		_, err := tree.Act(runtime.Action{ID: id, Inputs: inputs})
		return err
	})
}
