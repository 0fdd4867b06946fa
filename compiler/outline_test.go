package compiler_test

import (
	"fmt"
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
