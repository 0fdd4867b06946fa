package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/runtime"
)

// A size describes a generated rulebook. Each Framework has ten rule files: a
// constructor, two ledger functions and seven actions.
type size struct {
	frameworks int
	scenarios  int // for each Framework
	steps      int // in each scenario
	presets    int // for each Framework
	helpers    int // further functions in each action's file
}

var (
	small = size{frameworks: 1, scenarios: 10, steps: 10, presets: 1}
	large = size{frameworks: 200, scenarios: 10, steps: 10, presets: 1}
)

// actionBodies are the rules of the actions. # stands for a number that differs between Frameworks.
var actionBodies = [...]struct{ id, body string }{
	{"hurt", `const hp = element.var(self, "hp") as number;
  const guard = element.var(self, "guard") as number;
  ledger.set(self, "hp", math.max(0, hp - math.max(1, amount - guard)));`},
	{"heal", `const most = element.var(self, "max_hp") as number;
  ledger.set(self, "hp", math.min(most, (element.var(self, "hp") as number) + amount));`},
	{"train", `ledger.add(self, "might", amount > # ? 2 : 1);`},
	{"loot", `let found = 0;
  for (let i = 0; i < amount; i++) found += (i * #) % 3;
  ledger.add(self, "gold", found);`},
	{"spend", `const gold = element.var(self, "gold") as number;
  if (gold >= amount) {
    ledger.set(self, "gold", gold - amount);
    ledger.add(self, "max_hp", 1);
  }`},
	{"rest", `const moods = ["calm", "wary", "bold"];
  ledger.set(self, "mood", moods[(amount + #) % moods.length]);`},
	{"strike", `const attack = element.var(self, "attack") as number;
  const hp = element.var(self, "hp") as number;
  const gold = element.var(self, "gold") as number;
  ledger.set(self, "gold", (gold + attack + amount) % 1000);
  ledger.set(self, "hp", hp > 1 ? hp - 1 : #);`},
}

// rulebook writes a rulebook of that size, and returns its folder.
func (b *bench) rulebook(s size) (string, error) {
	name := fmt.Sprintf("book-%d-%d-%d-%d-%d", s.frameworks, s.scenarios, s.steps, s.presets, s.helpers)
	files := map[string]string{"manifest/project.json": `{"id": "bench", "name": "Bench", "version": "1.0.0", "entry": "hero0"}`}
	for i := range s.frameworks {
		addFramework(files, i, s)
	}
	dir, err := b.writeFiles(name, files)
	if err != nil {
		return "", err
	}
	book, err := load(dir)
	if err != nil {
		return "", err
	}
	random := rand.New(rand.NewPCG(1, 2))
	clear(files)
	for i := range s.frameworks * s.scenarios {
		id := fmt.Sprint("hero", i/s.scenarios)
		if files[fmt.Sprintf("scenarios/%s/play-%d.json", id, i%s.scenarios)], err = record(book, id, s.steps, random); err != nil {
			return "", err
		}
	}
	return b.writeFiles(name, files)
}

func compile(dir string) (*compiler.Result, error) {
	result, err := compiler.Compile(dir)
	if err == nil && result.Rulebook == nil {
		err = errors.New(result.Diagnostics[0].At.String() + ": " + result.Diagnostics[0].Message)
	}
	return result, err
}

func load(dir string) (*runtime.Rulebook, error) {
	result, err := compile(dir)
	if err != nil {
		return nil, err
	}
	return result.Rulebook, nil
}

type object = map[string]any

func indented(value any) string {
	text, _ := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "))
	return string(text)
}

func addFramework(files map[string]string, number int, s size) {
	id := fmt.Sprint("hero", number)
	rule := func(name, text string) string {
		path := fmt.Sprintf("rules/%s/%s.ts", id, name)
		files[path] = strings.ReplaceAll(text, "#", fmt.Sprint(2+number%7))
		return path
	}
	var actions, derived, presets []object
	for _, a := range actionBodies {
		text := fmt.Sprintf("%sexport function %s(self: ElementRef, amount: number): void {\n  %s\n}\n", helpers(s.helpers), a.id, a.body)
		actions = append(actions, object{"id": a.id, "name": a.id, "source": rule(a.id, text), "log": "{name}: " + a.id + " {amount}",
			"inputs": object{"amount": object{"label": "Amount", "min": 1, "max": 20, "integer": true}}})
	}
	for _, d := range [][2]string{{"guard", `math.floor((element.var(self, "might") as number) / #)`}, {"attack", `(element.var(self, "guard") as number) * 2 + #`}} {
		text := fmt.Sprintf("export function %s(currentValue: number, self: ElementRef): number {\n  return currentValue + %s;\n}\n", d[0], d[1])
		derived = append(derived, object{"id": d[0], "name": d[0], "field": d[0], "source": rule(d[0], text)})
	}
	for i := range s.presets {
		presets = append(presets, object{"id": fmt.Sprint("ready-", i), "name": "Ready", "parameters": object{"name": "Ash", "max_hp": 5 + i%30}})
	}
	files["schemas/"+id+".json"] = indented(object{
		"id": id, "name": "Hero", "elementType": "character", "actions": actions, "ledgerFunctions": derived, "content": presets,
		"inputs": object{"name": object{"label": "Name"}, "max_hp": object{"label": "Maximum HP", "min": 1, "max": 40}},
		"constructor": rule("construct", `export function construct(name: string, max_hp: number): {
  values: { name: string; mood: string; max_hp: number; hp: number; might: number; gold: number; guard: number; attack: number };
} {
  return { values: { name, mood: "calm", max_hp, hp: max_hp, might: #, gold: 0, guard: 0, attack: 1 } };
}
`)})
}

func helpers(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `/** The cost of rank %[1]d, less what is owned. */
export function cost%[1]d(self: ElementRef, ranks: number[]): number {
  const owned = ranks.filter((rank) => rank <= %[1]d).length;
  return owned > # ? 0 : math.max(0, %[1]d * # - (element.var(self, "gold") as number));
}

`, i)
	}
	return text.String()
}

// record plays random steps, and writes them as a scenario that expects what happened.
// Vitest's run of the same scenarios holds those values to Node's.
func record(book *runtime.Rulebook, framework string, steps int, random *rand.Rand) (string, error) {
	parameters := object{"name": "Ash", "max_hp": 5 + random.IntN(30)}
	tree, _, err := book.Create(runtime.Creation{Framework: framework, Parameters: parameters})
	if err != nil {
		return "", err
	}
	lines := make([]string, steps)
	for i := range lines {
		id, amount := actionBodies[random.IntN(len(actionBodies))].id, 1+random.IntN(20)
		if _, err := tree.Act(runtime.Action{ID: id, Inputs: object{"amount": amount}}); err != nil {
			return "", err
		}
		hp, _ := tree.Get("hp")
		attack, _ := tree.Get("attack")
		lines[i] = fmt.Sprintf(`    { "action": %q, "inputs": { "amount": %d }, "expect": { "hp": %v, "attack": %v } }`, id, amount, hp, attack)
	}
	return fmt.Sprintf("{\n  \"framework\": %q,\n  \"parameters\": { \"name\": \"Ash\", \"max_hp\": %d },\n  \"steps\": [\n%s\n  ]\n}\n",
		framework, parameters["max_hp"], strings.Join(lines, ",\n")), nil
}
