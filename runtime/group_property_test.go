package runtime_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/testkit/seeded"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// totals counts a group's gold, and its things.
func totals(g *runtime.Group) (gold, things float64) {
	for _, id := range g.IDs() {
		own, _ := g.Get(id, "gold")
		load, _ := g.Get(id, "load")
		gold, things = gold+own.(float64), things+load.(float64)
	}
	return gold, things
}

func views(g *runtime.Group) map[string]*runtime.View {
	all := map[string]*runtime.View{}
	for _, id := range g.IDs() {
		all[id] = g.Tree(id).View()
	}
	return all
}

func randomBrawl(t *rapid.T, g *runtime.Group) (sheet string, a runtime.Action) {
	anyone := rapid.SampledFrom(g.IDs())
	sheet, other := anyone.Draw(t, "sheet"), anyone.Draw(t, "other")
	var elements []ledger.ID
	g.Tree(sheet).View().Walk(func(_ string, v *runtime.View) { elements = append(elements, v.ID) })
	on := rapid.SampledFrom(elements).Draw(t, "on")
	a = runtime.Action{ID: "give", Inputs: inputs{"to": other, "depth": rapid.IntRange(0, 2).Draw(t, "depth")}}
	if on == ledger.Root {
		a = rapid.SampledFrom([]runtime.Action{
			{ID: "find", Inputs: inputs{"what": "Sack"}}, {ID: "rob", Inputs: inputs{"victim": other}},
			{ID: "tax", Inputs: inputs{"payers": g.IDs()}}, {ID: "enlist", Inputs: inputs{"recruit": other}},
			{ID: "hire"}, {ID: "dismiss"},
		}).Draw(t, "action")
	}
	a.On, a.Dice = on, dice.Seeded(rapid.Uint64().Draw(t, "seed"))
	return sheet, a
}

func throughJSON(t fataler, entry ledger.Entry) (read ledger.Entry) {
	data, err := json.Marshal(entry)
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return read
}

func mustBeSame[T any](t fataler, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s:\n%s", what, diff)
	}
}

// checkParts restores each sheet from before an action, applies its part, and wants what the action left.
func checkParts(t *rapid.T, book *runtime.Rulebook, saved map[string][]byte, parts []ledger.Part, after map[string]*runtime.View) {
	for id, state := range saved {
		tree, err := book.Restore(state)
		if i := slices.IndexFunc(parts, func(p ledger.Part) bool { return p.Sheet == id }); i >= 0 && err == nil {
			err = tree.Apply(parts[i].Changes)
		}
		if err != nil {
			t.Fatal(err)
		}
		if after[id] != nil {
			mustBeSame(t, "the recorded changes lead elsewhere", after[id], tree.View())
		}
	}
}

// In any brawl a failure changes nothing, nothing is gained or lost on the way between sheets, the
// entry says all that happened, and undoing every entry, as stored in JSON, leads back to the start.
func TestAnyBrawlConservesAndCanBeUndone(t *testing.T) {
	book := load(t, brawl)
	succeeded := map[string]bool{}
	seeded.Check(t, func(t *rapid.T) {
		type played struct {
			sheet  string
			entry  ledger.Entry
			before map[string]*runtime.View
		}
		g := band(t, book, "Ash", "Bo", "Cy")
		var past []played
		for i := 0; i < 20 && len(g.IDs()) > 0; i++ {
			before, saved := views(g), map[string][]byte{}
			for id := range before {
				saved[id] = g.Tree(id).Save()
			}
			gold, things := totals(g)
			sheet, a := randomBrawl(t, g)
			entry, err := g.Act(sheet, a)
			if err != nil {
				mustBeSame(t, "a failure changed something", before, views(g))
				continue
			}
			succeeded[a.ID] = true
			entry = throughJSON(t, entry)
			past = append(past, played{sheet, entry, before})
			checkParts(t, book, saved, entry.Parts(sheet), views(g))
			goldNow, thingsNow := totals(g)
			if a.ID != "dismiss" && (goldNow != gold || a.ID != "find" && thingsNow != things) {
				t.Fatalf("%s took %v gold and %v things to %v and %v", a.ID, gold, things, goldNow, thingsNow)
			}
		}
		for _, p := range slices.Backward(past) {
			if err := g.Undo(p.sheet, p.entry); err != nil {
				t.Fatal(err)
			}
			mustBeSame(t, "an undo led elsewhere", p.before, views(g))
		}
	})
	all := []string{"dismiss", "enlist", "find", "give", "hire", "rob", "tax"}
	mustBeSame(t, "some actions never went through", all, slices.Sorted(maps.Keys(succeeded)))
}
