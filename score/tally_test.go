package score

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/testkit/seeded"
)

func summary(t *Tally) string {
	text := fmt.Sprint(t.Finished, " after ", len(t.Steps))
	for _, s := range t.Standings {
		text += fmt.Sprintf(", %d %s %s", s.Rank, s.Player, s.Total)
	}
	return text
}

const (
	resetAt10  = `"scoreFormula": {"strategy": "sum_rounds_with_reset", "resetThreshold": 10, "resetTo": 5}`
	resetOnce  = `"scoreFormula": {"strategy": "sum_rounds_with_reset", "resetThreshold": 10, "resetTo": 5, "oncePerPlayer": true}`
	targetOf10 = `"targetScore": {"type": "fixed", "value": 10}`
)

func TestTally(t *testing.T) {
	for _, c := range []struct{ members, options, rounds, want string }{
		{"", "", "[0.1, 0.3, -1], [0.2, 0, 0.25]", "false after 2, 1 A 0.3, 1 B 0.3, 3 C -0.75"},
		{`"scoreType": "negative"`, "", "[2, 1, 2]", "false after 1, 1 B 1, 2 A 2, 2 C 2"},
		{`"scoreType": "sudden_death"`, "", "[1, 2, 3]", "false after 1, 1 C 3, 2 B 2, 3 A 1"},
		{targetOf10, "", "[10, 0, 0], [0, 50, 0]", "true after 1, 1 A 10, 2 B 0, 2 C 0"},
		{targetOf10 + `, "targetScoreCondition": "exceeds"`, "", "[10, 0, 0], [0.5, 0, 0]", "true after 2, 1 A 10.5, 2 B 0, 2 C 0"},
		{targetOf10 + `, "fixedRounds": 2`, "", "[1, 0, 0], [1, 0, 0], [9, 0, 0]", "true after 2, 1 A 2, 2 B 0, 2 C 0"},
		{targetOf10 + "," + resetAt10, "", "[10, 0, 0], [5, 0, 0]", "false after 2, 1 A 5, 2 B 0, 2 C 0"},
		{targetOf10 + "," + resetOnce, "", "[10, 0, 0], [5, 10, 0]", "true after 2, 1 A 10, 2 B 5, 3 C 0"},
		{`"targetScore": {"type": "fixed", "value": 1e300}`, "", "[9e14, 0, 0]", "false after 1, 1 A 900000000000000, 2 B 0, 2 C 0"},
		{chosenTarget, "", "[15, 0, 0]", "true after 1, 1 A 15, 2 B 0, 2 C 0"},
		{chosenTarget, `"end": "own"`, "[15, 0, 0]", "false after 1, 1 A 15, 2 B 0, 2 C 0"},
		{chosenTarget, `"end": "own", "n": 2.5`, "[2.5, 0, 0]", "true after 1, 1 A 2.5, 2 B 0, 2 C 0"},
		{withCategories, "", `[{"fruit": 1, "honey": 9}, {"crows": -1}, 4]`, "false after 1, 1 C 4, 2 A 1, 3 B -1"},
		{withCategories, `"bees": true`, `[{"fruit": 1, "honey": 9}, {}, 4]`, "false after 1, 1 A 10, 2 C 4, 3 B 0"},
	} {
		var g Game
		if err := json.Unmarshal([]byte(`{"players": ["A", "B", "C"], "options": {`+c.options+`}, "rounds": [`+c.rounds+`]}`), &g); err != nil {
			t.Fatal(err)
		}
		if tally, err := mustParse(c.members).Tally(&g); err != nil || summary(tally) != c.want {
			t.Errorf("%s on %s gave %+v, %v; wanted %s", c.members, c.rounds, tally, err, c.want)
		}
	}
}

func TestTotalsCannotOverflow(t *testing.T) {
	most, _ := ParsePoints("999999999999999")
	g := &Game{Players: []string{"A"}, Rounds: slices.Repeat([]Round{{{Points: most}}}, 1001)}
	if _, err := mustParse("").Tally(g); err == nil || !strings.Contains(err.Error(), "round 1001") {
		t.Error(err)
	}
}

func TestParsePoints(t *testing.T) {
	for text, want := range map[string]string{
		" 12,5 ": "12.5", "−0.25": "-0.25", "1.234": "1.234", "-0": "0", "1 000": "1000", "1e-18": "0.000000000000000001",
		"1,234": "ambiguous", "": "not a number", "1e15": "too many digits", "1e-19": "too many digits", "1e99999999999": "too many digits",
	} {
		if p, err := ParsePoints(text); err == nil && p.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v", text, p, err)
		}
	}
}

func TestSumsAreExact(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var sum Points
		want := new(big.Rat)
		for _, text := range rapid.SliceOf(rapid.StringMatching(`-?[1-9][0-9]{0,12}\.[0-9]{1,16}(e-?[0-2])?`)).Draw(t, "scores") {
			p, err := ParsePoints(text)
			if err != nil {
				t.Fatal(err)
			}
			exact, _ := new(big.Rat).SetString(text)
			sum, want = sum.plus(p), want.Add(want, exact)
		}
		if got, _ := new(big.Rat).SetString(sum.String()); got.Cmp(want) != 0 {
			t.Fatalf("%s is not %s", sum, want.FloatString(decimals))
		}
	})
}

