package compiler

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const armsTable = `{"id": "arms", "key": "name", "source": "tables/arms.csv",
 "columns": {"name": "string", "max_load": "number", "magic": "boolean?"}}`

// readTableFiles runs the tables' stage alone on tables/arms.json and tables/arms.csv.
func readTableFiles(t testing.TB, declared, saved string) (*rulebook.Table, diag.List) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "tables")
	if err := errors.Join(os.Mkdir(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "arms.json"), []byte(declared), 0o644),
		os.WriteFile(filepath.Join(dir, "arms.csv"), []byte(saved), 0o644)); err != nil {
		t.Fatal(err)
	}
	project, err := source.OpenProject(filepath.Dir(dir))
	if err != nil {
		t.Fatal(err)
	}
	c := &build{project: project, model: &rulebook.Rulebook{}}
	c.readTables(&c.diags)
	return c.model.Tables[0], c.diags.Sorted()
}

func TestTableAsSpreadsheetsSaveIt(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":      "name,max_load,magic\nÉpée longue,1250.5,true\nAxe,-3,\n",
		"French":     "\ufeffArmes;;\r\n;;\r\nMagic;Max load;NAME\r\nVRAI;1\u202f250,5; Épée\u00a0longue\u00a0\r\n;−3;Axe\r\n;;\r\n",
		"tabs":       "\tname\tMaxLoad\tmagic\t\n\tE\u0301pe\u0301e longue\t1,250.5\tYes\t\n\n\tAxe\t-3\t\t\n",
		"sep line":   "sep=;\nname;max_load;magic\nÉpée longue;1.250,5;TRUE\nAxe;-3,0",
		"typed":      "```csv\nname, max_load, magic\n\"Épée longue\" , \"1250,5\", y\nAxe, -3\n```\n",
		"totals row": "name,max_load,magic\nÉpée longue,1.2505E+3,1\nAxe,-3,\nTotal,1247.5,\n",
	} {
		table, diags := readTableFiles(t, armsTable, saved)
		if got := fmt.Sprint(table.Rows); diags.HasErrors() || got != "[[Épée longue 1250.5 true] [Axe -3 <nil>]]" {
			t.Errorf("%s: rows %s, diagnostics %v", name, got, tableFaults(diags))
		}
	}
}

func tableFaults(diags diag.List) string {
	var lines []string
	for _, d := range diags {
		lines = append(lines, fmt.Sprintf("%s %s %s %s", strings.TrimPrefix(d.At.String(), "tables/"), d.Code, d.Message, d.Hint))
	}
	return strings.Join(lines, "\n")
}

func TestTableFaults(t *testing.T) {
	const header = "name,max_load,magic\n"
	const rolled = `{"id": "sky", "key": "roll", "roll": "1d6", "columns": {"roll": "range"}, "source": "tables/arms.csv"}`
	inline := func(rows string) string {
		return `{"id": "arms", "key": "name", "columns": {"name": "string", "hit": "dice"}, "rows": [` + rows + `]}`
	}
	for _, c := range []struct{ declared, saved, want string }{
		{armsTable, header + "\n\"Two\nlines\",1,\nAxe,3 kg,", `arms.csv:5:5 bad-cell Row 4, column "max_load": "3 kg" is not a number`},
		{armsTable, header + "Axe,,", `arms.csv:2:5 bad-cell Row 2, column "max_load": The cell is empty`},
		{armsTable, header + "Axe,1,perhaps", `"perhaps" is not true or false`},
		{armsTable, header + "Axe,1,\nAxe,2,", `arms.csv:3:1 repeated-row`},
		{armsTable, header + "Axe,\"1,250\",", `arms.csv:2:5 ambiguous-number`},
		{armsTable, header + "Axe,1,5,true", `arms.csv:2:9 csv-layout Row 2 has a cell, "true", under no column`},
		{armsTable, header + "Bow,2,\nAxe,2,1,", `arms.csv:3:5 csv-layout Row 3 has more cells than the header, so 2,1 may be`},
		{armsTable, header + "\"Axe,1,\nBow,2,\n", `arms.csv:2:1 csv-layout A cell in this row opens a double quote`},
		{armsTable, "name,max_lod,magic\nAxe,1,", `arms.csv:1:6 csv-layout Row 1: the header has no column "max_load"`},
		{armsTable, "name,max_load,magic,Magic\nAxe,1,,", `names the column "magic" twice`},
		{armsTable, "Axe,1,\n", `is a header that names`},
		{armsTable, "name,max_load,magic,notes\nAxe,1,,dull", `arms.csv:1:21 unused-column`},
		{armsTable, header, `empty-table`},
		{rolled, "roll\n03-Jan\n4-6", `turns 1-3 or 1/8 into a date`},
		{rolled, "roll\n46025\n4-6", `turns 1-3 or 1/8 into a date`},
		{rolled, "roll\n1\n4-5", `roll-gap A roll of 1d6 can give 2-3, 6,`},
		{rolled, "roll\n1-4\n4-6", `arms.csv:3:1 repeated-row Row 3, column "roll": The range 4-6 overlaps 1-4`},
		{rolled, "roll\n6-1", `the lower one first`},
		{strings.Replace(rolled, "1d6", "1d", 1), "roll\n1", `bad-dice`},
		{strings.Replace(rolled, "range", "string", 1), "roll\n1", `A roll gives a number`},
		{strings.Replace(rolled, "range", "range?", 1), "roll\n1-6", `every row needs a key`},
		{strings.Replace(rolled, "arms.csv", "none.csv", 1), "", `missing-file`},
		{inline(`{"name": "Axe", "hit": "2x6"}`), "", `bad-cell Row 1, column "hit"`},
		{inline(`{"name": "Axe", "hti": "2d6"}`), "", `no column "hti"`},
		{inline(`3`), "", `wrong-value`},
	} {
		_, diags := readTableFiles(t, c.declared, c.saved)
		if got := tableFaults(diags); len(diags) != 1 || !strings.Contains(got, c.want) {
			t.Errorf("%q gave\n%s\nwanted only %s", c.saved, got, c.want)
		}
	}
}

