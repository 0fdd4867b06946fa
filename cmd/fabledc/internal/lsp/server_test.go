package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// applied makes an edit of one line, as an editor would.
func applied(text string, e textEdit) string {
	lines := strings.Split(text, "\n")
	units := utf16.Encode([]rune(lines[e.Range.Start.Line]))
	before, after := utf16.Decode(units[:e.Range.Start.Character]), utf16.Decode(units[e.Range.End.Character:])
	lines[e.Range.Start.Line] = string(before) + e.NewText + string(after)
	return strings.Join(lines, "\n")
}

func TestAQuickFixMendsEachKindOfUnsavedSlip(t *testing.T) {
	c := connect(t, inn)
	for _, slip := range [][3]string{
		{"rules/drink.ts", `"coins"`, `"coisn"`},
		{"rules/drink.ts", `.price`, `.prise`},
		{"rules/drink.ts", `"drinks"`, `"drnks"`},
		{"schemas/guest.json", `{coins}`, `{coin}`},
		{"schemas/guest.json", `"log"`, `"logs"`},
		{"schemas/guest.json", `rules/drink.ts`, `rules/drunk.ts`},
		{"schemas/guest.json", `rules/drink.ts`, `drink.ts`},
		{"scenarios/round.json", `"coins"`, `"cions"`},
		{"tables/drinks.csv", `warm`, `worm`},
	} {
		name := slip[0]
		text := c.edit(name, slip[1], slip[2])
		d := c.await(name, "Did you mean")
		var fixes []struct {
			Edit workspaceEdit `json:"edit"`
		}
		c.ask("textDocument/codeAction", object{"textDocument": object{"uri": c.uri(name)}, "range": d.Range}, &fixes)
		if len(fixes) != 1 || applied(text, fixes[0].Edit.Changes[c.uri(name)][0]) != c.saved(name) {
			t.Errorf("%s: %+v has the fixes %+v", slip[2], d, fixes)
		}
		c.notify("textDocument/didClose", object{"textDocument": object{"uri": c.uri(name)}})
		c.await(name, "")
	}
}

func TestAFailingScenarioShowsAtItsStep(t *testing.T) {
	c := connect(t, inn)
	c.edit("tables/drinks.csv", "Ale,2", "Ale,1")
	if d := c.await("scenarios/round.json", "Expected coins to be 3, but found 4"); d.Range.Start.Line != 1 {
		t.Errorf("it shows at %v", d.Range)
	}
	c.edit("rules/drink.ts", "/* 🍺 */", `throw new Error("spilt");`)
	if d := c.await("scenarios/round.json", "spilt"); d.Range.Start.Line != 1 || d.Related[0].Location.URI != c.uri("rules/drink.ts") {
		t.Errorf("the fault shows as %+v", d)
	}
}

func TestNewFilesAndChangesOnTheDiskAreChecked(t *testing.T) {
	c := connect(t, inn)
	c.open("scenarios/more/new.json", "{ \"steps\": [\r\n{ \"action\": \"dance\" }] }")
	if d := c.await("scenarios/more/new.json", "dance"); d.Range.Start != (position{1, 12}) {
		t.Errorf("it shows at %v", d.Range)
	}
	if err := os.Remove(filepath.Join(c.dir, "rules/drink.ts")); err != nil {
		t.Fatal(err)
	}
	c.await("schemas/guest.json", "missing-file")
}

func TestASupplementIsCheckedWithItsGame(t *testing.T) {
	c := connect(t, strings.ReplaceAll("\n"+inn, "\n-- ", "\n-- inn/")+`-- cellar/manifest/project.json --
{ "id": "cellar", "name": "Cellar", "version": "1.0.0", "kind": "supplement", "requires": { "inn": "^1.0.0" } }
-- cellar/scenarios/sip.json --
{ "expect": { "coins": 5 } }
`, "inn")
	c.edit("cellar/scenarios/sip.json", "5", "6")
	c.await("cellar/scenarios/sip.json", "Expected coins to be 6")
	var places []location
	c.ask(definition, c.at("cellar/scenarios/sip.json", 0, 16), &places)
	if len(places) != 1 || places[0].URI != c.uri("inn/rules/guest.ts") {
		t.Errorf("it is defined at %v", places)
	}
	request := c.at("cellar/scenarios/sip.json", 0, 16)
	request["newName"] = "gold"
	if refusal := c.call(rename, request, new(any)); refusal == nil || !strings.Contains(refusal.Message, "that this one requires") {
		t.Errorf("the game's field was renamed from its supplement: %v", refusal)
	}
}

