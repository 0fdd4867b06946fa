package runtime_test

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

//go:embed testdata/brawl.txtar
var brawl string

// band makes a sheet for each name, which is its id too.
func band(t fataler, book *runtime.Rulebook, names ...string) *runtime.Group {
	t.Helper()
	g := book.NewGroup()
	for _, name := range names {
		if _, _, err := g.Create(name, runtime.Creation{Parameters: inputs{"name": name}, Dice: dice.Seeded(1)}); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return g
}

// perform takes a sheet's id, with a path after a dot.
func perform(g *runtime.Group, on, id string, given inputs, faces ...int) (ledger.Entry, error) {
	sheet, path, _ := strings.Cut(on, ".")
	sheet, element, err := g.Find(sheet, path)
	if err != nil {
		return ledger.Entry{}, err
	}
	return g.Act(sheet, runtime.Action{On: element, ID: id, Inputs: given, Dice: dice.Scripted(faces...), Shuffle: dice.Seeded(1)})
}

// outcome is the line, or else the error with its code.
func outcome(entry ledger.Entry, err error) string {
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		return fmt.Sprintf("[%s] %s", fault.Code, fault.Message)
	} else if err != nil {
		return fmt.Sprintf("%T %v", err, err)
	}
	return rulebook.LineText(entry.Line)
}

func holds(t *testing.T, g *runtime.Group, want string) {
	t.Helper()
	for pair := range strings.FieldsSeq(want) {
		path, shown, _ := strings.Cut(pair, "=")
		sheet, path, _ := strings.Cut(path, ".")
		if got, err := g.Get(sheet, path); err != nil || rulebook.Show(got) != shown {
			t.Errorf("%s.%s is %v (%v), want %s", sheet, path, got, err, shown)
		}
	}
}

type move struct {
	on, id      string
	inputs      inputs
	dice        []int
	says, holds string
}

func play(t *testing.T, g *runtime.Group, moves []move) {
	t.Helper()
	for _, m := range moves {
		if got := outcome(perform(g, m.on, m.id, m.inputs, m.dice...)); !strings.Contains(got, m.says) || m.says == "" && got != "" {
			t.Errorf("%s.%s %v: got %q, want %q", m.on, m.id, m.inputs, got, m.says)
		}
		holds(t, g, m.holds)
	}
}

func TestAnActionWritesAllItsSheetsOrNone(t *testing.T) {
	const noSuch = "*rulebook.Misfit Parameter victim must be a sheet of fighter."
	book := load(t, brawl)
	g := band(t, book, "Ash", "Bo", "Cy")
	if _, _, err := g.Create("Urn", runtime.Creation{Framework: "thing", Parameters: inputs{"name": "Urn"}}); err != nil {
		t.Fatal(err)
	}
	play(t, g, []move{
		{"Ash", "rob", inputs{"victim": "Bo"}, []int{6}, "Ash eyes Bo. Ash robs Bo of 6.", "Ash.gold=16 Bo.gold=4"},
		{"Ash", "rob", inputs{"victim": "Bo"}, []int{1}, "Not worth it.", "Ash.gold=16 Bo.gold=4"},
		{"Ash", "rob", inputs{"victim": "Bo"}, []int{5}, "[broken-invariant]", "Ash.gold=16 Bo.gold=4"},
		{"Ash", "rob", inputs{"victim": "Ash"}, []int{2}, "Ash robs Ash", "Ash.gold=16"},
		{"Ash", "rob", inputs{"victim": "Zed"}, nil, noSuch, ""},
		{"Ash", "rob", inputs{"victim": "Urn"}, nil, noSuch, ""},
		{"Ash", "rob", inputs{"victim": ledger.Root}, nil, noSuch, ""},
		{"Ash", "rob", inputs{"victim": 1.0}, nil, noSuch, ""},
		{"Ash", "rob", nil, nil, "victim needs a value", ""},
		{"Cy", "tax", inputs{"payers": []string{"Bo", "Ash"}}, nil, "Bo, Ash pay.", "Ash.gold=15 Bo.gold=3 Cy.gold=12"},
		{"Cy", "tax", inputs{"payers": []any{"Bo", "Bo"}}, nil, "has one sheet twice", "Bo.gold=3"},
		{"Cy", "tax", inputs{"payers": []any{"Bo", "Zed"}}, nil, "must be a sheet of fighter", "Bo.gold=3"},
		{"Cy", "tax", inputs{"payers": []any{}}, nil, "at least 1 choices", ""},
		{"Cy", "tax", inputs{"payers": "Bo"}, nil, "must be a list", ""},
	})
	stranger := runtime.Action{ID: "rob", Inputs: inputs{"victim": "Bo"}, Knows: func(m ledger.Mention) bool { return m.Sheet != "Bo" }}
	says(t, outcome(g.Act("Ash", stranger)), noSuch)
}

