package runtime_test

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/runtime"
)

//go:embed testdata/camp.txtar
var camp string

type inputs = map[string]any

func load(t testing.TB, archives ...string) *runtime.Rulebook {
	t.Helper()
	book, err := runtime.Load(compilertest.Build(t, compilertest.Write(t, archives...)).Bundle)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// fataler is the part of testing.T that rapid has too.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func hero(t fataler, book *runtime.Rulebook) *runtime.Tree {
	t.Helper()
	tree, _, err := book.Create(runtime.Creation{Parameters: inputs{"name": "Ash"}})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return tree
}

// act returns the log line, or else the error's type and text.
func act(tree *runtime.Tree, on, id string, given inputs, faces ...int) string {
	element, err := tree.Find(on)
	if err != nil {
		return err.Error()
	}
	entry, err := tree.Act(runtime.Action{On: element, ID: id, Inputs: given, Dice: dice.Scripted(faces...)})
	if err != nil {
		return fmt.Sprintf("%T %v", err, err)
	}
	return rulebook.LineText(entry.Line)
}

func expect(t *testing.T, tree *runtime.Tree, want string) {
	t.Helper()
	for pair := range strings.FieldsSeq(want) {
		path, shown, _ := strings.Cut(pair, "=")
		if got, err := tree.Get(path); err != nil || rulebook.Show(got) != shown {
			t.Errorf("%s is %v (%v), want %s", path, got, err, shown)
		}
	}
}

func TestPlay(t *testing.T) {
	tree := hero(t, load(t, camp))
	expect(t, tree, "speed=12 lamp.power=4 pack.length=0")
	for _, step := range []struct {
		on, id       string
		inputs       inputs
		says, expect string
	}{
		{"", "train", inputs{"by": 2}, "Ash: might 6, speed 12. Now 13, from 12.", "speed=13 lamp.power=6"},
		{"", "buy", inputs{"count": 3}, "", "load=6 pack.2.power=6"},
		{"pack.1", "stow", nil, "", "load=8 pack.1.burden=4"},
		{"pack.1.pack.0", "fill", inputs{"by": 0.5}, "", "load=8.5 speed=8.75"},
		{"pack.1", "stow", nil, "", "pack.1.pack.length=2"},
		{"pack.1", "stow", nil, "*runtime.Refusal There is no room in pack, which holds at most 2.", "load=10.5"},
		{"pack.0", "toss", nil, "Rope is gone.", "load=8.5 pack.0.burden=6.5"},
		{"", "sell", inputs{"item": "pack.0"}, "Sold Rope.", "load=2"},
		{"", "sell", inputs{"item": "lamp"}, "*rulebook.Misfit Parameter item must be a member of pack.", "pack.length=1"},
		{"", "set-name", inputs{"name": "Bo"}, "", "name=Bo"},
		{"", "train", inputs{"by": "2"}, `*rulebook.Misfit Parameter by must be a number, not "2".`, ""},
		{"", "trian", nil, `*rulebook.Mistake The Framework hero has no action "trian".`, ""},
		{"", "train", inputs{"by": -7}, "An invariant is broken: Might is never negative", "might=6 speed=12 lamp.power=6"},
		{"", "put", inputs{"field": "might", "by": 0}, "rules/actions.ts:23:", "might=6"},
		{"", "put", inputs{"field": "name", "by": 1}, "The field name must be text, not 1.", "name=Bo"},
		{"", "put", inputs{"field": "mihgt", "by": 1}, `The Framework hero has no field "mihgt".`, ""},
		{"", "put", inputs{"field": "speed", "by": 1}, "", "speed=2.5"},
		{"lamp", "toss", nil, "Only a member of a collection can be detached", "lamp.name=Lamp"},
	} {
		if got := act(tree, step.on, step.id, step.inputs); !strings.Contains(got, step.says) || step.says == "" && got != "" {
			t.Errorf("%s %v: got %q, want %q", step.id, step.inputs, got, step.says)
		}
		expect(t, tree, step.expect)
	}
}

func TestARefusalKeepsItsDiceAndWritesNothing(t *testing.T) {
	tree := hero(t, load(t, camp))
	act(tree, "", "buy", inputs{"count": 2})
	before := string(tree.Save())
	entry, err := tree.Act(runtime.Action{ID: "gamble", Dice: dice.Scripted(5, 1)})
	if _, refused := errors.AsType[*runtime.Refusal](err); !refused || len(entry.Changes) > 0 || len(entry.Rolls) != 2 || entry.Rolls[0].Input != "stake" {
		t.Errorf("got %+v, %v", entry, err)
	}
	if after := string(tree.Save()); after != before {
		t.Errorf("the state went from\n%s to\n%s", before, after)
	}
	expect(t, tree, "load=4 speed=10 pack.0.burden=2")
}

func TestOnlyWhatReadAnItemIsDerivedAgain(t *testing.T) {
	tree := hero(t, load(t, camp))
	act(tree, "", "buy", inputs{"count": 500})
	item, _ := tree.Find("pack.250")
	var ran []string
	if _, err := tree.Act(runtime.Action{On: item, ID: "fill", Inputs: inputs{"by": 1}, Console: func(s string) { ran = append(ran, s) }}); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(ran) != "[load burden]" {
		t.Errorf("derived %v", ran)
	}
	expect(t, tree, "load=1001")
}