func TestHoverShowsTheOddsOfDice(t *testing.T) {
	c := connect(t, inn)
	c.edit("tables/drinks.csv", "", "")
	var shown struct {
		Contents struct {
			Value string `json:"value"`
		} `json:"contents"`
	}
	c.ask(hover, c.at("tables/drinks.csv", 1, 7), &shown)
	text := shown.Contents.Value
	if !strings.Contains(text, "2d6: mean 7.00, deviation 2.42, from 2 to 12") || !strings.Contains(text, "16.67%   58.33% ████") {
		t.Error(text)
	}
}

func TestMalformedMessagesNeverEndTheServer(t *testing.T) {
	c := connect(t, inn)
	for _, body := range []string{
		`{`, `[]`, `null`, ``, `{"id": 900}`, "\xff\x00", strings.Repeat("[", 100_000),
		`{"method": "textDocument/didOpen", "params": 3}`,
		`{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1"}}}`,
		`{"method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///"}}}`,
		`{"id": 901, "method": "textDocument/hover"}`,
	} {
		fmt.Fprintf(c.toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	for _, bytes := range []string{
		"hello\r\n\r\n", "Content-Length: -1\r\n\r\n{}", "Content-Length: 99999999999\r\n\r\n", "Content-Length: 2\r\n\r\n{\"a\": 1}",
	} {
		fmt.Fprint(c.toServer, bytes+"\r\n")
	}
	if refusal := c.call("no/such", object{}, new(any)); refusal == nil || refusal.Code != codeNoMethod {
		t.Errorf("an unknown method gave %v", refusal)
	}
	if refusal := c.call(hover, object{"position": "here"}, new(any)); refusal == nil || refusal.Code != codeInvalidParams {
		t.Errorf("wrong parameters gave %v", refusal)
	}
	c.edit("rules/drink.ts", "{", "{{ \x00")
	c.await("rules/drink.ts", "not UTF-8")
	c.change("rules/drink.ts", c.saved("rules/drink.ts"))
	if refusal := c.call(completion, c.at("rules/drink.ts", -7, 1<<30), new(any)); refusal != nil {
		t.Errorf("a place outside the file gave %v", refusal)
	}
}

func TestTheServerOutlivesACrashedAndAHungCompile(t *testing.T) {
	c := connect(t, inn)
	text := c.edit("rules/drink.ts", "/* 🍺 */", "// crash\n")
	c.await("manifest/project.json", "the compiler ended early (exit status 3)")
	c.change("rules/drink.ts", strings.Replace(text, "crash", "hang", 1))
	hanging := c.at("rules/drink.ts", 0, 0)
	(&connection{out: c.toServer}).send(object{"id": -1, "method": hover, "params": hanging})
	c.change("rules/drink.ts", strings.Replace(c.saved("rules/drink.ts"), "coins", "coin", 1))
	c.await("rules/drink.ts", "unknown-field")
	c.await("manifest/project.json", "")
	if refusal := c.call(hover, hanging, new(any)); refusal != nil {
		t.Error(refusal)
	}
}

func TestALargeProjectIsCheckedNearTheEditAndThenWhole(t *testing.T) {
	archive := inn + "-- locales/fr.json --\n{ \"g9.description\": \"Un\" }\n"
	for i := range 200 {
		archive += fmt.Sprintf(`-- schemas/g%[1]d.json --
{ "id": "g%[1]d", "name": "G", "description": "One", "elementType": "x", "constructor": "rules/g%[1]d.ts" }
-- rules/g%[1]d.ts --
export function construct(): { name: string } { return { name: "Bo" }; }
-- scenarios/g%[1]d.json --
{ "framework": "g%[1]d" }
`, i)
	}
	c := connect(t, archive)
	c.edit("scenarios/g7.json", "}", `, "expect": { "name": "Cy" } }`)
	c.await("scenarios/g7.json", "Expected name")

	// Locales are no part of a first look. A whole check would show theirs ahead of the schema's.
	c.edit("schemas/g9.json", `"description"`, `"descripton"`)
	c.await("schemas/g9.json", "descripton")
	isStale := func(d diagnostic) bool { return d.Severity == severityError }
	if first := c.shown[c.uri("locales/fr.json")]; slices.ContainsFunc(first, isStale) {
		t.Errorf("the first look has %+v", first)
	}
	c.change("schemas/g9.json", strings.Replace(c.saved("schemas/g9.json"), `"description": "One",`, "", 1))
	c.await("locales/fr.json", "g9.description")
}
