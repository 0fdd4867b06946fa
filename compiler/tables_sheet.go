package compiler

import (
	"math"
	"slices"
	"strconv"
	"strings"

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

// headerWord lets "Max HP" head the column max_hp or maxHp.
func headerWord(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return r
	}, source.Fold(text))
}

// findHeader returns the first of the rows that name the most columns.
func findHeader(top []source.Row, names []string) (index, most int) {
	for i, row := range top {
		words := map[string]bool{}
		for _, cell := range row.Cells {
			words[headerWord(cell)] = true
		}
		matches := 0
		for _, name := range names {
			if words[headerWord(name)] {
				matches++
			}
		}
		if matches > most {
			index, most = i, matches
		}
		if most == len(names) {
			break
		}
	}
	return index, most
}

func (t *sheetTable) matchColumns(names []string) bool {
	byWord, sharing := map[string][]int{}, map[string]int{}
	for place, cell := range t.header.Cells {
		byWord[headerWord(cell)] = append(byWord[headerWord(cell)], place)
	}
	for _, name := range names {
		sharing[headerWord(name)]++
	}
	used, missing, sound := map[int]bool{}, []string{}, true
	for _, name := range names {
		places := byWord[headerWord(name)]
		if sharing[headerWord(name)] > 1 { // only their exact spelling tells such columns apart
			places = slices.DeleteFunc(slices.Clone(places), func(place int) bool { return t.header.Cells[place] != name })
		}
		if len(places) == 0 {
			missing, sound = append(missing, name), false
			continue
		}
		if len(places) > 1 {
			t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, places[1]),
				"Row %d: the header names the column %q twice.", t.header.Number, name).
				Also(t.sheet.At(t.header, places[0]), "It is first named here.").Advise("Rename or delete one of the two.")
			sound = false
		}
		t.places, used[places[0]] = append(t.places, places[0]), true
	}
	t.reportMissing(missing, used)
	if sound {
		t.reportUnused(used)
	}
	return sound
}

func (t *sheetTable) reportMissing(missing []string, used map[int]bool) {
	if len(used) == 0 && len(missing) > 1 {
		t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, 0),
			"None of the first %d rows is a header that names the table's columns.", source.TopRows).
			Also(t.doc.KeyAt("columns"), "The columns are declared here.").
			Advise("Above the data, write a row with %s, separated by commas, semicolons or tabs.", strings.Join(missing, ", "))
		return
	}
	for _, name := range missing[:min(len(missing), rulebook.MaxRepeats)] {
		d := t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, 0), "Row %d: the header has no column %q.", t.header.Number, name).
			Also(t.doc.KeyAt("columns", name), "The column is declared here.").
			Advise(`Add it to the sheet, or take it out of "columns".`)
		near := diag.Nearest(name, t.header.Cells)
		if place := slices.Index(t.header.Cells, near); near != "" && !used[place] {
			d.At, d.Near, d.Hint = t.sheet.At(t.header, place), name, ""
		}
	}
}

func (t *sheetTable) reportUnused(used map[int]bool) {
	filled := make([]bool, len(t.header.Cells))
	for _, row := range t.rows {
		for place, cell := range row.Cells[:min(len(row.Cells), len(filled))] {
			filled[place] = filled[place] || cell != ""
		}
	}
	shown := 0
	for place, name := range t.header.Cells {
		if filled[place] && !used[place] && shown < rulebook.MaxRepeats {
			shown++
			t.diags.Warnf(codeUnusedColumn, t.sheet.At(t.header, place),
				"Column %d, %q, is not one of the table's, so rules cannot read it.", place+1, name).
				Advise(`Declare it under "columns" in %s (a column of notes is "string?"), or delete it.`, t.doc.Path)
		}
	}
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
