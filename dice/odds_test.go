package dice

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// An odometer is a source that gives, over many rolls, every possible script.
type odometer struct {
	faces, lows, highs []int
	used               int
}

func (o *odometer) Face(low, high int) (int, error) {
	if o.used == len(o.faces) {
		o.faces, o.lows, o.highs = append(o.faces, low), append(o.lows, low), append(o.highs, high)
	}
	o.used++
	return o.faces[o.used-1], nil
}

func (o *odometer) turn() bool {
	n := len(o.faces)
	for n > 0 && o.faces[n-1] == o.highs[n-1] {
		n--
	}
	o.faces, o.lows, o.highs, o.used = o.faces[:n], o.lows[:n], o.highs[:n], 0
	if n > 0 {
		o.faces[n-1]++
	}
	return n > 0
}

// clearFaces serves the rr=1 that the generator puts on d5 alone. Rerolling
// until clear has endless scripts, so it gives a 1 and then only clear faces.
type clearFaces struct {
	*odometer
	rerolled bool
}

func (c *clearFaces) Face(low, high int) (int, error) {
	if high != 5 {
		return c.odometer.Face(low, high)
	}
	if c.rerolled = !c.rerolled; c.rerolled {
		return 1, nil
	}
	return c.odometer.Face(2, 5)
}

// enumerate rolls every script, unless there are more than limit.
func enumerate(e *Expr, limit int) map[int64]*big.Rat {
	type outcome struct{ total, oneIn int64 }
	tallies := map[outcome]int64{}
	source := clearFaces{odometer: &odometer{}}
	for more := true; more; more = source.turn() {
		roll, _ := e.Roll(&source)
		if limit--; limit < 0 || len(source.faces) > 26 {
			return nil
		}
		oneIn := int64(1)
		for i := range source.faces {
			oneIn *= int64(source.highs[i] - source.lows[i] + 1)
		}
		tallies[outcome{roll.Total, oneIn}]++
	}
	chances := map[int64]*big.Rat{}
	for o, n := range tallies {
		if chances[o.total] == nil {
			chances[o.total] = new(big.Rat)
		}
		chances[o.total].Add(chances[o.total], big.NewRat(n, o.oneIn))
	}
	return chances
}

func pick(t *rapid.T, options ...string) string {
	return options[rapid.Uint64().Draw(t, "pick")*0x9e3779b97f4a7c15>>32%uint64(len(options))]
}

func anyTally(t *rapid.T) string {
	return pick(t, "", "", "kh", "kl", "kh2", "kl2", "dh", "dl", "dh1dl1", "kh3kl1", "dl1kl2", "kh0", "kh9") +
		pick(t, "", "", "", "", "cs>=2", "cs<2", "cs=2", "cs>2f=1", "cs>=3f<2", "cs<=2f>=2")
}

func anyPool(t *rapid.T) string {
	return pick(t, "", "0", "2", "2", "3", "4", "(1d2)", "(1d3-1)", "(2*1d2)") +
		pick(t, "d2", "d3", "d3", "d4", "dF", "d5rr1", "d3ro1", "d3ro>=2", "d1") +
		pick(t, "", "", "", "!", "!", "!!", "!p", "!>=2", "!=1", "!p<2", "!!=2", "!>7") +
		pick(t, "", "", "", "min2", "max2", "min2max4") + anyTally(t)
}

func anyExpr(t *rapid.T, depth int) string {
	inner := func() string { return anyExpr(t, depth-1) }
	if depth == 0 {
		if pick(t, "pool", "") == "pool" {
			return anyPool(t)
		}
		return pick(t, "1", "2", "0.5", "-3", "1d3", "1d4", "dF", "(2*1d2-3)", "100*1d2")
	}
	switch form := pick(t, "pool", "pool", "pool", "+", "-", "*", "/", "floor", "ceil", "round", "abs", "min", "max", "{", "{"); form {
	case "pool":
		return anyPool(t)
	case "+", "-", "*", "/":
		return "(" + inner() + form + inner() + ")"
	case "min", "max":
		return form + "(" + inner() + "," + inner() + ")"
	case "{":
		return "{" + inner() + "," + inner() + pick(t, "", ",1d3", ",1d2,1d2", ",1d4/2") + "}" + anyTally(t)
	default:
		return form + "(" + inner() + pick(t, "/2", "-3", "/-3") + ")"
	}
}