func drawGame(t *rapid.T) (*Definition, *Game) {
	d := mustParse(rapid.SampledFrom([]string{
		resetAt10, resetOnce + "," + targetOf10, chosenTarget, withCategories, `"scoreType": "negative", "fixedRounds": 3`,
	}).Draw(t, "definition"))
	name := rapid.SampledFrom([]string{"Ana", "=1+1", "-2", "@x", "'Tis", "a;=1", "a,=1", "a;'b", "007", "Total", "Round", "Zoé, \"Z\"", "two\n+lines", "Option: x=1"})
	settings := Settings{}
	for _, option := range d.Options {
		values := map[string][]any{"boolean": {true, false}, "number": {7.125, 40.0}, "select": {"15", "own"}}[option.Type]
		settings[option.ID] = rapid.SampledFrom(values).Draw(t, option.ID)
	}
	g, err := d.NewGame(rapid.SliceOfNDistinct(name, 1, 4, rapid.ID).Draw(t, "players"), settings)
	if err != nil {
		t.Fatal(err)
	}
	for range rapid.IntRange(0, 6).Draw(t, "rounds") {
		g.Rounds = append(g.Rounds, drawRound(t, d, g))
	}
	return d, g
}

func drawRound(t *rapid.T, d *Definition, g *Game) Round {
	points := rapid.Map(rapid.SampledFrom([]float64{0, 5, 5, 10, -5, 2.5, 1.125}), nearestPoints)
	round := make(Round, len(g.Players))
	for seat := range round {
		if round[seat].Points = points.Draw(t, "points"); d.Categories != nil {
			round[seat] = Entry{Categories: rapid.MapOf(rapid.SampledFrom([]string{"fruit", "honey", "crows"}), points).Draw(t, "categories")}
		}
	}
	return round
}

func mustTally(t *rapid.T, d *Definition, g *Game) *Tally {
	tally, err := d.Tally(g)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestCorrectionEqualsTheRightFigureAtFirst(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		d, right := drawGame(t)
		right.Rounds = append(right.Rounds, drawRound(t, d, right))
		// Players who enter the right figures stop when the game ends.
		played := &Game{Players: right.Players, Options: right.Options}
		for _, round := range right.Rounds {
			if !mustTally(t, d, played).Finished {
				played.Rounds = append(played.Rounds, round)
			}
		}
		// Others enter a wrong round, store the game, and mend it later.
		at := rapid.IntRange(0, len(right.Rounds)-1).Draw(t, "mistake")
		wrong := Game{right.Players, right.Options, slices.Clone(right.Rounds)}
		wrong.Rounds[at] = drawRound(t, d, right)
		mustTally(t, d, &wrong)
		stored, _ := json.Marshal(wrong)
		var mended Game
		if err := json.Unmarshal(stored, &mended); err != nil {
			t.Fatal(err)
		}
		mended.Rounds[at] = right.Rounds[at]
		if got, want := mustTally(t, d, &mended), mustTally(t, d, played); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s, wanted %s", summary(got), summary(want))
		}
	})
}

func TestRankCountsThoseAhead(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		d, g := drawGame(t)
		standings := mustTally(t, d, g).Standings
		for i, s := range standings {
			ahead := 0
			for _, other := range standings {
				if other.Total != s.Total && (d.ScoreType == "negative") == (nearFloat(other.Total) < nearFloat(s.Total)) {
					ahead++
				}
			}
			if s.Rank != ahead+1 || i > 0 && standings[i-1].Rank == s.Rank && standings[i-1].Seat > s.Seat {
				t.Fatal(standings)
			}
		}
	})
}

func TestExportReadsBackAndHoldsNoFormula(t *testing.T) {
	scoresOnly := regexp.MustCompile(`^-?[\d.]+([,;]-?[\d.]+)*$`)
	seeded.Check(t, func(t *rapid.T) {
		d, g := drawGame(t)
		var saved bytes.Buffer
		if err := d.ExportCSVIn(&saved, g, rapid.SampledFrom([]string{"en", "fr", "de-CH"}).Draw(t, "language")); err != nil {
			t.Fatal(err)
		}
		read, diags := d.ReadSheet("game.csv", saved.Bytes(), nil)
		if len(diags) > 0 {
			t.Fatalf("%s\n%s", &saved, show(diags))
		}
		if got, want := mustTally(t, d, read), mustTally(t, d, g); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\n%s, wanted %s", &saved, summary(got), summary(want))
		}
		for _, separator := range ",;" {
			in := csv.NewReader(bytes.NewReader(saved.Bytes()))
			in.Comma, in.LazyQuotes, in.FieldsPerRecord = separator, true, -1
			rows, _ := in.ReadAll()
			for _, cell := range slices.Concat(rows...) {
				// Split at the wrong separator, scores run together, and still call nothing.
				if strings.IndexAny(cell, "=+-@") == 0 && !scoresOnly.MatchString(cell) {
					t.Fatalf("%q would be a formula", cell)
				}
			}
		}
	})
}

func nearFloat(p Points) float64 { return float64(p.whole) + float64(p.fraction)/one }
