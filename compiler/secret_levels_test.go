package compiler

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestAWrongLevelOfSecretIsNoLeakInTheRules(t *testing.T) {
	for secret, want := range map[string]string{
		`{ "curse": true }`:     "one of owner, gm, nobody",
		`{ "curse": "player" }`: "one of owner, gm, nobody",
		`["curse"]`:             "an object",
	} {
		result, err := CompileFS(fstest.MapFS{
			"manifest/project.json": {Data: []byte(`{ "id": "s", "name": "S", "version": "1.0.0", "kind": "supplement" }`)},
			"schemas/ring.json": {Data: []byte(`{ "id": "ring", "name": "Ring", "elementType": "item", "constructor": "rules/ring.ts",
				"secret": ` + secret + `, "actions": [{ "id": "hex", "name": "Hex", "source": "rules/hex.ts" }] }`)},
			"rules/ring.ts": {Data: []byte(`export function construct(): { name: string; curse: number } {
				return { name: "Ring", curse: 0 }; }`)},
			"rules/hex.ts": {Data: []byte(`export function hex(self: ElementRef): void { secretly(() => ledger.add(self, "curse", 1)); }`)},
		})
		if err != nil {
			t.Fatal(err)
		}
		if said := result.Diagnostics; len(said) != 1 || !strings.Contains(said[0].Message, want) {
			t.Errorf("%s gave %v", secret, said)
		}
	}
}
