package source

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
)

// CodeSheetLayout is for a CSV file whose cells are not laid out as its reader needs.
const CodeSheetLayout diag.Code = "csv-layout"

// TopRows is how many rows are searched for a header.
const TopRows = 50

// MaxColumns is far more than a spreadsheet has. The CSV reader takes some 80 bytes for each cell of a row.
const MaxColumns = 100_000

const separators = ",;\t|"

// A Sheet is a CSV file or a sheet of a workbook, as a spreadsheet shows it, less its empty rows.
type Sheet struct {
	*File
	Rows []Row

	separator rune // 0 for a workbook
}

// A Row holds at least one cell that is not empty.
type Row struct {
	Number int      // as a spreadsheet counts, from 1
	Cells  []string // in Unicode's composed form, with no spaces around them

	offset int        // in a CSV file
	kinds  []CellKind // in a workbook
}

// Kind says how a cell is stored.
func (r Row) Kind(column int) CellKind {
	if column < len(r.kinds) {
		return r.kinds[column]
	}
	return TextCell
}

// Cell returns a cell, which is empty past the end of the row.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Label returns the first cell that is not empty.
func (r Row) Label() string { return r.Cells[r.FilledFrom(0)] }

// FilledFrom returns the first column from that one on whose cell is not empty, or -1.
func (r Row) FilledFrom(column int) int {
	for ; column < len(r.Cells); column++ {
		if r.Cells[column] != "" {
			return column
		}
	}
	return -1
}

// ReadSheet reads CSV. Unless a "sep=" line names the separator, it takes the one of tab,
// semicolon and comma under which fit gives the top rows the highest mark.
// columns is the mark of a whole header, or 0 if that is not known.
// It returns nil after a diagnostic, and for a nil file.
func ReadSheet(f *File, fit func(top []Row) int, columns int, diags *diag.List) *Sheet {
	if f == nil || tooWide(f, diags) {
		return nil
	}
	start, separator := declaredSeparator(f.Text)
	if separator == 0 {
		separator = headerSeparator(f.Text, fit, columns)
	}
	if separator == 0 {
		separator = bestSeparator(f.Text, fit)
	}
	in := newRecords(f.Text, start, separator)
	rows, err := readRows(in, math.MaxInt)
	if broken, ok := errors.AsType[*csv.ParseError](err); ok {
		at := in.offset
		if broken.Line == broken.StartLine {
			at = in.position(1, broken.Column)
		}
		diags.Errorf(CodeSheetLayout, f.Place(at, 1), "A cell in this row opens a double quote, and does not end with one.").
			Advise(`Close the quote at the end of the cell. Inside a quoted cell, write each " twice.`)
		return nil
	}
	if len(rows) == 0 {
		diags.Errorf(CodeSheetLayout, f.Place(0, 0), "This file is empty.").
			Advise("Save the sheet again as CSV, with its header and rows.")
		return nil
	}
	return &Sheet{File: f, Rows: rows, separator: separator}
}

func tooWide(f *File, diags *diag.List) bool {
	offset := 0
	for line := range strings.Lines(f.Text) {
		overflows := func(separator rune) bool { return strings.Count(line, string(separator)) >= MaxColumns }
		if len(line) >= MaxColumns && strings.ContainsFunc(separators, overflows) {
			diags.Errorf(CodeTooLarge, f.Place(offset, 1), "This line has more cells than the limit of %d.", MaxColumns).
				Advise("Put each row on a line of its own, and delete the empty columns.")
			return true
		}
		offset += len(line)
	}
	return false
}

// declaredSeparator reads the first line that some programs write for Excel.
func declaredSeparator(text string) (start int, separator rune) {
	line, rest, _ := strings.Cut(text, "\n")
	line = strings.Trim(line, `" `)
	if len(line) >= 5 && strings.EqualFold(line[:4], "sep=") && strings.IndexByte(separators, line[4]) >= 0 {
		return len(text) - len(rest), rune(line[4])
	}
	return 0, 0
}

// headerSeparator spares most files the search: their first row is a whole header of several columns. It gives 0 for others.
func headerSeparator(text string, fit func(top []Row) int, columns int) rune {
	line, _, _ := strings.Cut(text, "\n")
	first := strings.IndexAny(line, "\t;,")
	if first < 0 || columns < 2 {
		return 0
	}
	separator := rune(line[first])
	if top, _ := readRows(newRecords(line, 0, separator), 1); fit(top) < columns {
		return 0
	}
	return separator
}

