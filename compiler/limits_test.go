package compiler

import (
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// chain adds Frameworks that each hold the next in that many slots.
func (f folder) chain(levels, slots int) {
	for i := range levels {
		var links, types []string
		for slot := 0; slot < slots && i < levels-1; slot++ {
			links = append(links, fmt.Sprintf(`"s%d": "box%d"`, slot, i+1))
			types = append(types, fmt.Sprintf("s%d: { framework: string }", slot))
		}
		f[fmt.Sprintf("schemas/box%d.json", i)] = fmt.Sprintf(
			`{"id": "box%d", "name": "Box", "elementType": "item", "constructor": "rules/box%d.ts", "childFrameworks": {%s}}`, i, i, strings.Join(links, ","))
		f[fmt.Sprintf("rules/box%d.ts", i)] = fmt.Sprintf(
			`export function construct(): { values: { name: string }; children: { %s } } { throw new Error("unused"); }`, strings.Join(types, "; "))
	}
}

func TestLimitsAtTheirEdge(t *testing.T) {
	replace := func(f folder, path, old, replacement string) { f[path] = strings.Replace(f[path], old, replacement, 1) }
	for _, c := range []struct {
		name  string
		limit int
		says  string
		grow  func(f folder, n int)
	}{
		{"presets", rulebook.MaxPresets, "too-large: ranger has 513 presets", func(f folder, n int) {
			var presets string
			for i := range n - 1 {
				presets += fmt.Sprintf(`{"id": "p%d", "name": "P", "parameters": {"name": "P"}},`, i)
			}
			replace(f, "schemas/ranger.json", `"content": [`, `"content": [`+presets)
		}},
		{"levels of slots", rulebook.MaxDepth, "box0 make a tree past the limit", func(f folder, n int) { f.chain(n, 1) }},
		{"elements in slots", rulebook.MaxElements, "box0 make a tree past the limit", func(f folder, n int) { f.chain(2, n-1) }},
		{"a log's length", rulebook.MaxLogLength, "201 characters", func(f folder, n int) {
			replace(f, "schemas/ranger.json", "{name} takes {amount}", strings.Repeat("🎲", n))
		}},
		{"a text input", rulebook.MaxText, "4096 characters", func(f folder, n int) {
			replace(f, "schemas/ranger.json", `{ "name": "Wren"`, `{ "name": "`+strings.Repeat("é", n)+`"`)
		}},
		{"a rule file", source.MaxRuleBytes, "1 MiB", func(f folder, n int) {
			f["rules/hit.ts"] += strings.Repeat(" ", n-len(f["rules/hit.ts"]))
		}},
		{"a layout's nesting", source.MaxNesting / 2, "128 levels", func(f folder, n int) {
			f["layouts/ranger.json"] = `{"type": "row", "children": [{"type": "button", "action": "take-hit"}, ` +
				strings.Repeat(`{"type": "row", "children": [`, n-1) + strings.Repeat("]}", n)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for past := range 2 {
				files := camp(t)
				c.grow(files, c.limit+past)
				diags := files.compile(t).Diagnostics
				if len(diags) != past || past == 1 && !strings.Contains(summary(diags), c.says) {
					t.Errorf("%d past the limit:\n%s", past, summary(diags))
				}
			}
		})
	}
}
