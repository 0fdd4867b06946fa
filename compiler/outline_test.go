package compiler_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fabled.example/fabledc/internal/testkit/compilertest"
)

func TestAPartHasTheFrameworksThatTargetsRefsAndCastsTieToIt(t *testing.T) {
	archive := `-- manifest/project.json --
{"id": "many", "name": "Many", "version": "1.0.0", "entry": "f0"}
-- rules/new.ts --
export function construct(): { name: string } { return { name: "Ash" }; }
`
	const frameworks = 200 // with a rule and a scenario each, enough to be split
	parameters := map[int]string{1: ", target: ElementRef"}
	inputs := map[int]string{1: `"target": {"optionsFrom": {"sheets": ["f2"]}}`}
	refs := map[int]string{3: `"friends": {"frameworks": ["f2"]}`}
	casts := map[int]string{4: `"other": {"framework": "f3"}`}
	for i := range frameworks {
		archive += fmt.Sprintf(`-- schemas/f%[1]d.json --
{"id": "f%[1]d", "name": "F", "elementType": "character", "constructor": "rules/new.ts", "refs": {%[2]s},
 "actions": [{"id": "act", "name": "Act", "source": "rules/act%[1]d.ts", "inputs": {%[3]s}}]}
-- scenarios/f%[1]d.json --
{"framework": "f%[1]d", "cast": {%[4]s}}
-- rules/act%[1]d.ts --
export function act(self: ElementRef%[5]s): void { ledger.set(self, "name", "Bo"); }
`, i, refs[i], inputs[i], casts[i], parameters[i])
	}
	dir := compilertest.Write(t, archive)
	part, err := compilertest.Build(t, dir).Outline().CompileAround(dir, []string{"rules/act1.ts"})
	if err != nil || part == nil {
		t.Fatalf("there is no part: %v", err)
	}
	ids := slices.Sorted(slices.Values(part.Model.FrameworkIDs()))
	if !slices.Equal(ids, []string{"f0", "f1", "f2", "f3", "f4"}) || len(part.Scenarios) != 4 || part.Diagnostics.HasErrors() {
		t.Errorf("the part has %v, %d scenarios, and %v", ids, len(part.Scenarios), part.Diagnostics)
	}
}

func TestAPartHasOnlyTheHelpersAndTablesThatItNeeds(t *testing.T) {
	archive := `-- manifest/project.json --
{"id": "many", "name": "Many", "version": "1.0.0", "entry": "f0"}
-- tables/shared.json --
{"id": "shared", "key": "name", "columns": {"name": "string"}, "rows": [{"name": "Ash"}]}
`
	for i := range 140 {
		archive += fmt.Sprintf(`-- schemas/f%[1]d.json --
{"id": "f%[1]d", "name": "F", "elementType": "character", "constructor": "rules/f%[1]d.ts"}
-- scenarios/f%[1]d.json --
{"framework": "f%[1]d"}
-- rules/f%[1]d.ts --
import { first } from "./help%[1]d";
export function construct(): { name: string } { return { name: first() }; }
-- rules/help%[1]d.ts --
export function first(): string { return table.rows("t%[1]d")[0].name; }
-- tables/t%[1]d.json --
{"id": "t%[1]d", "columns": {"name": {"table": "shared"}}, "source": "tables/t%[1]d.csv"}
-- tables/t%[1]d.csv --
name
Ash
`, i)
	}
	dir := compilertest.Write(t, archive)
	outline := compilertest.Build(t, dir).Outline()
	for _, changed := range []string{"rules/help5.ts", "tables/t5.csv", "schemas/f5.json"} {
		part, err := outline.CompileAround(dir, []string{changed})
		if err != nil || part == nil {
			t.Fatalf("%s has no part: %v", changed, err)
		}
		if ids := part.Model.TableIDs(); !slices.Equal(ids, []string{"shared", "t0", "t5"}) || len(part.Scenarios) != 1 {
			t.Errorf("the part around %s has %v and %d scenarios", changed, ids, len(part.Scenarios))
		}
	}
	// A table outside the part is no mistake, and one that is nowhere is.
	for id, isShown := range map[string]bool{"t6": false, "t600": true} {
		helper := fmt.Sprintf(`export function first(): string { return table.rows(%q)[0].name; }`, id)
		if err := os.WriteFile(filepath.Join(dir, "rules/help5.ts"), []byte(helper), 0o644); err != nil {
			t.Fatal(err)
		}
		if part, _ := outline.CompileAround(dir, []string{"rules/help5.ts"}); (part != nil && part.Diagnostics.HasErrors()) != isShown {
			t.Errorf("with the table %s, the part is %v", id, part)
		}
	}
}