func TestAMemberMovesWithAllThatItHolds(t *testing.T) {
	give := func(to string, depth int) inputs { return inputs{"to": to, "depth": depth} }
	find := func(what string) inputs { return inputs{"what": what} }
	play(t, band(t, load(t, brawl), "Ash", "Bo"), []move{
		{"Ash", "find", find("Sack"), nil, "", "Ash.load=2"},
		{"Ash", "find", find("Box"), nil, "", "Ash.load=4"},
		{"Ash.pack.0", "give", give("Ash", 1), nil, "Nothing can be put inside itself.", "Ash.pack.0.wear=0"},
		{"Ash.pack.0", "give", give("Ash", 2), nil, "Nothing can be put inside itself.", ""},
		{"Ash.pack.1", "give", give("Ash", 1), []int{1}, "It slips.", "Ash.pack.1.holder=Ash Ash.pack.1.wear=0"},
		{"Ash.pack.1", "give", give("Ash", 1), []int{2}, "Box has 2 wear. Box goes to Sack.", "Ash.load=4 Ash.pack.0.load=4"},
		{"Ash.pack.0.pack.0", "give", give("Ash", 1), []int{2}, "Gem goes to Sack.", "Ash.pack.0.pack.1.name=Gem"},
		{"Ash.pack.0", "give", give("Bo", 0), []int{1}, "It slips.", "Ash.load=4 Bo.load=0"},
		{"Ash.pack.0", "give", give("Bo", 0), []int{2}, "Sack goes to Bo.", "Ash.load=0 Bo.load=4 Bo.pack.0.pack.0.wear=2"},
		{"Ash", "find", find("Jar"), nil, "", ""},
		{"Ash.pack.0", "give", give("Bo", 1), nil, "There is no room in pack, which holds at most 2.", "Ash.load=2 Bo.load=4"},
	})
}

