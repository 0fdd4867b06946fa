package dice

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestBounds(t *testing.T) {
	for text, want := range map[string][2]int64{
		"d%":                      {1, 100},
		"4dF":                     {-4, 4},
		"0d6":                     {0, 0},
		" 4D6 KH3 + 2\r\n":        {5, 20},
		"1d20+-1":                 {0, 19},
		"1d20\u00a0−\u00a01":      {0, 19},
		"2d6×10":                  {20, 120},
		"5d10≥8":                  {0, 5},
		"1d6*1.5":                 {1, 9},
		"-1d6/4":                  {-2, -1},
		"1/2+1/2":                 {1, 1},
		"round(-5/2)":             {-2, -2},
		"round(5/2)":              {3, 3},
		"6/(2*1d4-5)":             {-6, 6},
		"abs(2*1d4-5)":            {1, 3},
		"abs(500d10000-500d9999)": {0, 4999500},
		"(2*1d3/2)d6":             {1, 18},
		"1d6!":                    {1, 66},
		"1d6!p":                   {1, 56},
		"1d6!>=5":                 {1, 66},
		"1d6!cs>=5":               {0, 11},
		"1d6!<3":                  {3, 26},
		"2d6kh5":                  {2, 12},
		"1000d10000!kh3":          {3, 30000},
		"1000d6!dl1":              {999, 65994},
		"1000d20rr<20":            {20000, 20000},
		"{3d6,3d6,3d6}>=10":       {0, 3},
		"9007199254740991":        {9007199254740991, 9007199254740991},

		"1[" + strings.Repeat("é", 497) + "]": {1, 1},
	} {
		if e := mustParse(t, text); e.Min() != want[0] || e.Max() != want[1] {
			t.Errorf("%s: got %d to %d, want %v", text, e.Min(), e.Max(), want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		text   string
		column int
		says   string
	}{
		{" ", 1, "empty"},
		{"4d6r<3", 4, "ro<3 to reroll once, or rr<3"},
		{"4d6k3", 4, "kh3"},
		{"4d6d1", 4, "dl1"},
		{"3d6x10", 4, "*10"},
		{"2W6", 2, "write d6"},
		{"2d6 fire", 5, "[fire]"},
		{"1d6[épée]+", 11, "ends too soon"},
		{"1d6[a\x1b]", 6, "U+001B"},
		{"1d6[a", 4, "never closed"},
		{"(1d6", 1, "never closed"},
		{"1d6)", 4, "no opening"},
		{"1d6 2", 5, "operator is missing"},
		{"2d", 3, "number of faces"},
		{"flor(1d6/2)", 1, "floor("},
		{"abs(1,2)", 1, "one value"},
		{"1d20+5>=15", 7, "{1d20+5}>=15"},
		{"4d6kh3!", 7, "; 4d6!kh3 acts"},
		{"5d10>=8!", 8, "; 5d10!cs>=8 acts"},
		{"5d10f1>=8", 7, "; 5d10>=8f1 acts"},
		{"5d10f=1", 5, "what succeeds"},
		{"5d10=>8", 5, "write >="},
		{"4d6ro1ro2", 7, "only one"},
		{"4d6ro", 6, "ro=1"},
		{"1d6min5max2", 8, "min2max5"},
		{"{1d6,1d8}!", 10, "group"},
		{"1d1!", 4, "every face"},
		{"1d6rr<7", 4, "every face"},
		{"1d6/(1d2-1)", 5, "can be zero"},
		{"1/(1d5/2-1)", 3, "can be zero"},
		{"1/0", 3, "can be zero"},
		{"(1d4-2)d6", 1, "negative"},
		{"(1d4/2)d6", 1, "fraction"},
		{"1001d6", 1, "1,000 dice"},
		{"500d6+501d6", 7, "1,000 dice"},
		{"d0", 2, "10,000 faces"},
		{"d10001", 2, "10,000 faces"},
		{"1000d21rr<21", 1, "20,000"},
		{"99999999999999999999d6", 1, "too many digits"},
		{"d10000*d10000*d10000*d10000", 22, "too large"},
		{"1/(d9999*d9999-d9999*d9999)", 3, "too intricate"},
		{strings.Repeat("1", 501), 501, "500 characters"},
	} {
		_, err := Parse(c.text)
		var got *Error
		if !errors.As(err, &got) || got.Column != c.column || !strings.Contains(got.Message, c.says) {
			t.Errorf("%q: got %v, want column %d and %q", c.text, err, c.column, c.says)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"4d6ro1!pmin2kh3cs>=4f=1[x]", "{2d6,1d12/2,dF}dl1=3", "abs(1d6-(1d4)d%)/max(1,round(d8*1.5))", "3d6!!<2", "4d6r1", "6/(2*d2-3)", "d%>5!",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			var mistake *Error
			misformatted := strings.Contains(err.Error(), "%!") && !strings.Contains(text, "%") // d%! is a die
			if !errors.As(err, &mistake) || mistake.Column < 1 || mistake.Column > utf8.RuneCountInString(text)+1 || misformatted {
				t.Fatalf("bad error: %v", err)
			}
			return
		}
		if again := mustParse(t, e.String()); again.Min() != e.Min() || again.Max() != e.Max() {
			t.Fatalf("%q reads back differently", e)
		}
		roll, err := e.Roll(Seeded(uint64(len(text))))
		if err != nil || roll.Total < e.Min() || roll.Total > e.Max() {
			t.Fatalf("rolled %v (%v), outside %d to %d", roll, err, e.Min(), e.Max())
		}
		b := budget{limit: 1e6, depth: MaxDepth}
		set := b.valuesByOdds(e.root)
		values := b.list(set)
		if !b.exceeded() && (slices.MinFunc(values, number.compare) != e.root.lo || slices.MaxFunc(values, number.compare) != e.root.hi) {
			t.Fatalf("the bounds are %d and %d, but the values are %v", e.Min(), e.Max(), set)
		}
	})
}
