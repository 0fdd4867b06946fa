package rulebook_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/runtime"
)

// A boxVersion is one release of a small rulebook.
type boxVersion struct {
	fields, values string // beside the name
	schema         string // further keys
	rows           string
}

func (v boxVersion) build(t *testing.T) *runtime.Rulebook {
	return compilertest.Build(t, compilertest.Write(t, fmt.Sprintf(`
-- manifest/project.json --
{ "id": "boxes", "name": "Boxes", "version": "1.0.0", "kind": "supplement", "entry": "box" }
-- schemas/box.json --
{ "id": "box", "name": "Box", "elementType": "item", "constructor": "rules/box.ts", %s }
-- rules/box.ts --
export function construct(): { name: string; %s } { return { name: "Box", %s }; }
-- rules/next.ts --
export function migrate(old: any): any { return { name: old.name, n: String(old.n) }; }
-- schemas/gem.json --
{ "id": "gem", "name": "Gem", "elementType": "item", "constructor": "rules/gem.ts" }
-- rules/gem.ts --
export function construct(): { name: string } { return { name: "Gem" }; }
-- tables/loot.json --
{ "id": "loot", "key": "name", "columns": { "name": "string", "worth": "number" }, "rows": [%s] }
`, v.schema, v.fields, v.values, cmp.Or(v.rows, `{"name": "Ring", "worth": 5}, {"name": "Cup", "worth": 1}`)))).Rulebook
}

func TestDiff(t *testing.T) {
	number := boxVersion{fields: "n: number", values: "n: 1"}
	field := func(declared, value string) boxVersion {
		return boxVersion{fields: "n: " + declared, values: "n: " + value}
	}
	with := func(v boxVersion, schema string) boxVersion {
		v.schema = schema
		return v
	}
	other := boxVersion{fields: "m: number", values: "m: 1"}
	band := func(of string) boxVersion { return with(number, `"refs": {"band": {"frameworks": `+of+`}}`) }
	bag := func(holds string) boxVersion { return with(number, `"collections": {"bag": {`+holds+`}}`) }
	for _, c := range []struct {
		before, after boxVersion
		breaks        bool
		says          string
	}{
		{number, other, true, "the field n is removed"},
		{band(`["box", "gem"]`), band(`["box"]`), true, "the list of refs band no longer takes gem"},
		{band(`["box"]`), band(`["box"], "max": 2`), true, "the list of refs band now holds at most 2"},
		{band(`["box"]`), number, true, "the list of refs band is removed"},
		{number, band(`["box"]`), false, "the list of refs band is new"},
		{number, with(number, `"secret": {"n": "gm"}`), false, "the field n becomes more secret"},
		{number, with(other, `"secret": {"m": "gm"}, "migrations": [{"rename": {"n": "m"}}]`), false, "m becomes more secret"},
		{with(number, `"secret": {"n": "gm"}`), number, false, "the field n becomes less secret"},
		{number, with(number, `"seen": true`), false, "what onlookers see is changed"},
		{boxVersion{}, number, true, "the field n is new"},
		{number, with(other, `"migrations": [{"rename": {"n": "m"}}]`), false, "the field n is renamed to m"},
		{number, with(other, `"migrations": [{"rename": {"typo": "m"}}]`), true, "the field n is removed"},
		{number, with(other, `"migrations": [{"add": {"m": 0}, "drop": ["n"]}]`), false, "the field n is dropped"},
		{boxVersion{fields: "n: number; m: number", values: "n: 1, m: 2"}, with(other, `"migrations": [{"rename": {"n": "m"}}]`), true, "have already"},
		{
			boxVersion{fields: "n: number; m: string", values: `n: 1, m: ""`},
			boxVersion{fields: "n: string; m: number", values: `n: "", m: 1`, schema: `"migrations": [{"rename": {"n": "m", "m": "n"}}]`}, false, "m is renamed to n",
		},
		{with(number, `"migrations": [{"add": {"n": 0}}]`), number, true, "earlier migrations"},
		{with(number, `"migrations": [{"add": {"n": 0}}]`), with(other, `"migrations": [{"add": {"m": 0}}]`), true, "earlier migrations"},
		{number, field("string", `""`), true, "from number to string"},
		{number, with(field("string", `""`), `"migrations": [{"add": {"n": ""}}]`), true, "from number to string"},
		{number, with(field("string", `""`), `"migrations": [{"source": "rules/next.ts"}]`), false, "rewrites"},
		{number, field("number | null", "null"), false, "widens"},
		{field("number | null", "null"), number, true, "may not fit"},
		{field(`"a" | "b"`, `"a"`), field(`"a" | "b" | "c"`, `"a"`), false, "widens"},
		{field(`"a" | "b"`, `"a"`), field(`"a" | "c"`, `"a"`), true, "may not fit"},
		{field(`("a" | "b")[]`, `["a"]`), field("string[]", "[]"), false, "widens"},
		{field("string[]", "[]"), field(`("a" | "b")[]`, "[]"), true, "may not fit"},
		{field("{ a: number }", "{ a: 1 }"), field("{ a: number; b?: number }", "{ a: 1 }"), false, "widens"},
		{field("{ a: number }", "{ a: 1 }"), field("{ a: number; b: number }", "{ a: 1, b: 1 }"), true, "may not fit"},
		{field("{ a: number; b?: number }", "{ a: 1 }"), field("{ a: number }", "{ a: 1 }"), true, "may not fit"},
		{field("{ a: number }", "{ a: 1 }"), field("Record<string, number>", "{}"), false, "widens"},
		{field("Record<string, number>", "{}"), field("{ a: number }", "{ a: 1 }"), true, "may not fit"},
		{number, bag(`"frameworks": ["gem"]`), false, "the collection bag is new"},
		{bag(`"frameworks": ["gem"]`), number, true, "the collection bag is removed"},
		{bag(`"frameworks": ["gem"]`), with(number, `"migrations": [{"drop": ["bag"]}]`), false, "the collection bag is dropped"},
		{bag(`"frameworks": ["gem", "box"]`), bag(`"frameworks": ["gem"]`), true, "no longer takes box"},
		{bag(`"frameworks": ["gem"], "max": 3`), bag(`"frameworks": ["gem"], "max": 2`), true, "at most 2"},
		{bag(`"frameworks": ["gem"], "max": 3`), bag(`"frameworks": ["gem"], "max": 4`), false, "the collection bag is changed"},
		{number, with(number, `"editable": {"n": {}}`), false, "the action set-n is new"},
		{boxVersion{}, boxVersion{rows: `{"name": "Ring", "worth": 6}, {"name": "Mug", "worth": 1}`}, false, `removed keys: "Cup"; changed rows: "Ring"; new keys: "Mug"`},
	} {
		t.Run(c.says, func(t *testing.T) {
			before, after := c.before.build(t), c.after.build(t)
			var messages []string
			breaks := false
			for _, d := range rulebook.Diff(before.Model(), after.Model()) {
				messages, breaks = append(messages, d.Message), breaks || d.Breaks()
			}
			if said := strings.Join(messages, "; "); breaks != c.breaks || !strings.Contains(said, c.says) {
				t.Errorf("breaks is %v, with: %s", breaks, said)
			}
			if found := rulebook.Diff(after.Model(), after.Model()); found != nil {
				t.Errorf("a rulebook differs from itself: %v", found)
			}
			tree, _, err := before.Create(runtime.Creation{})
			if err == nil && !breaks {
				_, err = after.Restore(tree.Save())
			}
			if err != nil {
				t.Errorf("what Diff lets through cannot be restored: %v", err)
			}
		})
	}
}
