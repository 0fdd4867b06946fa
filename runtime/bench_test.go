package runtime_test

import (
	"fmt"
	"testing"

	"fabled.example/fabledc/runtime"
)

const duel = `
-- manifest/project.json --
{ "id": "duel", "name": "Duel", "version": "1.0.0", "entry": "hero" }
-- schemas/hero.json --
{ "id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts", "actions": [
  { "id": "toil", "name": "Toil", "source": "rules/actions.ts" },
  { "id": "strike", "name": "Strike", "source": "rules/actions.ts", "inputs": { "target": { "optionsFrom": { "sheets": ["hero"] } } } },
  { "id": "blast", "name": "Blast", "source": "rules/actions.ts", "inputs": { "targets": { "optionsFrom": { "sheets": ["hero"] } } } }] }
-- rules/hero.ts --
export function construct(name: string): { name: string; hp: number; gold: number; might: number } {
  return { name, hp: 10, gold: 0, might: 3 };
}
-- rules/actions.ts --
export function strike(self: ElementRef, target: ElementRef, amount: number): void {
  const hp = element.var(target, "hp"), gold = element.var(self, "gold"), might = element.var(self, "might");
  ledger.set(target, "hp", hp > amount ? hp - amount : 10);
  ledger.set(self, "gold", (gold + might) % 1000);
}
export function toil(self: ElementRef, amount: number): void { strike(self, self, amount); }
export function blast(self: ElementRef, targets: ElementRef[]): void { for (const target of targets) ledger.add(target, "hp", -1); }
`

func BenchmarkSheets(b *testing.B) {
	var ids []string
	for i := range 100 {
		ids = append(ids, fmt.Sprint("hero", i))
	}
	g := band(b, load(b, duel), ids...)
	for _, c := range []struct {
		sheets string
		action runtime.Action
	}{
		{"1", runtime.Action{ID: "toil", Inputs: inputs{"amount": 3}}},
		{"2", runtime.Action{ID: "strike", Inputs: inputs{"amount": 3, "target": ids[1]}}},
		{"10", runtime.Action{ID: "blast", Inputs: inputs{"targets": ids[:10]}}},
		{"100", runtime.Action{ID: "blast", Inputs: inputs{"targets": ids}}},
	} {
		b.Run(c.sheets, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := g.Act(ids[0], c.action); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkAlone(b *testing.B) {
	tree := hero(b, load(b, duel))
	action := runtime.Action{ID: "toil", Inputs: inputs{"amount": 3}}
	for b.Loop() {
		if _, err := tree.Act(action); err != nil {
			b.Fatal(err)
		}
	}
}
