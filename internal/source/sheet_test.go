package source

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
)

func sheetOf(text string) (*Sheet, diag.List) {
	var diags diag.List
	widest := func(top []Row) (cells int) {
		if len(top) > 0 {
			cells = len(top[0].Cells)
		}
		return cells
	}
	return ReadSheet(NewFile("a.csv", []byte(text), &diags), widest, 0, &diags), diags
}

func TestSheetNumbers(t *testing.T) {
	for text, want := range map[string]string{ // of the first cell
		"1.234,x": "ambiguous", "1,234;x": "ambiguous", "1.234,\"2,5\"": "1234", "0,125\tx": "0.125", "1234.567;x": "1234.567",
		"1.234;2,5": "1234", "1,234\t2.5": "1234", "1.234\t2.5": "1.234", "\"1,234\",2.5": "1234",
		"1.234;x": "ambiguous", "\"1,234\",x": "ambiguous", "1,234\tx": "ambiguous", "1.234\t2.5\t2,5": "ambiguous",
		"1 234 567,5;x": "1234567.5", "1’234.5;x": "1234.5", "−０７;x": "-7", "+.5e-3;x": "0.5e-3",
		"1,23,4;x;y": "", "12 34;x": "", "2²;x": "", "NaN;x": "", "0x10;x": "", "1e;x": "", "-;x": "", "1_000;x": "",
	} {
		sheet, _ := sheetOf(text)
		cells := sheet.Rows[0].Cells
		got, ambiguous := sheet.Numbers(slices.Values(cells), "").Read(cells[0])
		if ambiguous {
			got = "ambiguous"
		}
		if got != want {
			t.Errorf("%q gave %q, wanted %q", text, got, want)
		}
	}
}

func TestAStatedDecimalMarkSettlesANumber(t *testing.T) {
	sheet, _ := sheetOf("1.500,x")
	for mark, want := range map[DecimalMark]string{".": "1.500", ",": "1500"} {
		if got, _ := sheet.Numbers(slices.Values(sheet.Rows[0].Cells), mark).Read("1.500"); got != want {
			t.Errorf("with %s: got %q, want %q", mark, got, want)
		}
	}
}

func TestSheetPlaces(t *testing.T) {
	sheet, _ := sheetOf("a;b;c\n\n;;\n\"x\ny\";é;z\nlast;12\" blade;\"one\"")
	for _, c := range []struct {
		row, column int
		want        string
	}{
		{1, 2, "row 4, z at a.csv:5:6 for 1"},
		{2, 1, `row 5, 12" blade at a.csv:6:6 for 9`},
		{2, 7, "row 5,  at a.csv:6:21 for 0"},
	} {
		row := sheet.Rows[c.row]
		at := sheet.At(row, c.column)
		if got := fmt.Sprintf("row %d, %s at %s for %d", row.Number, row.Cell(c.column), at, at.Length); got != c.want {
			t.Errorf("%s, wanted %s", got, c.want)
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add("a,b\n\"1\n2\" ,3\" x\n\n1.234,\"1,5\"")
	f.Add("sep=;\n \"a\";b\t1e5;−1 000")
	f.Fuzz(func(t *testing.T, text string) {
		sheet, diags := sheetOf(text)
		if (sheet == nil) != diags.HasErrors() {
			t.Fatalf("sheet %v, diagnostics %v", sheet, diags)
		}
		if sheet == nil {
			return
		}
		for _, row := range sheet.Rows {
			for column, cell := range row.Cells[:min(len(row.Cells), 8)] {
				if at := sheet.At(row, column); at.Line < row.Number {
					t.Fatalf("row %d is on line %d", row.Number, at.Line)
				}
				if n := ReadNumeral(cell).Sure(); n != "" && !jsontext.Value(n).IsValid() {
					t.Fatalf("%q was read as %q", cell, n)
				}
			}
		}
	})
}

func TestEmptyColumnsToTheEndOfASheetAreNotKept(t *testing.T) {
	padding := strings.Repeat(",", 16382)
	var diags diag.List
	sheet := ReadSheet(&File{Text: "sep=,\na,b" + padding + "\n" + padding + ",far\n"}, nil, 0, &diags)
	if near, far := sheet.Rows[0], sheet.Rows[1]; cap(near.Cells) > 1000 || near.Cell(1) != "b" || far.Cell(16383) != "far" {
		t.Errorf("the rows have %d and %d cells", cap(near.Cells), len(far.Cells))
	}
}
