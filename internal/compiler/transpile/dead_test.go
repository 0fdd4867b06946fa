package transpile

import (
	"strings"
	"testing"
)

func TestAnImportThatOnlyDeadCodeUsesIsStillLinked(t *testing.T) {
	code, diags := project{
		"rules/a.ts": "import { hurt, LIMIT as TOP, type T } from './lib';\nimport heal from './lib';\n" +
			"export function f(): T { if (false) hurt(); return true ? 1 : heal() + TOP; }",
		"rules/lib.ts": "export type T = number; export const LIMIT = 3;\nexport function hurt() { return 2; }\n" +
			"export default function cure() { return 4; }",
	}.build()
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	for _, use := range []string{"hurt();", "cure() + LIMIT"} {
		if !strings.Contains(code.Script, use) {
			t.Errorf("no %q in\n%s", use, code.Script)
		}
	}
}
