package dev

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
)

func (a *author) save(status int, element, name string) object {
	a.t.Helper()
	return a.ask(status, "POST", "/dev/scenarios", fmt.Sprintf(`{"element": %q, "name": %q}`, element, name))
}

func (a *author) passes(options scenario.Options) {
	a.t.Helper()
	built := compilertest.Build(a.t, a.dir)
	equal(a.t, listOf(scenario.Run(built.Project, built.Rulebook, built.Scenarios, options).All()), list{})
}

func TestASavedPlayPasses(t *testing.T) {
	a := newAuthor(t)
	a.act(200, a.create(), "earn", `"amount": 77`)
	guest := a.evening()
	equal(t, a.save(200, guest+"-3", "An évening"), object{"path": "scenarios/an-évening.json", "steps": 9.0})
	text := a.read("scenarios/an-évening.json")
	contains(t, text, fmt.Sprintf(`"expect": {"fame": %v}`, a.field(guest, "fame")), fmt.Sprintf(`"expect": {"luck": %v}`, a.field(guest, "luck")))
	equal(t, regexp.MustCompile(`("(luck|fame)": )\d+|("dice": )\[.*?\]`).ReplaceAllString(text, "$1$3#"), `{
  "name": "An évening",
  "framework": "guest",
  "preset": "ash",
  "dice": #,
  "expect": {"name": "Ash", "gold": 0, "luck": #, "fame": #},
  "steps": [
    {"action": "gamble", "dice": #, "refused": "No stake."},
    {"action": "earn", "inputs": {"amount": 10}, "log": "Ash earns 10.", "expect": {"gold": 10}},
    {"action": "pay", "inputs": {"amount": 11}, "refused": "Too dear."},
    {"action": "gamble", "dice": #, "expect": {"luck": #}},
    {"action": "sing", "dice": #, "expect": {"fame": #}},
    {"action": "order", "inputs": {"name": "Tin"}, "expect": {"pack.length": 1, "pack.0.name": "Tin", "pack.0.ale": 5}},
    {"action": "order", "inputs": {"name": "Oak"}, "expect": {"pack.length": 2, "pack.1.name": "Oak", "pack.1.ale": 5}},
    {"on": "pack.1", "action": "sip", "expect": {"pack.1.ale": 4}},
    {"action": "smash", "inputs": {"mug": "pack.0"}, "expect": {"pack.length": 1}}
  ]
}
`)
	a.passes(scenario.Options{})
}

func TestAScenarioIsOfThePresentRules(t *testing.T) {
	a := newAuthor(t)
	guest := a.evening()
	a.replace("rules/acts.ts", `"1d12"`, `"3d4"`)
	a.edit("rules/pay.ts", "if (amount >", "if (amount - 50 >")
	equal(t, a.save(200, guest, "")["steps"], 8.0)
	contains(t, a.read("scenarios/ash.json"), fmt.Sprintf(`{"fame": %v}`, a.field(guest, "fame")))
	a.passes(scenario.Options{})
	a.edit("rules/pay.ts", "if (", "if ((")
	a.save(409, guest, "")
}

func TestWithGoldensItSaysWhatToRun(t *testing.T) {
	a := newAuthor(t)
	a.passes(scenario.Options{Update: true})
	command := a.save(200, a.evening(), "Late")["command"].(string)
	if _, err := os.Stat(filepath.Join(a.dir, "golden/late.txt")); err == nil {
		t.Fatal("a file was written outside scenarios/")
	}
	pattern := strings.Trim(strings.TrimPrefix(command, "fabledc test --update --run "), `"`)
	a.passes(scenario.Options{Update: true, Match: regexp.MustCompile(pattern)})
	a.passes(scenario.Options{})
}

func TestSavingOnlyMakesNewFilesInScenarios(t *testing.T) {
	a := newAuthor(t)
	guest, before := a.create(), a.read("scenarios/earn.json")
	for name, path := range map[string]string{
		"Earn": "earn-2", "../manifest/project": "manifest-project", "…": "scenario", strings.Repeat("é", 200): strings.Repeat("é", 60),
	} {
		equal[any](t, a.save(200, guest, name)["path"], "scenarios/"+path+".json")
	}
	equal(t, a.read("scenarios/earn.json"), before)
	a.save(422, guest, strings.Repeat("é", 201))
	a.save(404, "nobody", "")
	a.ask(422, "POST", "/dev/scenarios", `{"path": "x"}`)
}

func TestSavingFollowsNoLink(t *testing.T) {
	a := newAuthor(t)
	guest, scenarios, elsewhere := a.create(), filepath.Join(a.dir, "scenarios"), t.TempDir()
	if err := os.Symlink(filepath.Join(elsewhere, "ash.json"), filepath.Join(scenarios, "ash.json")); err != nil {
		t.Skip(err)
	}
	equal(t, a.save(200, guest, "")["path"], "scenarios/ash-2.json")
	must(t, os.RemoveAll(scenarios))
	must(t, os.Symlink(elsewhere, scenarios))
	contains(t, a.save(500, guest, "")["detail"].(string), "it is a link")
	written, err := os.ReadDir(elsewhere)
	must(t, err)
	equal(t, len(written), 0)
}
