package names_test

import (
	"cmp"
	"flag"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fabled.example/fabledc/cmd/fabledc/internal/names"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
)

var everyName = flag.Bool("every-name", false, "rename every name of each example, and not a sample of Delver's")

// rename makes the edits, and wants the project to pass its scenarios and goldens afterwards.
func (e editor) rename(cursor diag.Place, to string) (after *compiler.Result, refusal error) {
	e.Helper()
	edits, _, err := e.workspace().Rename(cursor, to)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(edits, func(a, b names.Edit) int { return cmp.Or(b.At.Line-a.At.Line, b.At.Column-a.At.Column) })
	for _, edit := range edits {
		lines := strings.Split(e.text(edit.At.Path), "\n")
		line := []rune(lines[edit.At.Line-1])
		lines[edit.At.Line-1] = string(line[:edit.At.Column-1]) + edit.Text + string(line[edit.At.Column-1+edit.At.Length:])
		e.unsaved[edit.At.Path] = strings.Join(lines, "\n")
	}
	return e.pass(), nil
}

func (e editor) pass() *compiler.Result {
	e.Helper()
	project, _ := e.open()
	built, err := compiler.CompileProject(project)
	if err != nil || built.Rulebook == nil {
		e.Fatalf("it no longer builds: %v %+v", err, built.Diagnostics[0])
	}
	if failed := scenario.Run(project, built.Rulebook, built.Scenarios, scenario.Options{}).All(); failed.HasErrors() {
		e.Fatalf("it no longer passes: %+v", failed[0])
	}
	return built
}

func TestARenameEditsWhatItShouldAndNoMore(t *testing.T) {
	project := marches(t)
	for _, c := range []struct {
		file, cursor, to string
		wants            []string // among the edited texts
	}{
		{"layouts/ranger.json", `"vig|our"`, "grit", []string{
			"construct(name: string, grit: number)", "{ name, grit, hp: grit,", `"{name} of vigour {grit} takes`, `"stat": "grit"`,
			`"ranger.inputs.grit.label"`, "de vigueur {grit}", "  @bo.grit = 3",
			"],\n  \"migrations\": [{ \"rename\": { \"vigour\": \"grit\" } }]\n}",
		}},
		{"layouts/ranger.json", `{pa|ce}`, "speed", []string{
			"const pace = 6;", "speed: pace,", `"{name} walks at {speed}": "{name} marche à {speed}"`, "The pace is {speed} with",
		}},
		{"rules/derived.ts", `"wei|ght"`, "bulk", []string{
			"const { name, weight } = table", `"tool", { name, bulk: weight }`, `{weight} more.", { weight }`, "@bo.pack.0.bulk",
		}},
		{"scenarios/walk.json", `set-no|tes`, "diary", []string{`"set-diary", "inputs": { "diary"`, "set-diary.inputs.diary.label"}},
		{"traits/walker.json", `blis|ters`, "sores", []string{`"walker.fields.sores"`, `"rename": { "blisters": "sores" }`}},
		{"rules/derived.ts", `"pa|ck"`, "bag", []string{`"bag.length"`, `"collection": "bag"`, "added @bo.bag.0"}},
		{"layouts/ranger.json", `take|-hit`, "get-hurt", []string{"export function get_hurt(", "get-hurt(damage: 2)"}},
		{"layouts/ranger.json", `pick|-up`, "delete", []string{`"id": "delete", "export": "pick_up"`}},
		{"rules/actions.ts", `"k|it"`, "gear", []string{`"tables.gear.Rope"`, `"source": "tables/kit.csv"`}},
		{"manifest/project.json", `ran|ger`, "scout", []string{`"scout.fields.pace"`, `"framework": "scout"`, "create scout from wren"}},
		{"traits/walker.json", `wal|ker`, "hiker", []string{`"traits": ["hiker"]`, `"frameworks": ["hiker"]`}},
	} {
		t.Run(c.to, func(t *testing.T) {
			e := project.anew(t)
			if _, err := e.rename(e.at(c.file, c.cursor), c.to); err != nil {
				t.Fatal(err)
			}
			edited := strings.Join(slices.Collect(maps.Values(e.unsaved)), "")
			for _, want := range c.wants {
				if !strings.Contains(edited, want) {
					t.Errorf("no %q in\n%s", want, edited)
				}
			}
		})
	}
}

