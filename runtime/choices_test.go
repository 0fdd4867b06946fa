package runtime_test

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

//go:embed testdata/school.txtar
var school string

// rivalPupils gives Al, whose rival is Bo.
func rivalPupils(t *testing.T) (*runtime.Rulebook, *runtime.Group) {
	book := load(t, school)
	g := book.NewGroup()
	for _, name := range []string{"Al", "Bo"} {
		if _, _, err := g.Create(name, runtime.Creation{Parameters: inputs{"name": name, "house": "air", "wit": 9, "grit": 9}}); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := g.Act("Al", runtime.Action{ID: "feud", Inputs: inputs{"rival": "Bo"}}); err != nil {
		t.Fatal(err)
	}
	return book, g
}

func gist(entry ledger.Entry, err error) string {
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		return string(fault.Code)
	}
	if err != nil {
		return err.Error()
	}
	return rulebook.LineText(entry.Line)
}

func labelsOf(offer runtime.Offer) string {
	shown := map[string][]string{}
	for name, options := range offer.Options {
		shown[name] = nil
		for _, option := range options {
			shown[name] = append(shown[name], fmt.Sprintf("{%v %s}", option.Value, option.Label))
		}
	}
	return fmt.Sprint(shown)
}

func TestAConstructorsInputsAreRolledAndThenJudged(t *testing.T) {
	book := load(t, school)
	for _, c := range []struct {
		given inputs
		faces []int
		want  string
	}{
		{inputs{"house": "fire", "art": "blaze"}, []int{4, 4, 4, 1, 1, 1}, `"art": "blaze", "house": "fire", "wit": 12, "grit": 3`},
		{inputs{"house": "fire", "art": "blaze", "grit": 18}, []int{4, 4, 3}, `must be one of its options ("spark")`},
		{inputs{"house": "fire", "wit": 3, "grit": 18}, nil, `"none" must be one of its options`},
		{inputs{"house": "air", "wit": 3, "grit": 18}, nil, `"art": "none"`},
		{inputs{"house": "air", "art": "rain", "wit": 3, "grit": 18}, nil, "it has none now"},
		{inputs{"house": "air", "wit": 19, "grit": 18}, nil, "a total of 3d6"},
		{inputs{"house": "air", "wit": 3, "grit": 4}, nil, "A total of 7 is too little."},
	} {
		c.given["name"] = "Al"
		_, entry, err := book.Create(runtime.Creation{Parameters: c.given, Dice: dice.Scripted(c.faces...)})
		got := rulebook.Literal(entry.Inputs)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v: got %s, want %s", c.given, got, c.want)
		}
	}
}

func TestAnOfferGoesAsFarAsTheInputsAllow(t *testing.T) {
	book := load(t, school)
	for _, c := range []struct {
		given inputs
		want  string
	}{
		{inputs{}, "map[] "},
		{inputs{"wit": 12, "house": "earth"}, "map[] "},
		{inputs{"wit": 12, "grit": 3, "house": "fire"}, "map[art:[{spark spark} {blaze blaze}]] The total is 15. Well rolled."},
		{inputs{"wit": 3, "grit": 3, "house": "fire"}, "map[] A total of 6 is too little."},
	} {
		offer, err := book.Offer(runtime.Creation{Parameters: c.given})
		if got := fmt.Sprint(labelsOf(offer), " ", offer.Summaries["body"].Text(book.Model().Translator())); err != nil || got != c.want {
			t.Errorf("%v: got %q and %v, want %q", c.given, got, err, c.want)
		}
	}
}

func TestOptionFunctionsBindAnActionsInputs(t *testing.T) {
	_, g := rivalPupils(t)
	for _, c := range []struct {
		action string
		given  inputs
		want   string
	}{
		{"learn", inputs{"arts": []string{"q"}}, `its options ("a", "z", "ö")`},
		{"learn", inputs{}, "must have at least 1 choices"},
		{"learn", inputs{"arts": []string{"ö", "a", "z"}}, "Al learns ö, a, z."},
		{"learn", inputs{}, "Al learns ."},
		{"pinch", inputs{"rival": "Al", "things": []any{}}, "one of the elements that rivals offers"},
		{"pinch", inputs{"rival": "Bo", "things": []any{"bag.0"}}, "one of the elements that bag_of offers"},
		{"pinch", inputs{"rival": "Bo", "things": []any{"Bo#2", "Bo#2"}}, "has one element twice"},
		{"pinch", inputs{"rival": "Bo", "things": []any{"Bo#3", "Bo#2"}}, "Al pinches Ink, Pen."},
		{"drop", inputs{"things": []any{"bag.0", "bag.1", "bag.2"}}, "at most 2 choices"},
		{"drop", inputs{"things": []any{"sleeve.0"}}, "must be a member of bag"},
		{"drop", inputs{"things": []any{"bag.2", ledger.ID(2)}}, "Al drops Ink, Pen."},
		{"tutor", inputs{"art": "spark"}, "bad-input"},
		{"open", inputs{"way": "roll", "word": ""}, "forbidden-call"},
		{"open", inputs{"way": "write", "word": ""}, "forbidden-call"},
		{"open", inputs{"way": "number", "word": ""}, "bad-result"},
		{"open", inputs{"way": "own", "word": "Ace"}, "secret-leak"},
		{"hushed", inputs{"way": "own", "word": "Two"}, `its options ("Ace")`},
		{"hushed", inputs{"way": "rival", "word": "Ace"}, "secret-leak"},
	} {
		got := gist(g.Act("Al", runtime.Action{ID: c.action, Inputs: c.given, Dice: dice.Scripted(6, 6, 6, 6, 6, 6)}))
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %v: got %q, want %q", c.action, c.given, got, c.want)
		}
	}
}

func TestOnlyKnownElementsAreOfferedOrNamed(t *testing.T) {
	book, g := rivalPupils(t)
	onlooker := func(m ledger.Mention) bool { return m.Sheet == "Al" || m.Element == ledger.Root }
	stranger := func(m ledger.Mention) bool { return m.Sheet == "Al" }
	pinch := runtime.Action{ID: "pinch", Inputs: inputs{"rival": "Bo", "things": []any{"Bo#2"}}}
	for _, c := range []struct {
		knows          func(ledger.Mention) bool
		offered, boast string
	}{
		{stranger, "map[rival:[]]", "Al has 9 wit, and Someone has 9."},
		{onlooker, "map[rival:[{Bo Bo}] things:[]]", "Al has 9 wit, and Bo has 9."},
		{nil, "map[rival:[{Bo Bo}] things:[{Bo#2 Pen} {Bo#3 Ink}]]", "Al has 9 wit, and Bo has 9."},
	} {
		pinch.Knows = c.knows
		if offer, err := g.Offer("Al", pinch); err != nil || labelsOf(offer) != c.offered {
			t.Errorf("offered %v and %v, want %s", offer.Options, err, c.offered)
		}
		if _, err := g.Act("Al", pinch); (err == nil) != (c.knows == nil) {
			t.Errorf("choosing among %s gave %v", c.offered, err)
		}
		_, err := g.Act("Al", runtime.Action{ID: "boast", Knows: c.knows})
		refusal, _ := errors.AsType[*runtime.Refusal](err)
		if refusal == nil || refusal.Message != c.boast || refusal.Text(book.Model().Translator()) != c.boast {
			t.Errorf("got %v, want %s", err, c.boast)
		}
	}
	if got := gist(g.Act("Bo", runtime.Action{ID: "boast"})); got != "Plain {text}." {
		t.Errorf("a refusal with no values became %q", got)
	}
}
