package main

import (
	"fmt"
	"time"

	"fabled.example/fabledc/runtime"
)

// togetherFiles is a rulebook whose actions do the same work on one sheet as on two, and one write for each of many.
var togetherFiles = map[string]string{
	"manifest/project.json": manifest,
	"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts", "actions": [
		{"id": "toil", "name": "Toil", "source": "rules/actions.ts"},
		{"id": "strike", "name": "Strike", "source": "rules/actions.ts", "inputs": {"target": {"optionsFrom": {"sheets": ["hero"]}}}},
		{"id": "blast", "name": "Blast", "source": "rules/actions.ts", "inputs": {"targets": {"optionsFrom": {"sheets": ["hero"]}}}}]}`,
	"rules/hero.ts": `export function construct(): { name: string; hp: number; gold: number; might: number } {
		return { name: "Ash", hp: 10, gold: 0, might: 3 };
	}`,
	"rules/actions.ts": `export function strike(self: ElementRef, target: ElementRef, amount: number): void {
		const hp = element.var(target, "hp") as number;
		const gold = element.var(self, "gold") as number;
		const might = element.var(self, "might") as number;
		ledger.set(target, "hp", hp > amount ? hp - amount : 10);
		ledger.set(self, "gold", (gold + might) % 1000);
	}
	export function toil(self: ElementRef, amount: number): void { strike(self, self, amount); }
	export function blast(self: ElementRef, targets: ElementRef[]): void {
		for (const target of targets) ledger.add(target, "hp", -1);
	}`,
}

// togetherSuite holds actions on several sheets to those on fewer.
func togetherSuite(b *bench) error {
	const few, many = 100, 10_000 // sheets in a group
	dir, err := b.writeFiles("together", togetherFiles)
	if err != nil {
		return err
	}
	book, err := load(dir)
	if err != nil {
		return err
	}
	small, ids, err := groupOf(book, few)
	if err != nil {
		return err
	}
	large, _, err := groupOf(book, many)
	if err != nil {
		return err
	}
	strike := runtime.Action{ID: "strike", Inputs: object{"target": ids[1], "amount": 3}}
	var one, two, twoOfMany, ten, hundred time.Duration
	for _, c := range []struct {
		took   *time.Duration
		group  *runtime.Group
		action runtime.Action
	}{
		{&one, small, runtime.Action{ID: "toil", Inputs: object{"amount": 3}}},
		{&two, small, strike},
		{&twoOfMany, large, strike},
		{&ten, small, runtime.Action{ID: "blast", Inputs: object{"targets": ids[:10]}}},
		{&hundred, small, runtime.Action{ID: "blast", Inputs: object{"targets": ids}}},
	} {
		*c.took, err = perCall(func() error {
			_, err := c.group.Act(ids[0], c.action)
			return err
		})
		if err != nil {
			return err
		}
	}
	b.within("three reads and two writes on two sheets", "Go API", two, "on one", one, 1.5)
	b.within("an action that writes 100 sheets", "Go API", hundred, "10 sheets", ten, 12)
	b.within("an action on two of 10,000 sheets", "Go API", twoOfMany, "two of 100", two, 1.2)
	return nil
}

func groupOf(book *runtime.Rulebook, sheets int) (*runtime.Group, []string, error) {
	group := book.NewGroup()
	for i := range sheets {
		if _, _, err := group.Create(fmt.Sprint("hero", i), runtime.Creation{}); err != nil {
			return nil, nil, err
		}
	}
	return group, group.IDs(), nil
}