// bestSeparator prefers, at equal marks, the one that is least often part of a cell.
func bestSeparator(text string, fit func(top []Row) int) (best rune) {
	highest := math.MinInt
	for _, separator := range "\t;," {
		top, err := readRows(newRecords(text, 0, separator), TopRows)
		mark := 2 * fit(top)
		if err == nil {
			mark++
		}
		if mark > highest {
			best, highest = separator, mark
		}
	}
	return best
}

func readRows(in *records, most int) ([]Row, error) {
	var rows []Row
	for number := 1; len(rows) < most; number++ {
		row := Row{Number: number, offset: in.offset}
		cells, err := in.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		cells = withoutPadding(cells)
		for i, cell := range cells {
			cells[i] = tidyCell(cell)
		}
		row.Cells = cells
		if row.FilledFrom(0) >= 0 && !isFence(row) {
			if len(rows) == cap(rows) {
				// append's smaller steps would copy a long sheet five times. Its lines may be empty, so they are no sure guide.
				rows = slices.Grow(rows, min(15*len(rows), 1+strings.Count(in.text[row.offset:], "\n")))
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func tidyCell(cell string) string { return norm.NFC.String(strings.TrimSpace(cell)) }

// withoutPadding drops most of the thousands of empty cells that end each row of a sheet formatted to its last column.
// It keeps enough for the widths of ordinary rows to be compared.
func withoutPadding(cells []string) []string {
	const kept = 256
	end := len(cells)
	for end > kept && cells[end-1] == "" {
		end--
	}
	if end == len(cells) {
		return cells
	}
	return slices.Clone(cells[:end])
}

// isFence is true for the lines around a table that was copied from a chat or a README.
func isFence(row Row) bool {
	return len(row.Cells) == 1 && (row.Cells[0] == "```" || strings.EqualFold(row.Cells[0], "```csv"))
}

// At locates a cell.
func (s *Sheet) At(row Row, column int) diag.Place {
	if s.separator == 0 {
		return s.atStored(row, column)
	}
	cell := newRecords(s.Text, row.offset, s.separator).cellSpan(column)
	return s.Place(cell.start, cell.end-cell.start)
}

// atStored gives a workbook's row the look of a line of text, with the row's number as the line's.
func (s *Sheet) atStored(row Row, column int) diag.Place {
	const between = " | "
	show := func(cells []string) string { return strings.ReplaceAll(strings.Join(cells, between), "\n", " ") }
	before := show(append(slices.Clone(row.Cells[:min(column, len(row.Cells))]), ""))
	return diag.Place{
		Path: s.Path, Line: row.Number, Text: show(row.Cells),
		Column: utf8.RuneCountInString(before) + 1, Length: utf8.RuneCountInString(row.Cell(column)),
	}
}

// Overflows reports a row that has a cell to the right of a header of that width, and returns whether it did.
func (s *Sheet) Overflows(row Row, width int, diags *diag.List) bool {
	column := row.FilledFrom(width)
	if column < 0 || s.separator == 0 { // a workbook's cells cannot slide, so there it is a note in the margin
		return false
	}
	diags.Errorf(CodeSheetLayout, s.At(row, column),
		"Row %d has a cell, %.40q, under no column of the header.", row.Number, row.Cell(column)).
		Advise("Name its column or empty it. A cell that holds a %q goes between double quotes.", s.separator)
	return true
}

// SplitsNumber is Overflows for a row that is too wide only by empty cells,
// as it is when a decimal comma without quotes pushes an empty last cell out.
func (s *Sheet) SplitsNumber(row Row, width int, diags *diag.List) bool {
	if s.separator != ',' || len(row.Cells) <= width {
		return false
	}
	for column := range width {
		whole, rest := row.Cells[column], row.Cells[column+1]
		if whole != "" && rest != "" && isDigits(rest) && ReadNumeral(whole+","+rest).IsNumber() {
			diags.Errorf(CodeSheetLayout, s.At(row, column),
				"Row %d has more cells than the header, so %s,%s may be one number or two cells.", row.Number, whole, rest).
				Advise("Put one number between double quotes, or take the extra comma off the end of the row.")
			return true
		}
	}
	return false
}
