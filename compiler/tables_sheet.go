package compiler

import (
	"math"
	"slices"
	"strconv"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// A sheetTable is a sheet whose header has been matched with a table's columns.
type sheetTable struct {
	*tableReader
	sheet   *source.Sheet
	header  source.Row
	rows    []source.Row
	places  []int // for each of the table's columns, the sheet's
	numbers source.Numbers
}

func (r *tableReader) savedRows(project *source.Project, name string) bool {
	t := sheetTable{tableReader: r, sheet: r.openSheet(project, name)}
	if t.sheet == nil {
		return false
	}
	names := r.table.Columns.Keys()
	top, _ := findHeader(t.sheet.Rows[:min(len(t.sheet.Rows), source.TopRows)], names)
	t.header, t.rows = t.sheet.Rows[top], t.sheet.Rows[top+1:]
	if !t.matchColumns(names) {
		return false
	}
	if !t.allot(len(t.rows), func() diag.Place { return t.sheet.At(t.header, 0) }) {
		return false
	}
	t.numbers = t.sheet.Numbers(t.numberCells, r.file.Decimal)
	t.dropTotals()
	whole := t.dropOverflows()
	t.table.Rows = t.table.Rows[:len(t.rows)]
	t.convert()
	return whole
}

func (t *sheetTable) numberCells(yield func(string) bool) {
	for c, column := range t.table.Columns {
		if column.Value.Base() != "number" {
			continue
		}
		for _, row := range t.rows {
			if row.Kind(t.places[c]) == source.TextCell && !yield(row.Cell(t.places[c])) {
				return
			}
		}
	}
}

// dropTotals leaves out a last row that is labelled as a total and holds a column's sum.
func (t *sheetTable) dropTotals() {
	last := len(t.rows) - 1
	if last < 2 || !source.IsTotal(t.rows[last].Label()) {
		return
	}
	value := func(row source.Row, place int) float64 {
		n, _, _ := t.number(row, place)
		return n
	}
	for _, place := range t.places {
		sum := 0.0
		for _, row := range t.rows[:last] {
			sum += value(row, place)
		}
		if row := t.rows[last]; sum != 0 && math.Abs(sum-value(row, place)) <= 1e-9*math.Abs(sum) {
			t.diags.Warnf(codeTotalsRow, t.sheet.At(row, row.FilledFrom(0)),
				"Row %d holds the sums of the rows above it, and is left out of the table.", row.Number).
				Advise("Delete it from the sheet.")
			t.rows = t.rows[:last]
			return
		}
	}
}

// dropOverflows refuses rows that are wider than the header, as their cells may have slid out
// of their columns. It reports whether there was none.
func (t *sheetTable) dropOverflows() bool {
	found, width := 0, len(t.header.Cells)
	ragged := slices.ContainsFunc(t.rows, func(row source.Row) bool { return len(row.Cells) <= width })
	t.rows = slices.DeleteFunc(t.rows, func(row source.Row) bool {
		diags := t.diags
		if found >= rulebook.MaxRepeats {
			diags = new(diag.List)
		}
		slid := t.sheet.Overflows(row, width, diags) || ragged && t.sheet.SplitsNumber(row, width, diags)
		if slid {
			found++
		}
		return slid
	})
	return found == 0
}

// number reads a cell of a number column. It is ambiguous if it can be read in two ways.
func (t *sheetTable) number(row source.Row, place int) (n float64, ok, ambiguous bool) {
	text := row.Cell(place)
	if row.Kind(place) == source.TextCell {
		text, ambiguous = t.numbers.Read(text)
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n, true, false
	}
	n, ok = source.ReadFraction(row.Cell(place))
	return n, ok, ambiguous
}

// convert types the cells. One that is not of its column's type stays text, for the table's check to refuse.
func (t *sheetTable) convert() {
	names := t.table.Columns.Keys()
	placeOf := func(column string) int { return t.places[slices.Index(names, column)] }
	t.locate = func(row int, column string) (diag.Place, int) {
		return t.sheet.At(t.rows[row], placeOf(column)), t.rows[row].Number
	}
	unreadable := map[[2]int]bool{} // by row and column
	t.reported = func(row int, column string) bool { return unreadable[[2]int{row, slices.Index(names, column)}] }
	bases := make([]string, len(names))
	for c, column := range t.table.Columns {
		bases[c] = column.Value.Base()
	}
	for i, row := range t.rows {
		for c := range t.table.Columns {
			cell, ok := t.cell(row, c, bases[c])
			t.table.Rows[i][c] = cell
			if ok {
				continue
			}
			unreadable[[2]int{i, c}] = true
			if len(unreadable) <= rulebook.MaxRepeats {
				t.reportUnreadable(i, c)
			}
		}
	}
}

// cell is not ok where the sheet does not say what its author wrote.
func (t *sheetTable) cell(row source.Row, column int, base string) (value any, ok bool) {
	place := t.places[column]
	text := row.Cell(place)
	switch {
	case row.Kind(place) != source.TextCell && row.Kind(place) != source.NumberCell:
		return text, false
	case text == "" || source.IsDash(text) && meansEmpty(t.table.Columns[column].Value, text):
		return nil, true
	case base == "boolean":
		if value, ok := source.Boolean(text); ok {
			return value, true
		}
	case base == "number":
		n, ok, ambiguous := t.number(row, place)
		if ok {
			return n, true
		}
		return text, !ambiguous
	}
	return text, true
}

func (t *sheetTable) reportUnreadable(i, column int) {
	row, place, name := t.rows[i], t.places[column], t.table.Columns[column].Key
	switch row.Kind(place) {
	case source.DateCell:
		t.badCell(t.diags, i, name, "The spreadsheet has stored this cell as a date.").Advise("%s", rulebook.DateAdvice)
	case source.PendingCell:
		t.badCell(t.diags, i, name, "The workbook holds this cell's formula, and not its result.").
			Advise("Open the workbook in a spreadsheet, and save it again.")
	case source.ErrorCell:
		t.badCell(t.diags, i, name, "This cell's formula gives the error %s.", row.Cell(place)).
			Advise("Mend the formula, and save again.")
	default:
		t.numbers.Ambiguous(row, place, name, `give the table "decimal": %q`, t.diags)
	}
}
