package golden

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/testkit/compilertest"
)

// The docs give these limits roughly, as each depends on the code around it.
func TestRoughLimitsAreNearWhatTheDocsSay(t *testing.T) {
	for _, c := range []struct {
		name  string
		about int
		says  string
		grow  func(s *specimen, n int)
	}{
		{"calls", 900, "over-budget", func(s *specimen, n int) {
			s.act(`const down = (n: number): number => n > 1 ? down(n - 1) + 1 : 1; down(%d);`, n)
		}},
		{"operators", 1000, "rules-too-complex", func(s *specimen, n int) { s.act(`let x = 1; x = x%s;`, strings.Repeat(" + x", n)) }},
		{"rule files", 16 << 20, "16 MiB", func(s *specimen, n int) {
			const files = 32
			for i := range files {
				s.files[fmt.Sprintf("rules/lore%d.ts", i)] = fmt.Sprintf(`export function lore%d(): string { return "%s"; }`, i, strings.Repeat("x", n/files))
			}
			s.act("if (self === null) { %s }", series(files, "lore#();", " "))
			s.files["rules/act.ts"] += series(files, `import { lore# } from "./lore#";`, "\n")
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for percent, says := range map[int]string{95: "", 105: c.says} {
				s := newSpecimen()
				c.grow(s, c.about*percent/100)
				s.wants(t, says)
			}
		})
	}
}

// Past these limits nothing is refused, but less is said.
func TestReportsAreCutAtTheirLimits(t *testing.T) {
	for _, c := range []struct {
		name        string
		limit       int
		counted     string
		whole, past int // how often it is said at the limit, and one past it
		grow        func(s *specimen, n int)
	}{
		{"mistakes on a line", 100, "[unknown-field]", 100, 100, func(s *specimen, n int) { s.act("%s", series(n, `element.var(self, "f#");`, " ")) }},
		{"mistakes in a scenario", 100, "[unknown-action]", 100, 100, func(s *specimen, n int) {
			s.files["scenarios/act.json"] = `{"steps": [` + series(n, `{"action": "a#"}`, ",\n") + "]}"
		}},
		{"mistakes in a column", 10, "error:", 10, 10, func(s *specimen, n int) { s.table(`"c0": "number"`, "c0\n"+series(n, "x#", "\n")) }},
		{"console lines", 200, "earlier lines are left out", 0, 1, func(s *specimen, n int) {
			s.act(`for (let i = 0; i < %d; i++) console.log(i); refuse("No.");`, n)
		}},
		{"runaway scenarios", 10, "Only 10 of", 0, 1, func(s *specimen, n int) {
			s.act(`"x".repeat(1e6);`)
			for i := range n - 1 {
				s.files[fmt.Sprintf("scenarios/%d.json", i)] = s.files["scenarios/act.json"]
			}
		}},
		{"runaway presets", 9, "the last preset", 1, 0, func(s *specimen, n int) {
			s.replace("rules/hero.ts", "return", `if (name === "Last") throw new Error("the last " + "preset"); if (name === "P") "x".repeat(1e6); return`)
			s.schema(`"content": [` + series(n, `{"id": "p#", "name": "P", "parameters": {"name": "P"}}`, ",") + `, {"id": "z", "name": "Z", "parameters": {"name": "Last"}}]`)
		}},
		{"findings", 20, "[rule-threw]", 20, 20, func(s *specimen, n int) {
			s.use("fuzz", "--runs", "200")
			s.replace("schemas/hero.json", `"actions": [`, `"actions": [`+series(n, `{"id": "a#", "name": "A", "source": "rules/broken.ts"},`, ""))
			s.files["rules/broken.ts"] = series(n, `export function a#(self: ElementRef): void { throw new Error("#"); }`, "\n")
		}},
		{"rows whose cells are checked", 1000, "warning:", 1, 0, func(s *specimen, n int) {
			s.table(`"c0": "number", "c1": "string"`, "c0,c1\n"+series(n-1, "#,name", "\n")+"\n-1,nmae\n")
			s.act(`element.var(self, table.get("t", dice.roll("d1")).c1);`)
			s.files["scenarios/act.json"] = "{}"
		}},
		{"different cells that are checked", 64, "warning:", 1, 0, func(s *specimen, n int) {
			s.replace("rules/hero.ts", "string } { return { name", "string; "+series(n, "f#: number", ";")+" } { return { name, "+series(n, "f#: 0", ","))
			s.table(`"c0": "number", "c1": "string"`, "c0,c1\n"+series(n-1, "#,f#", "\n")+"\n-1,nmae\n")
			s.act(`element.var(self, table.get("t", dice.roll("d1")).c1);`)
			s.files["scenarios/act.json"] = "{}"
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for past, wanted := range []int{c.whole, c.past} {
				s := newSpecimen()
				c.grow(s, c.limit+past)
				if out, _ := s.run(t); strings.Count(out, c.counted) != wanted {
					t.Errorf("%d past the limit, %q is said %d times, wanted %d:\n%.600s", past, c.counted, strings.Count(out, c.counted), wanted, out)
				}
			}
		})
	}
}

func TestAFirstLookNeedsFourHundredFiles(t *testing.T) {
	dir := heroes(t, 199) // each has a rule and a scenario, and all share a constructor
	if compilertest.Build(t, dir).Outline() != nil {
		t.Error("399 files are split")
	}
	if err := os.WriteFile(filepath.Join(dir, "scenarios", "more.json"), []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	if compilertest.Build(t, dir).Outline() == nil {
		t.Error("400 files are not split")
	}
}

func TestAFirstLookCoversAQuarterOfTheFrameworksAtMost(t *testing.T) {
	const count = 200
	dir := heroes(t, count)
	for part, wanted := range map[int]bool{count / 4: true, count/4 + 1: false} {
		changed := strings.Fields(series(part, "rules/act#.ts", " "))
		if result, err := compilertest.Build(t, dir).Outline().CompileAround(dir, changed); err != nil || (result != nil) != wanted {
			t.Errorf("%d of %d Frameworks: a first look is %v (%v)", part, count, result != nil, err)
		}
	}
}

func TestOddsAreWithinReachAsTheDocsSay(t *testing.T) {
	for dice, says := range map[string]string{"1000d100": "", "100d20kh50": "", "1000d1000": "too costly"} {
		s := newSpecimen()
		s.use("odds", dice)
		s.wants(t, says)
	}
}