func TestRefsFollowTheSheetsThatComeAndGo(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo")
	blunder := func(how string) inputs { return inputs{"how": how} }
	play(t, g, []move{
		{"Ash", "hire", nil, nil, "", "Ash.band.length=1 Ash.band.0.gold=2 fighter-1.gold=2"},
		{"Ash", "enlist", inputs{"recruit": "Bo"}, nil, "", "Ash.band.1.name=Bo"},
		{"Ash", "enlist", inputs{"recruit": "Bo"}, nil, "[bad-write] The refs band would list one fighter twice.", ""},
		{"Ash", "enlist", inputs{"recruit": "Ash"}, nil, "", "Ash.band.2.band.2.band.length=3"},
		{"Ash", "hire", nil, nil, "There is no room in band, which holds at most 3.", "Ash.gold=8"},
		{"Ash.band.1", "hire", nil, nil, "", "Bo.gold=8 fighter-2.gold=2"},
		{"Ash", "dismiss", nil, nil, "2 left.", "Ash.band.0.name=Bo"},
		{"fighter-1", "hire", nil, nil, `There is no sheet "fighter-1".`, ""},
		{"Ash.band.2", "hire", nil, nil, "band has a length of 2", ""},
		{"Ash", "find", inputs{"what": "Sack"}, nil, "", ""},
		{"Ash", "blunder", blunder("list a member"), nil, "[bad-write] Only a sheet can be listed in the refs band, and", ""},
		{"Ash", "blunder", blunder("list a number"), nil, "[bad-write] Only a sheet can be listed in the refs band, not 3", ""},
		{"Ash", "blunder", blunder("remove a member"), nil, "[bad-write] Only a sheet can be removed", ""},
		{"Ash", "blunder", blunder("move a sheet"), nil, "[bad-write] Only a member of a collection can be moved", ""},
		{"Ash", "blunder", blunder("make nothing"), nil, "[unknown-framework]", ""},
		{"Ash", "blunder", blunder("write the removed"), nil, "[bad-write] This fighter has been removed", ""},
		{"Ash", "blunder", blunder("write the moved"), nil, "[bad-write] This thing has been detached", "Ash.load=2"},
	})
	retired, err := perform(g, "Bo", "retire", nil)
	holds(t, g, "Ash.band.length=1")
	if err = errors.Join(err, g.Undo("Bo", retired)); err != nil {
		t.Fatal(err)
	}
	holds(t, g, "Ash.band.0.name=Bo")
	if got := fmt.Sprint(g.IDs()); got != "[Ash Bo fighter-2]" {
		t.Errorf("the sheets are %s", got)
	}
}

func TestAnActionReachesAHundredSheets(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo")
	var mob []string
	for i := range rulebook.MaxSheets - 1 {
		mob = append(mob, fmt.Sprint("fighter-", i+1))
	}
	play(t, g, []move{
		{"Ash", "raise", inputs{"count": 100}, nil, "[tree-limit] An action may reach 100 sheets", "Ash.mob.length=0"},
		{"Ash", "raise", inputs{"count": 99}, nil, "", "Ash.mob.length=99"},
		{"Ash", "tax", inputs{"payers": append(slices.Clip(mob), "Ash")}, nil, "[broken-invariant]", "Ash.gold=10 fighter-99.gold=0"},
		{"Ash", "tax", inputs{"payers": append(slices.Clip(mob), "Bo")}, nil, "*rulebook.Misfit Parameter payers has too many sheets", ""},
	})
}

func TestASentenceKnowsItsElements(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo", "Cy")
	readBy := func(known string, entry ledger.Entry, err error) string {
		knows := func(m ledger.Mention) bool { return strings.Contains(known, m.Sheet) }
		entry.Line = entry.Line.Naming(knows, "Someone")
		return outcome(entry, err)
	}
	entry, err := perform(g, "Ash", "rob", inputs{"victim": "Bo"}, 2)
	says(t, readBy("Ash", entry, err), "Ash eyes Someone. Ash robs Someone of 2.")
	says(t, readBy("Bo", entry, err), "Someone robs Bo of 2.")
	says(t, fmt.Sprint(entry.Line.Mentioned(), entry.Targets, entry.Inputs), "[Ash Bo] [{victim [Bo]}] [{victim Bo}]")

	entry, err = perform(g, "Ash", "tax", inputs{"payers": []string{"Bo", "Cy"}})
	says(t, readBy("Cy", entry, err), "Someone, Cy pay.")

	says(t, outcome(perform(g, "Ash", "find", inputs{"what": "Sack"})), "")
	entry, err = perform(g, "Ash.pack.0", "give", inputs{"to": "Bo", "depth": 0}, 2)
	says(t, readBy("Ash", entry, err), "Sack goes to")
	says(t, readBy("Bo", entry, err), "Sack goes to")
	says(t, readBy("Cy", entry, err), "Someone goes to")
}

// A lender is a host that counts what it is asked, and fails for one sheet.
type lender struct {
	trees map[string]*runtime.Tree
	asked []string
	busy  string
}

var errBusy = errors.New("busy")

