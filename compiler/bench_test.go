package compiler

import (
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/compiler/flow"
)

// crowd has that many Frameworks, each with ten rule files and ten scenarios of ten steps.
func crowd(frameworks int) folder {
	files := folder{"manifest/project.json": `{"id": "crowd", "name": "Crowd", "version": "1.0.0", "entry": "f0"}`}
	for f := range frameworks {
		var actions, steps []string
		for a := range 9 {
			files[fmt.Sprintf("rules/f%d/a%d.ts", f, a)] = fmt.Sprintf(
				"export function a%d(self: ElementRef, amount: number): void {\n  ledger.set(self, \"hp\", math.max(0, (element.var(self, \"hp\") as number) - amount));\n}\n", a)
			actions = append(actions, fmt.Sprintf(`{"id": "a%d", "name": "Act", "source": "rules/f%d/a%d.ts", "inputs": {"amount": {"min": 0}}, "log": "{name} takes {amount}"}`, a, f, a))
		}
		for step := range 10 {
			steps = append(steps, fmt.Sprintf(`{"action": "a%d", "inputs": {"amount": 1}, "expect": {"hp": %d}}`, step%9, 19-step))
		}
		for s := range 10 {
			files[fmt.Sprintf("scenarios/f%d/s%d.json", f, s)] = fmt.Sprintf(`{"framework": "f%d", "preset": "one", "steps": [%s]}`, f, strings.Join(steps, ",\n"))
		}
		files[fmt.Sprintf("rules/f%d/construct.ts", f)] = "export function construct(name: string): { name: string; hp: number } { return { name, hp: 20 }; }\n"
		files[fmt.Sprintf("schemas/f%d.json", f)] = fmt.Sprintf(
			`{"id": "f%d", "name": "F", "elementType": "character", "constructor": "rules/f%d/construct.ts", "actions": [%s],
			"content": [{"id": "one", "name": "One", "parameters": {"name": "One"}}]}`, f, f, strings.Join(actions, ",\n"))
	}
	return files
}

func BenchmarkCompile(b *testing.B) {
	for _, frameworks := range []int{1, 20, 200} {
		b.Run(fmt.Sprint(frameworks), func(b *testing.B) {
			dir := crowd(frameworks).write(b, b.TempDir())
			b.ReportAllocs()
			for b.Loop() {
				if result, err := Compile(dir); err != nil || result.Rulebook == nil {
					b.Fatal(err, summary(result.Diagnostics))
				}
			}
		})
	}
}

// BenchmarkRuleChecks follows the rules of the largest example.
func BenchmarkRuleChecks(b *testing.B) {
	result := compileSoundly(b, "../examples/delver")
	b.ReportAllocs()
	for b.Loop() {
		flow.Check(result.Model, nil) // no leak needs a place in a schema
	}
}
