package compiler

import "testing"

func TestHeadersAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct{ columns, csv, want string }{
		{`"sav_throws": "string", "magic": "boolean"`, "Bestiary\nSav. Throws,Magic?\nCON,y", `{"CON", true}`},
		{`"hp": "number"`, ";HP;;\n;7;;", `{7}`},
		{`"weight_lb": "number"`, "Weight (lb)\n2", `{2}`},
		{`"hp": "number", "hp%": "number"`, "HP %,HP\n50,7", `{7, 50}`},
		{`"hp": "number"`, "HP?,HP\n,7", `{7}`},
		{`"hp": "number"`, "HP?,HP.\n1,2", `names the column "hp" twice`},
		{`"name": "string", "weight": "number"`, "Name,Wieght\nAxe,1", `near=weight The sheet says "Wieght".`},
		{`"name": "string", "hp": "number"`, "Name,Hit points,Size\nRat,1,tiny", `other names: Hit points, Size.`},
		{`"name": "string", "hp": "number"`, "Name\nRat", `or take it out of "columns"`},
		{`"name": "string", "hp": "number"`, "Rat,1", `a cell for each of these names: name, hp.`},
	} {
		table := `{ "id": "t", "source": "tables/t.csv", "columns": { ` + c.columns + ` } }`
		wantText(t, c.csv, tablesOf(t, map[string]string{"t.json": table, "t.csv": c.csv}), c.want)
	}
}
