package names_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"fabled.example/fabledc/cmd/fabledc/internal/names"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
)

// An editor has a project open, with its unsaved texts.
type editor struct {
	testing.TB
	dir     string
	with    []string
	unsaved map[string]string
}

func marches(t testing.TB) editor {
	archive, err := os.ReadFile("testdata/marches.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := compilertest.Write(t, string(archive))
	built := compilertest.Build(t, dir)
	if failed := scenario.Run(built.Project, built.Rulebook, built.Scenarios, scenario.Options{Update: true}).All(); len(failed) > 0 {
		t.Fatal(failed[0].Message)
	}
	return editor{TB: t, dir: dir}.anew(t)
}

func (e editor) anew(t testing.TB) editor { return editor{t, e.dir, e.with, map[string]string{}} }

func (e editor) open() (*source.Project, error) {
	project, err := source.OpenProject(e.dir, e.with...)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for name, text := range e.unsaved {
		texts[filepath.Join(project.Dir, name)] = text
	}
	project.Overlay(texts)
	return project, nil
}

func (e editor) workspace() names.Workspace { return names.Workspace{Open: e.open} }

func (e editor) text(name string) string {
	if text, ok := e.unsaved[name]; ok {
		return text
	}
	saved, err := os.ReadFile(filepath.Join(e.dir, name))
	if err != nil {
		e.Fatal(err)
	}
	return string(saved)
}

// typeOver puts a text in place of another, and gives the place of the | in it.
func (e editor) typeOver(name, old, typed string) diag.Place {
	e.Helper()
	before, after, found := strings.Cut(e.text(name), old)
	if !found {
		e.Fatalf("%s lacks %s", name, old)
	}
	left, right, _ := strings.Cut(typed, "|")
	e.unsaved[name] = before + left + right + after
	return (&source.File{Path: name, Text: e.unsaved[name]}).Place(len(before+left), 0)
}

func (e editor) at(name, marked string) diag.Place {
	e.Helper()
	return e.typeOver(name, strings.Replace(marked, "|", "", 1), marked)
}

func TestCompletionOffersOnlyWhatIsRightThere(t *testing.T) {
	const rangerFields = "blisters hp name notes oath pace slot_1 vigour"
	project := marches(t)
	for _, c := range []struct{ name, file, old, typed, want string }{
		{"a rule", "rules/actions.ts", `"blisters"`, `"|"`, rangerFields},
		{"a helper that gets members", "rules/derived.ts", `"weight"`, `"w|"`, "name weight"},
		{"an unfinished line", "rules/derived.ts", `"weight");`, `"w|`, "name weight"},
		{"an unfinished if", "rules/derived.ts", `return element`, "if (element.var(thing, '|\n  return element", "name weight"},
		{"a mistake further up", "rules/actions.ts", `ledger.add(self, "blisters"`, "let = = ;\n ledger.add(self, \"|\"", rangerFields},
		{"a collection", "rules/derived.ts", `"pack"`, `"|"`, "pack"},
		{"a table", "rules/actions.ts", `"kit"`, `"|"`, "kit"},
		{"a row", "rules/actions.ts", `"Rope"`, `"|"`, "Axe Rope"},
		{"a member's Framework", "rules/actions.ts", `"tool"`, `"|"`, "tool"},
		{"a report", "rules/actions.ts", `{total}.`, `{|`, "blisters name notes pace slot_1 stat total vigour"},
		{"a log", "schemas/ranger.json", `{damage}.`, `{d|}.`, "blisters damage name notes pace slot_1 vigour"},
		{"a list of Frameworks", "schemas/ranger.json", `["tool"]`, `["|"]`, "ranger tool walker"},
		{"an unfinished schema", "schemas/ranger.json", `"oath": "gm" },`, `"|`, "blisters hp name notes oath pace pack slot_1 vigour"},
		{"an unfinished layout", "layouts/ranger.json", `"action": "take-hit" }`, "\"action\": \"|\n", "pick-up set-notes take-hit test"},
		{"a layout's path", "layouts/ranger.json", `{pace}`, `{pack.0.|}`, "name weight"},
		{"a count", "layouts/ranger.json", `pack.length`, `pack.|`, "0 length"},
		{"an expectation", "scenarios/walk.json", `"@bo.pack.0.weight": 5`, `"@bo.pack.0.|"`, "name weight"},
		{"an actor", "scenarios/walk.json", `"on": "@bo"`, `"on": "|"`, "@bo @self friends pack"},
		{"an input", "scenarios/walk.json", `"stat": "vigour"`, `"|"`, "stat"},
		{"an option", "scenarios/walk.json", `"stat": "vigour"`, `"stat": "|"`, "pace vigour"},
		{"a preset", "scenarios/walk.json", `"wren"`, `"|"`, "wren"},
		{"outside a text", "rules/actions.ts", `damage));`, `dam|));`, ""},
		{"a text that names nothing", "layouts/ranger.json", `walks`, `wal|`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := project.anew(t)
			cursor := e.typeOver(c.file, c.old, c.typed)
			replaced, choices, err := e.workspace().Complete(cursor)
			var offered []string
			for _, choice := range choices {
				offered = append(offered, choice.Name)
			}
			if got := strings.Join(offered, " "); err != nil || got != c.want {
				t.Errorf("offered %q (%v), wanted %q", got, err, c.want)
			}
			if c.want != "" && (replaced.Line != cursor.Line || replaced.Column+replaced.Length != cursor.Column) {
				t.Errorf("it replaces %d from %s, and the cursor is at %s", replaced.Length, replaced, cursor)
			}
		})
	}
}