func (l *lender) Sheet(id string) (*runtime.Tree, error) {
	l.asked = append(l.asked, id)
	if id == l.busy {
		return nil, errBusy
	}
	return l.trees[id], nil
}

func (l *lender) Add(*runtime.Tree) string { return "new" }

func TestAHostIsAskedOnceAndGetsItsOwnErrorBack(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo", "Cy")
	play(t, g, []move{{"Ash", "enlist", inputs{"recruit": "Bo"}, nil, "", ""}, {"Ash", "enlist", inputs{"recruit": "Cy"}, nil, "", ""}})
	host := &lender{trees: map[string]*runtime.Tree{"Bo": g.Tree("Bo")}, busy: "Cy"}
	hire := runtime.Action{ID: "hire", Sheet: "Ash", Sheets: host}
	if _, err := g.Tree("Ash").Act(hire); err != errBusy { //nolint:errorlint // it must not be wrapped
		t.Errorf("got %v", err)
	}
	host.busy, host.asked = "", nil
	entry, err := g.Tree("Ash").Act(hire)
	says(t, fmt.Sprint(host.asked, len(entry.Others), entry.Others[0].Sheet, entry.Others[0].Created, err), "[Bo Cy] 1newtrue <nil>")
}

func TestRefsMigrateAsCollectionsDo(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo")
	play(t, g, []move{{"Ash", "enlist", inputs{"recruit": "Bo"}, nil, "", ""}})
	renamed := strings.ReplaceAll(brawl, `"band"`, `"crew"`)
	for migrations, want := range map[string]string{
		`[]`:                                 `has no refs "band"`,
		`[{ "rename": { "band": "crew" } }]`: "[{crew [Bo]} {mob []}]",
		`[{ "drop": ["band"] }]`:             "[{crew []} {mob []}]",
	} {
		book := load(t, strings.Replace(renamed, `"seen":`, `"migrations": `+migrations+`, "seen":`, 1))
		if tree, err := book.Restore(g.Tree("Ash").Save()); err != nil {
			says(t, err.Error(), want)
		} else {
			says(t, fmt.Sprint(tree.View().Refs), want)
		}
	}
}

func TestSheetsThatRobEachOtherAtOnceLoseNoGold(t *testing.T) {
	names := []string{"Ash", "Bo", "Cy"}
	g := band(t, load(t, brawl), names...)
	var players sync.WaitGroup
	for i := range 6 {
		players.Go(func() {
			for range 50 {
				victim := names[(i+1+i/3)%3]
				_, _ = g.Act(names[i%3], runtime.Action{ID: "rob", Inputs: inputs{"victim": victim}}) // some are refused
				g.Tree(victim).Save()
			}
		})
	}
	players.Wait()
	if gold, _ := totals(g); gold != 30 {
		t.Errorf("there is %v gold", gold)
	}
}

func TestARestoredSheetIsBackInRefsThatWereNotSetMeanwhile(t *testing.T) {
	g := band(t, load(t, brawl), "Ash", "Bo", "Cy")
	enlist := func(on, recruit string) move { return move{on, "enlist", inputs{"recruit": recruit}, nil, "", ""} }
	play(t, g, []move{enlist("Ash", "Cy"), enlist("Bo", "Cy")})
	err := g.SetRemoved("Cy", true)
	play(t, g, []move{enlist("Bo", "Ash")})
	hired, hireErr := perform(g, "Ash", "hire", nil)
	if err = errors.Join(err, hireErr, g.Undo("Ash", hired), g.SetRemoved("Cy", false)); err != nil {
		t.Fatal(err)
	}
	holds(t, g, "Ash.band.0.name=Cy Ash.band.length=1 Bo.band.0.name=Ash Bo.band.length=1")
	for _, id := range []string{"Cy", "fighter-1", "Zed"} {
		if g.SetRemoved(id, false) == nil {
			t.Errorf("%s was restored", id)
		}
	}
}
