package rulebook_test

import (
	"math"
	"testing"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func TestShow(t *testing.T) {
	tenth := 0.1
	for want, value := range map[string]any{
		"0.3": tenth + 0.2, "0": math.Copysign(0, -1), "0.333333333333": 1.0 / 3, "123456789012345": 123456789012345.0,
		"1000000000000000000000": 1e21, "-0.00000025": -2.5e-7, "3": 2.9999999999999, "true": true, "a": "a", `[1, {"k": "v"}]`: []any{1.0, ledger.Object{{Key: "k", Value: "v"}}},
	} {
		if got := rulebook.Show(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFit(t *testing.T) {
	number, text := &rulebook.Type{Kind: rulebook.Number}, &rulebook.Type{Kind: rulebook.String}
	skills := &rulebook.Input{Min: new(1.0), Max: new(2.0), Type: &rulebook.Type{Kind: rulebook.Array, Item: &rulebook.Type{Kind: rulebook.String, Literals: []any{"a", "b", "c"}}}}
	targets := &rulebook.Input{Type: &rulebook.Type{Kind: rulebook.Array}, OptionsFrom: &rulebook.OptionsFrom{Sheets: []string{"hero"}}}
	for _, c := range []struct {
		in    *rulebook.Input
		value any
		want  string
	}{
		{&rulebook.Input{Type: number, Min: new(1.0), Max: new(40.0)}, 40.0, ""},
		{&rulebook.Input{Type: number, Min: new(1.0), Max: new(40.0)}, 40.5, "Parameter x 40.5 is not between 1 and 40."},
		{&rulebook.Input{Type: number, Min: new(1.0)}, 0.0, "Parameter x 0 is not at least 1."},
		{&rulebook.Input{Type: number}, math.NaN(), "Parameter x must be a number, not NaN."},
		{&rulebook.Input{Type: number}, nil, "Parameter x must be a number, not null."},
		{&rulebook.Input{Type: number, Integer: true}, 1.5, "Parameter x 1.5 is not a whole number."},
		{&rulebook.Input{Type: number, Roll: "2d6"}, 1.0, "Parameter x 1 is not a total of 2d6 (2 to 12)."},
		{&rulebook.Input{Type: text, Options: []any{"Guard"}}, "guard", `Parameter x "guard" must be one of its options ("Guard").`},
		{skills, []any{"c", "a"}, ""},
		{skills, []any{}, "Parameter x must have between 1 and 2 choices, not 0."},
		{skills, []any{"a", "a"}, `Parameter x has "a" twice.`},
		{skills, []any{[]any{}}, `Parameter x [] must be one of its options ("a", "b", "c").`},
		{skills, "a", `Parameter x must be a list of choices, not "a".`},
		{targets, ledger.ID(1), "Parameter x must be a list of sheets in [ ], even if there is only one."},
	} {
		got := ""
		if m := new(rulebook.Rulebook).Fit("x", c.in, c.value, nil); m != nil {
			got = m.Message
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestManyChoicesAreEachHeldToTheLiveOptions(t *testing.T) {
	in := &rulebook.Input{Type: &rulebook.Type{Kind: rulebook.Array, Item: &rulebook.Type{Kind: rulebook.String}}}
	var live []any
	for _, letter := range "abcdefghijkl" {
		live = append(live, string(letter))
	}
	book := &rulebook.Rulebook{}
	if m := book.Fit("x", in, live, live); m != nil {
		t.Errorf("all the options were refused: %v", m)
	}
	for _, last := range []any{"z", "a", []any{"l"}} {
		if book.Fit("x", in, append(live[:11:11], last), live) == nil {
			t.Errorf("%v was taken as the last choice", last)
		}
	}
}

func TestAMismatchNamesItsPath(t *testing.T) {
	gear := &rulebook.Type{Kind: rulebook.Array, Item: &rulebook.Type{Kind: rulebook.Object, Properties: ordered.Map[*rulebook.Type]{
		{Key: "name", Value: &rulebook.Type{Kind: rulebook.String, Nullable: true}},
		{Key: "uses", Value: &rulebook.Type{Kind: rulebook.Number, Optional: true}},
	}}}
	for want, item := range map[string]ledger.Object{
		"": {{Key: "name"}},
		".0.name is missing, and must be text or null": {{Key: "uses", Value: 1.0}},
		".0.uses must be a number, not Infinity":       {{Key: "uses", Value: math.Inf(1)}, {Key: "name"}},
		".0.nmae is not in the declared type":          {{Key: "nmae"}},
	} {
		got := ""
		if m := gear.Check([]any{item}); m != nil {
			got = m.Part + " " + m.Message
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAValueIsFilledInOnceAsPlainText(t *testing.T) {
	line := ledger.Line{{Template: "{a} and {b}", Values: ledger.Object{{Key: "a", Value: "{b}\n"}, {Key: "b", Value: false}}}, {Template: "More."}}
	if got := rulebook.LineText(line); got != "{b}  and false More." {
		t.Errorf("got %q", got)
	}
}