func TestADescriptionHasTypeLabelDeriversAndSecrecy(t *testing.T) {
	e := marches(t)
	for cursor, want := range map[[2]string]string{
		{"layouts/ranger.json", `{pa|ce}`}: "pace: number\nLabel: Pace\nDerived by slowed (Slowed by the pack), in rules/derived.ts.\n" +
			"Not secret.\nOf ranger.",
		{"scenarios/walk.json", `@bo.vig|our`}: "vigour: number\nLabel: Stamina\nNot secret.\nOf ranger.",
		{"rules/ranger.ts", `o|ath: string`}:   "oath: string\nLabel: Oath\nSecret (gm): the GMs may read it.\nOf ranger.",
		{"rules/actions.ts", `"k|it"`}:         "The table kit has 2 rows, keyed by name.\nColumns: name, weight, harm",
		{"rules/actions.ts", `ma|th.max`}:      "",
	} {
		if _, got, err := e.workspace().Describe(e.at(cursor[0], cursor[1])); got != want || err != nil {
			t.Errorf("%s: %q (%v), wanted %q", cursor, got, err, want)
		}
	}
}

func linesOf(places []diag.Place) string {
	var lines []string
	for _, at := range places {
		lines = append(lines, fmt.Sprintf("%s:%d", at.Path, at.Line))
	}
	return strings.Join(slices.Compact(lines), " ")
}

func TestDefinitionsAndReferencesCrossEveryKindOfFile(t *testing.T) {
	e := marches(t)
	for _, c := range []struct{ file, cursor, definition, references string }{
		{"layouts/ranger.json", `{pa|ce}`, "rules/ranger.ts:1",
			"layouts/ranger.json:2 locales/fr.json:2 locales/fr.json:8 locales/fr.json:9 rules/actions.ts:10 rules/ranger.ts:5 " +
				"scenarios/walk.json:6 schemas/ranger.json:13 schemas/ranger.json:15"},
		{"rules/actions.ts", `"blis|ters"`, "traits/walker.json:1", "locales/fr.json:6 rules/actions.ts:3 scenarios/walk.json:5"},
		{"scenarios/walk.json", `take|-hit`, "schemas/ranger.json:10", "layouts/ranger.json:5 locales/fr.json:4 scenarios/walk.json:5"},
		{"rules/actions.ts", `"k|it"`, "tables/kit.json:1", "locales/fr.json:7 rules/actions.ts:7"},
		{"rules/actions.ts", `"to|ol"`, "schemas/tool.json:1", "rules/actions.ts:8 schemas/ranger.json:5"},
	} {
		cursor := e.at(c.file, c.cursor)
		if places, err := e.workspace().Definitions(cursor); linesOf(places) != c.definition {
			t.Errorf("%s is defined at %s (%v)", c.cursor, linesOf(places), err)
		}
		if places, err := e.workspace().References(cursor, false); linesOf(places) != c.references {
			t.Errorf("%s is named at %s (%v)", c.cursor, linesOf(places), err)
		}
	}
}

// FuzzHalfTypedFiles asks everything at the end of a text that is typed into some file.
func FuzzHalfTypedFiles(f *testing.F) {
	project := marches(f)
	files := []string{
		"schemas/ranger.json", "layouts/ranger.json", "scenarios/walk.json", "locales/fr.json", "tables/kit.json",
		"traits/walker.json", "rules/actions.ts", "rules/ranger.ts", "manifest/project.json",
	}
	for i := range 12 * len(files) {
		f.Add(uint8(i), uint16(i*37), []string{`"`, `{"`, `]"`, "`${\"", `\`, `null,"`, `"é{`}[i%7], i%5 == 0)
	}
	f.Fuzz(func(t *testing.T, file uint8, offset uint16, typed string, dropsTheRest bool) {
		e, name := project.anew(t), files[int(file)%len(files)]
		text := e.text(name)
		before, after := text[:int(offset)%len(text)]+typed, text[int(offset)%len(text):]
		if dropsTheRest {
			after = ""
		}
		if !utf8.ValidString(before) {
			return
		}
		e.unsaved[name] = before + after
		cursor := (&source.File{Path: name, Text: before}).Place(len(before), 0)
		w := e.workspace()
		_, _, completing := w.Complete(cursor)
		_, _, describing := w.Describe(cursor)
		_, referring := w.References(cursor, true)
		if completing != nil || describing != nil || referring != nil {
			t.Error(completing, describing, referring)
		}
	})
}

func TestAFieldThatATypeTakesFromAListIsDefinedThere(t *testing.T) {
	e := marches(t)
	if err := os.RemoveAll(filepath.Join(e.dir, scenario.GoldenFolder)); err != nil {
		t.Fatal(err)
	}
	e.typeOver("rules/ranger.ts", "interface Ranger {",
		"const LUCK = [\"omens\"] as const;\ninterface Ranger extends Record<typeof LUCK[number], 0> {")
	e.typeOver("rules/ranger.ts", "slot_1: 0", "slot_1: 0, omens: 0")
	places, err := e.workspace().Definitions(e.typeOver("layouts/ranger.json", `"hp"`, `"om|ens"`))
	if linesOf(places) != "rules/ranger.ts:1" {
		t.Fatalf("it is defined at %v (%v)", places, err)
	}
	if _, err := e.rename(places[0], "signs"); err != nil || !strings.Contains(e.text("rules/ranger.ts"), `["signs"]`) {
		t.Errorf("it was not renamed from there (%v)", err)
	}
}