func TestTableRangesAreTidied(t *testing.T) {
	const declared = `{"id": "sky", "key": "roll", "roll": "1d100", "columns": {"roll": "range"}, "source": "tables/arms.csv"}`
	for saved, want := range map[string]string{
		"roll\n01 – 09\n10\n11—00": "[[1-9] [10] [11-100]]",
		"roll\n-5--1\n01-99\n00":   "[[-5--1] [1-99] [100]]",
	} {
		if table, diags := readTableFiles(t, declared, saved); diags.HasErrors() || fmt.Sprint(table.Rows) != want {
			t.Errorf("%q gave %v %s", saved, table.Rows, tableFaults(diags))
		}
	}
}

func TestTableFaultsAreCapped(t *testing.T) {
	saved := "name,max_load,magic\n"
	for i := range 25 {
		saved += fmt.Sprintf("Axe %d,heavy,\n", i)
	}
	if _, diags := readTableFiles(t, armsTable, saved); len(diags) != rulebook.MaxRepeats || !strings.Contains(tableFaults(diags), "this mistake: 15.") {
		t.Error(tableFaults(diags))
	}
}

func TestTableCellLimit(t *testing.T) {
	const width = 1000
	columns := `"n": "number"`
	for i := range width - 1 {
		columns += fmt.Sprintf(`, "c%d": "string?"`, i)
	}
	for rows, want := range map[int]int{rulebook.MaxCells / width: 0, rulebook.MaxCells/width + 1: 1} {
		var list strings.Builder
		for i := range rows {
			fmt.Fprintf(&list, `{"n": %d},`, i)
		}
		_, diags := readTableFiles(t, `{"id": "wide", "key": "n", "columns": {`+columns+`}, "rows": [`+list.String()+`]}`, "")
		if len(diags) != want || want == 1 && diags[0].Code != source.CodeTooLarge {
			t.Errorf("%d rows: %s", rows, tableFaults(diags))
		}
	}
}

// BenchmarkLongTable covers what a table adds to a build: reading it, and its way through the bundle.
func BenchmarkLongTable(b *testing.B) {
	const declared = `{"id": "arms", "key": "name", "source": "tables/arms.csv",
		"columns": {"name": "string", "roll": "range", "hit": "dice", "load": "number", "magic": "boolean", "note": "string"}}`
	var saved strings.Builder
	saved.WriteString("name,roll,hit,load,magic,note\n")
	for i := range 50_000 {
		fmt.Fprintf(&saved, "Blade %d,%d-%d,%dd6,%d.5,TRUE,\"Old, %d gp\"\n", i, 2*i, 2*i+1, i%9+1, i%40, i%900)
	}
	b.ReportAllocs()
	for b.Loop() {
		table, diags := readTableFiles(b, declared, saved.String())
		model := &rulebook.Rulebook{
			Manifest: rulebook.Manifest{ID: "arms", Name: "Arms", Version: "1.0.0", Kind: "supplement", Locale: "en"},
			Tables:   []*rulebook.Table{table}, Code: &rulebook.Code{},
		}
		file, err := model.Encode()
		if err == nil {
			_, err = rulebook.Decode(file)
		}
		if err != nil || len(diags) > 0 {
			b.Fatal(err, diags)
		}
	}
}