func TestARefusedRenameSaysWhy(t *testing.T) {
	project := marches(t)
	for _, c := range []struct{ file, old, typed, to, want string }{
		{"rules/ranger.ts", "slot_1: number", "slo|t_1: number", "first", "the rule at rules/actions.ts:9:20 computes that name"},
		{"rules/ranger.ts", "hp: number", "h|p: number", "pace", "ranger already has something called pace"},
		{"rules/ranger.ts", "hp: number", "h|p: number", "hit points", "Use letters, digits and _"},
		{"rules/ranger.ts", "name: string;", "na|me: string;", "title", "every Framework must have it"},
		{"layouts/ranger.json", `"vigour"`, `"vig|our"`, "damage", "{damage} would show an input"},
		{"layouts/ranger.json", `{pace}`, `{pa|ce}`, "temp_hp", "it would leave a mistake at"},
		{"layouts/ranger.json", `{pace}`, `{pa|ce} {pice}`, "speed", "Mend layouts/ranger.json:2"},
		{"layouts/ranger.json", `column`, `col|umn`, "row", "There is no field, action, table or Framework here"},
	} {
		e := project.anew(t)
		if _, err := e.rename(e.typeOver(c.file, c.old, c.typed), c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s to %s: %v", c.typed, c.to, err)
		}
	}
}

// declared finds the declaration of each field, collection, action, table and Framework of a project.
func declared(e editor) map[string]diag.Place {
	built := compilertest.Build(e, e.dir)
	places := map[string]diag.Place{}
	for _, f := range built.Model.Frameworks {
		for _, name := range f.Fields.Keys() {
			if at := built.FieldPlace(f, name); strings.Contains(string([]rune(at.Text)[at.Column-1:][:at.Length]), name) {
				at.Column++
				places[f.ID+"."+name] = at
			}
		}
	}
	ids := slices.Concat(built.Model.ListableIDs(), built.Model.TableIDs())
	for _, f := range built.Model.Frameworks {
		ids = append(ids, f.ActionIDs()...)
	}
	declaration := regexp.MustCompile(`"id": "(` + strings.Join(ids, "|") + `)"|"(\w+)": \{ "frameworks"|"field": "(\w+)"`)
	for _, folder := range []string{"schemas", "traits", "tables"} {
		for _, name := range built.Project.ListAll(folder, ".json", new(diag.List)) {
			file := built.Project.Excerpted(name)
			for _, match := range declaration.FindAllStringSubmatchIndex(file.Text, -1) {
				start, end := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
				places[name+" "+file.Text[start:end]] = file.Place(start, 0)
			}
		}
	}
	return places
}

func TestEachRenameInAnExampleBuildsOrIsRefusedWithItsReason(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds and plays Delver for each name")
	}
	examples, most := []string{"delver"}, 20
	if *everyName {
		examples, most = []string{"delver", "heist", "keeper"}, math.MaxInt
	}
	reasoned := regexp.MustCompile(`^The \w+ \S+ cannot be renamed: .{20}|^There is no field`)
	for _, example := range examples {
		project := editor{TB: t, dir: "../../../../examples/" + example}
		places := declared(project)
		keys := slices.Sorted(maps.Keys(places))
		tried, renamed := min(most, len(keys)), 0
		for i := range tried {
			key, e := keys[i*len(keys)/tried], project.anew(t)
			switch _, err := e.rename(places[key], "fresh_name"); {
			case err == nil && len(e.unsaved) > 0:
				renamed++
			case err == nil || !reasoned.MatchString(err.Error()):
				t.Errorf("%s: %v", key, err)
			default:
				t.Logf("%s: %v", key, err)
			}
		}
		t.Logf("%s: %d of %d were renamed", example, renamed, tried)
		if renamed < tried/2 {
			t.Errorf("most renames in %s are refused", example)
		}
	}
}

func TestARenameInDelverReachesItsSupplementAndTheGoldensOfBoth(t *testing.T) {
	const game, supplement = "../../../../examples/delver", "../../../../examples/low-water"
	e := editor{dir: game, with: []string{supplement}}.anew(t)
	after, err := e.rename(e.at("traits/fighter.json", `"maxHealth": "max_h|p"`), "vitality")
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"hero", "monster"} {
		if f := after.Model.Framework(id); f.Field("max_hp") != nil || f.Field("vitality") == nil {
			t.Errorf("%s has %v", id, f.Fields.Keys())
		}
	}
	editor{TB: t, dir: game, unsaved: e.unsaved}.pass()
	fromBeside := map[string]string{}
	for name, text := range e.unsaved {
		fromBeside[path.Join("../delver", name)] = text
	}
	editor{t, supplement, []string{game}, fromBeside}.pass()
}
