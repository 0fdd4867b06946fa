package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// supplementFiles all bear on the game's one Framework and on one table. # stands for the supplement's number.
var supplementFiles = map[string]string{
	"manifest/project.json": `{"id": "extra#", "name": "Extra #", "version": "1.0.0", "kind": "supplement",
  "requires": {"bench": "^1.0.0", "gear": "^1.0.0"}}`,
	"traits/knack.json": `{"id": "knack#", "extends": "hero0", "fields": {"knack#": 0},
  "actions": [{"id": "practise#", "name": "Practise", "source": "rules/practise.ts", "export": "practise"}],
  "ledgerFunctions": [{"id": "skilled#", "name": "Skilled", "field": "knack#", "source": "rules/skilled.ts"}],
  "tab": {"title": "Knack #", "source": "layouts/knack.json"}}`,
	"rules/practise.ts": `import { worth } from "gear/rules/worth";
export function practise(self: ElementRef): void { ledger.add(self, "knack#", worth("Tool #")); }`,
	"rules/skilled.ts": `export function skilled#(currentValue: number, self: ElementRef): number {
  return currentValue * 2;
}`,
	"layouts/knack.json": `{"type": "row", "children": [
  {"type": "field", "field": "knack#"}, {"type": "button", "action": "practise#"}]}`,
	"schemas/beast.json": `{"id": "beast#", "name": "Beast", "elementType": "monster", "constructor": "rules/beast.ts"}`,
	"rules/beast.ts":     `export function construct(name: string): { name: string } { return { name }; }`,
	"tables/gear.json":   `{"extends": "gear", "rows": [{"name": "Tool #", "worth": 2}]}`,
	"scenarios/practise.json": `{"preset": "PRESET",
  "steps": [{"action": "practise#", "expect": {"knack#": 4}}]}`,
}

var gearFiles = map[string]string{
	"manifest/project.json": `{"id": "gear", "name": "Gear", "version": "1.0.0", "kind": "supplement"}`,
	"tables/gear.json": `{"id": "gear", "key": "name", "columns": {"name": "string", "worth": "number"},
  "rows": [{"name": "Rope", "worth": 1}]}`,
	"rules/worth.ts": `export function worth(name: string): number { return table.get("gear", name).worth; }`,
}

// supplementsSuite builds a small game with 10 and with 100 supplements.
func supplementsSuite(b *bench) error {
	const few, many = 10, 100
	game, err := b.rulebook(small)
	if err != nil {
		return err
	}
	book, err := load(game)
	if err != nil {
		return err
	}
	gear, err := b.writeFiles("gear", gearFiles)
	if err != nil {
		return err
	}
	flags := []string{"--with=" + gear}
	for i := range many {
		names := strings.NewReplacer("#", fmt.Sprint(i), "PRESET", book.Model().Frameworks[0].Content[0].ID)
		files := map[string]string{}
		for name, text := range supplementFiles {
			files[name] = names.Replace(text)
		}
		dir, err := b.writeFiles(fmt.Sprint("extra", i), files)
		if err != nil {
			return err
		}
		flags = append(flags, "--with="+dir)
	}
	build := func(supplements int) func() *exec.Cmd {
		words := append([]string{"build", game, "-o", filepath.Join(b.scratch, "out.fabled")}, flags[:1+supplements]...)
		return func() *exec.Cmd { return exec.Command(b.fabledc, words...) }
	}
	costs, err := race(10, build(few), build(many))
	if err != nil {
		return err
	}
	b.within("cold build, a game with 100 supplements", "command", costs[1].mean(), "a tenth as many", costs[0].mean(), 12)
	return nil
}