// The most turns that fit in the budget are the same on a played tree and on a restored one.
func TestABudgetDoesNotDependOnThePast(t *testing.T) {
	book := load(t, camp)
	played := hero(t, book)
	act(played, "", "buy", inputs{"count": 300})
	act(played, "", "gamble", nil, 3, 1)
	turnsBeforeTheEnd := func(tree *runtime.Tree) (turns int) {
		_, err := tree.Act(runtime.Action{ID: "churn", Inputs: inputs{"turns": 1e6}, Console: func(string) { turns++ }})
		if fault, ok := errors.AsType[*runtime.Fault](err); !ok || fault.IsHosts() {
			t.Fatalf("got %v", err)
		}
		return turns
	}
	restored, err := book.Restore(played.Save())
	if err != nil {
		t.Fatal(err)
	}
	if a, b, c := turnsBeforeTheEnd(played), turnsBeforeTheEnd(played), turnsBeforeTheEnd(restored); a != b || a != c || a < 20 {
		t.Errorf("got %d, %d and %d", a, b, c)
	}
}

func TestTreeLimits(t *testing.T) {
	book := load(t, strings.ReplaceAll(camp, `, "max": 600`, ""))
	wide := hero(t, book)
	if got := act(wide, "", "buy", inputs{"count": rulebook.MaxElements - 2}); got != "" {
		t.Fatal(got)
	}
	if got := act(wide, "", "buy", inputs{"count": 1}); !strings.Contains(got, "may have 2000 elements") {
		t.Errorf("got %q", got)
	}
	if _, err := book.Restore(wide.Save()); err != nil {
		t.Error(err)
	}
	deep, path := hero(t, book), "lamp"
	for range rulebook.MaxDepth - 2 {
		if got := act(deep, path, "stow", nil); got != "" {
			t.Fatal(got)
		}
		path += ".pack.0"
	}
	if got := act(deep, path, "stow", nil); !strings.Contains(got, "depth of 16") {
		t.Errorf("got %q", got)
	}
	for length, says := range map[int]string{rulebook.MaxText: "", rulebook.MaxText + 1: "limit of 4096"} {
		if got := act(deep, "", "set-name", inputs{"name": strings.Repeat("é", length)}); !strings.Contains(got, says) || says == "" && got != "" {
			t.Errorf("%d characters: got %q", length, got)
		}
	}
}

func TestConcurrentActionsAreNotLost(t *testing.T) {
	book := load(t, camp)
	shared := hero(t, book)
	var group sync.WaitGroup
	for range 8 {
		own := hero(t, book)
		group.Go(func() {
			for range 50 {
				act(shared, "", "train", inputs{"by": 1})
				act(own, "", "buy", inputs{"count": 1})
				shared.Save()
			}
			expect(t, own, "load=100")
		})
	}
	group.Wait()
	expect(t, shared, "might=404 lamp.power=404")
}

func TestExplain(t *testing.T) {
	tree := hero(t, load(t, camp))
	act(tree, "", "buy", inputs{"count": 1})
	for field, want := range map[string]string{
		"speed": "20 [{speed Speed [{1  might current 4 false open} {1  load current 2 true open}] 22 false} {halve Halved [] 11 false}] 11",
		"load":  "0 [{load Load [{1  pack members 1 false open} {3 pack.0 burden current 2 true open}] 2 false}] 2",
		"might": "4 [] 4",
	} {
		if e, err := tree.Explain(0, field); err != nil || fmt.Sprint(e.Stored, e.Steps, e.Value) != want {
			t.Errorf("%s: got %+v, %v", field, e, err)
		}
	}
}

// Each rule hides from the build what it does, by working the name out as it runs.
func TestWhatTheBuildCannotSeeIsCaughtWhenItRuns(t *testing.T) {
	const hide = "const hidden = (word: string): string => [...word].reverse().join(\"\");\n"
	for body, want := range map[string]string{
		`return element.var(self, hidden("deeps")) as number;`:                "load -> speed -> load",
		`(ledger as any)[hidden("tes")](self, hidden("thgim"), 1); return 0;`: "A ledger function may not write",
		`return (dice as any)[hidden("llor")]("1d6");`:                        "A ledger function may not roll",
		`return hidden("x") as any;`:                                          `must be a number, not "x"`,
	} {
		changed := strings.Replace(camp, `console.log("load"); return carried(self);`, body, 1)
		changed = strings.Replace(changed, "const read =", hide+"const read =", 1)
		_, _, err := load(t, changed).Create(runtime.Creation{Parameters: inputs{"name": "Ash"}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "rules/derived.ts:") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func BenchmarkAct(b *testing.B) {
	tree := hero(b, load(b, camp))
	action := runtime.Action{ID: "train", Inputs: inputs{"by": 1}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := tree.Act(action); err != nil {
			b.Fatal(err)
		}
	}
}
