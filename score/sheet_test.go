package score

import (
	"strings"
	"testing"
)

func TestSheetsThatMeanTheSame(t *testing.T) {
	for members, sheets := range map[string][]string{
		"": {
			`// Friday
			{"players": ["Ronda ", "Bo"], "rounds": [[3, 1.5], [-1, 4],]}`,
			"Ronda,Bo\n3,1.5\n-1,4",
			"Friday, at home;\r\n\r\n;Ronda;Bo;\r\n;3;1,5;\r\n;;;\r\n;−1;4;\r\n",
			"Manche\tRonda\tBo\n1\t3\t1,5\n2\t-1\t4\n3\t\t\nTotal\t2\t5,5\n",
			"Target,100\n#,Ronda,Bo\n1,3,1.5\n2,-1,4\n",
			"Ronda,Bo,Round\n3,1.5,1\n-1,4,2\n",
			",Ronda,Bo\n1,3,1.5\n2,-1,4\n",
			"Who,Ronda,Bo\nRound 1,3,1.5\nRound 2,-1,4\n",
		},
		withCategories: {
			`{"players": ["Ronda", "Bo"], "rounds": [[{"fruit": 3, "crows": -1, "honey": 7}, {"fruit": 1.5, "crows": 4}]]}`,
			";Ronda;Bo\nCROWS;-1;4\nfruit a\u0300 noyau;3;1,5\nhoney;7;\nTotal;2;5,5\n",
		},
	} {
		d := mustParse(members)
		for _, sheet := range sheets {
			g, diags := d.ReadSheet("sheet", []byte(sheet), nil)
			if len(diags) > 0 {
				t.Errorf("%q: %s", sheet, show(diags))
			} else if tally, _ := d.Tally(g); !strings.HasSuffix(summary(tally), ", 1 Bo 5.5, 2 Ronda 2") {
				t.Errorf("%q gave %s", sheet, summary(tally))
			}
		}
	}
}

func TestSheetMistakes(t *testing.T) {
	for _, c := range []struct{ members, sheet, want string }{
		{"", "A,B\n1,x\n", `sheet:2:3 error: Row 2, column "B": "x" is not a number`},
		{"", "A,B\n1,2\n3\n", `sheet:3:2 error: Row 3, column "B": The score is missing`},
		{"", "A,B\n1,2\n3,4,5\n", `sheet:3:5 error: Row 3 has a cell`},
		{"", "A;B\n1.250;2\n", `is ambiguous`},
		{"", "A,B\n1.500,900\n", `is ambiguous`},
		{"", "A;B\n1,500;900\n", `is ambiguous`},
		{chosenTarget, "A\n1\nOption: end=own\nOption: n=0\n", `must be above 0, not 0`},
		{"", "1,2\n3,4\n", `no row of players' names`},
		{"", "1,2\nA,B\n3,4\n", `no row of players' names`},
		{"", "A,A\n1,2\n", `Two players are called "A"`},
		{"", "A,,B\n1,7,2\n", `Player 2 has no name`},
		{"", "A,B,C,D,E\n1,2,3,4,5\n", `is 1 to 4, not 5`},
		{"", "A,B\nx,y\n1,2\n", `warning: Row 1 is taken for a title`},
		{"", "A,B,Total\n1,2,3\n", `warning: The column "Total"`},
		{"", "Leg,A\n1,5\n2,7\n3,5\n", `warning: The column "Leg" counts up`},
		{"", "A,B\n2,5\n2,7\n4,12\n", `warning: The last row equals the sums`},
		{targetOf10, "A,B\n10,2\n1,1\n1,1", `sheet:3:1 error: Round 2 comes after the end`},
		{withCategories, ",A\nfruit,1\ncrow,2\n", `no category "crow"`},
		{withCategories, ",A\nfruit,1\n", `warning: Round 1 has no scores for "Crows"`},
		{withCategories, `{"players": ["A"], "rounds": [[{"fruits": 1}]]}`, `no category "fruits"`},
		{"", `{"players": ["A", "B"], "rounds": [[1]]}`, `it has 1 for 2`},
		{"", `{"players": ["A"], "rounds": [["1"]]}`, `a number without quotes`},
		{chosenTarget, `{"players": ["A"], "options": {"end": "16"}, "rounds": []}`, `must be one of "15", "own"`},
	} {
		g, diags := mustParse(c.members).ReadSheet("sheet", []byte(c.sheet), nil)
		if len(diags) != 1 || !strings.Contains(show(diags), c.want) || (g == nil) != diags.HasErrors() {
			t.Errorf("%q gave\n%swanted only %s", c.sheet, show(diags), c.want)
		}
	}
}

func TestAStatedDecimalMarkSettlesAScore(t *testing.T) {
	for mark, want := range map[string]string{",": "1500", ".": "1.5"} {
		g, diags := mustParse("").ReadSheetWith("sheet", []byte("A,B\n1.500,900\n"), nil, mark)
		if len(diags) > 0 || g.Rounds[0][0].Points.String() != want {
			t.Errorf("with %q: %v %s", mark, g, show(diags))
		}
	}
}

func TestAnExportSuitsTheSpreadsheetsOfItsLanguage(t *testing.T) {
	g := &Game{Players: []string{"A", "B"}, Rounds: []Round{{{Points: nearestPoints(1.125)}, {Points: nearestPoints(-1500.5)}}}}
	const commas, semicolons = "1,1.1250,-1500.5", "1;1,1250;-1500,5"
	for language, want := range map[string]string{
		"": commas, "!": commas, "en-GB": commas, "es-MX": commas, "ja": commas,
		"fr": semicolons, "de-AT,en;q=0.8": semicolons, "pt-BR": semicolons, "de-CH": "1;1.1250;-1500.5",
	} {
		var saved strings.Builder
		if err := mustParse("").ExportCSVIn(&saved, g, language); err != nil || strings.Fields(saved.String())[1] != want {
			t.Errorf("%q gave %q, %v", language, &saved, err)
		}
	}
}

func FuzzReadSheet(f *testing.F) {
	f.Add("Round,A,'=B\n1,2,\"3,5\"\nTotal,2,3\nOption: bees=true\n")
	f.Add(";A;Notes\nfruit;1;x\ncrows;2\nfruit;1.234\n")
	f.Add(`{"players": ["A"], "rounds": [[{"fruit": 1e3}]]}`)
	definitions := []*Definition{mustParse(chosenTarget), mustParse(withCategories)}
	f.Fuzz(func(t *testing.T, sheet string) {
		for _, d := range definitions {
			if g, _ := d.ReadSheet("sheet", []byte(sheet), nil); g != nil {
				if tally, err := d.Tally(g); err != nil || len(tally.Steps) != len(g.Rounds) {
					t.Fatal(tally, err)
				}
			}
		}
	})
}