// property checks a rule on generated expressions, from fixed seeds.
func property(t *testing.T, runs int, holds func(e *Expr, seed int) (tested bool)) {
	expressions := rapid.Custom(func(t *rapid.T) string { return anyExpr(t, rapid.IntRange(1, 2).Draw(t, "depth")) })
	tested := 0
	for seed := range runs {
		if e, err := Parse(expressions.Example(seed)); err == nil && holds(e, seed) {
			tested++
		}
	}
	if tested < runs/2 {
		t.Errorf("only %d of %d expressions could be tested", tested, runs)
	}
}

func TestOddsAreThoseOfAllScripts(t *testing.T) {
	property(t, 1500, func(e *Expr, seed int) bool {
		depth := seed % 4
		shallow, err := parse(e.text, depth, computed)
		if err != nil {
			return false
		}
		want := enumerate(shallow, 5000)
		if want == nil {
			return false
		}
		odds, err := OddsOf(depth, e)
		if err != nil {
			t.Fatal(err)
		}
		got := map[int64]*big.Rat{}
		for _, o := range odds[0].Outcomes {
			got[o.Total] = new(big.Rat).SetFrac(o.Count, odds[0].Denominator)
		}
		if !maps.EqualFunc(got, want, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }) {
			t.Fatalf("%s at depth %d: the odds are %v, but the rolls give %v", e, depth, got, want)
		}
		return true
	})
}

func TestBoundsAndTotalsAreThoseOfTheOdds(t *testing.T) {
	property(t, 800, func(e *Expr, _ int) bool {
		odds, err := e.Odds()
		if err != nil {
			return false
		}
		var want []int64
		for _, o := range odds.Outcomes {
			want = append(want, o.Total)
		}
		if e.Min() != want[0] || e.Max() != want[len(want)-1] {
			t.Fatalf("%s: the bounds are %d and %d, but the totals are %v", e, e.Min(), e.Max(), want)
		}
		if got, err := e.Totals(); !slices.Equal(got, want) {
			t.Fatalf("%s: the totals are %v (%v), want %v", e, got, err, want)
		}
		return true
	})
}

func mustParse(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

// Counts here take several words, which no enumeration reaches. Each pair is
// computed by different methods.
func TestLargeOddsAgreeAcrossMethods(t *testing.T) {
	for _, pair := range [][2]string{
		{"60d6", "25d6+35d6"},
		{"40d8ro<3", "(20d8ro<3*2+20d8ro<3*2)/2"},
		{"12d6!", "12d6!!"},
		{"6d6!p", "6d6!pkh66"},
		{"9d10!>=9cs>=7f=1", "9d10!>=9kl99cs>=7f=1"},
		{"40d10kh15", "165-40d10kl15"},
		{"30d20kh1", "{10d20kh1,20d20kh1}kh1"},
		{"20d12dh3dl5", "{" + strings.Repeat("d12,", 19) + "d12}dl5dh3"},
	} {
		odds, err := OddsOf(MaxDepth, mustParse(t, pair[0]), mustParse(t, pair[1]))
		if err != nil {
			t.Fatal(err)
		}
		if fmt.Sprint(odds[0].Outcomes, odds[0].Denominator) != fmt.Sprint(odds[1].Outcomes, odds[1].Denominator) {
			t.Errorf("%s and %s have different odds", pair[0], pair[1])
		}
	}
}

func TestLowerDepthChecksDivisorsAfresh(t *testing.T) {
	var mistake *Error
	if _, err := OddsOf(0, mustParse(t, "1/(1d6!-6)")); !errors.As(err, &mistake) {
		t.Errorf("got %v, want a divisor that can be zero", err)
	}
}

func TestCostlyOddsAreRefused(t *testing.T) {
	for _, text := range []string{"1000d10000", "1000d100kh500", "d10000*d10000*d10000", "500d10!kh100", "(1d999)d1000"} {
		var refusal *CostError
		if _, err := mustParse(t, text).Odds(); !errors.As(err, &refusal) {
			t.Errorf("%s: got %v, want a refusal", text, err)
		}
	}
	if _, err := OddsOf(MaxDepth+1, mustParse(t, "d6!")); err == nil {
		t.Error("a depth past the limit was accepted")
	}
}
