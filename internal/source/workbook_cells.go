package source

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fabled.example/fabledc/diag"
)

// A CellKind says how a workbook stores a cell. Every cell of a CSV file is text.
type CellKind uint8

// The kinds of cell.
const (
	TextCell    CellKind = iota
	NumberCell           // its text has a decimal point, whatever the author's language
	DateCell             // its text is the spreadsheet's own number for the date
	PendingCell          // a formula with no stored result
	ErrorCell            // a formula's error, such as #REF!
)

// Sheet reads the sheet at that place in Names. It returns nil after a diagnostic.
func (w *Workbook) Sheet(index int, diags *diag.List) *Sheet {
	r := cellReader{}
	var err error
	r.dates, err = w.dateStyles()
	if err == nil && w.strings != "" {
		err = w.scan(w.strings, &r)
	}
	if err == nil {
		err = w.scan(w.parts[index], &r)
	}
	if err != nil {
		w.report(err, diags)
		return nil
	}
	if len(r.rows) == 0 {
		diags.Errorf(CodeSheetLayout, diag.Place{Path: w.path}, "The sheet %q is empty.", w.Names[index]).
			Advise("Name the sheet that holds the rows.")
		return nil
	}
	return &Sheet{File: &File{Path: w.path}, Rows: r.rows}
}

// scan takes raw tokens, which cost a third of what decoding into structs does.
func (w *Workbook) scan(part string, r *cellReader) error {
	file, err := w.open(part)
	if err != nil {
		return err
	}
	defer file.Close()
	in := xml.NewDecoder(file)
	for err == nil {
		var token xml.Token
		token, err = in.RawToken()
		switch t := token.(type) {
		case xml.StartElement:
			r.start(t)
		case xml.CharData:
			if r.inValue && !r.inPhonetics {
				r.value = append(r.value, t...)
			}
		case xml.EndElement:
			err = r.end(t.Name.Local)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A cellReader follows the XML of the shared texts, and then that of a sheet.
type cellReader struct {
	dates  []bool // by style
	shared []string
	rows   []Row
	cells  int // in rows

	row                  Row
	column, style        int // of the cell that is being read
	stored               string
	value                []byte
	inValue, inPhonetics bool
	pending              bool
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (r *cellReader) start(e xml.StartElement) {
	switch e.Name.Local {
	case "si":
		r.value = r.value[:0]
	case "row":
		number, _ := strconv.Atoi(attribute(e, "r"))
		r.row = Row{Number: max(number, r.row.Number+1), Cells: r.row.Cells[:0], kinds: r.row.kinds[:0]}
		r.column = -1
	case "c":
		r.column = max(r.column+1, columnOf(attribute(e, "r")))
		r.stored, r.value, r.pending, r.style = attribute(e, "t"), r.value[:0], false, 0
		if style := attribute(e, "s"); style != "" {
			r.style, _ = strconv.Atoi(style)
		}
	case "f":
		r.pending = true
	case "v", "t":
		r.inValue = true
	case "rPh":
		r.inPhonetics = true
	}
}

// columnOf gives 0 for A7 and 27 for AB7, and -1 for no reference.
func columnOf(reference string) int {
	const letters, mostLetters = 26, 3
	column := 0
	for i := 0; i < min(len(reference), mostLetters) && 'A' <= reference[i] && reference[i] <= 'Z'; i++ {
		column = column*letters + int(reference[i]-'A') + 1
	}
	return column - 1
}

func (r *cellReader) end(name string) error {
	switch name {
	case "v", "t":
		r.inValue = false
	case "rPh":
		r.inPhonetics = false
	case "si":
		r.shared = append(r.shared, storedText(r.value))
		r.cells++
	case "c":
		return r.endCell()
	case "row":
		if len(r.row.Cells) > 0 {
			r.rows = append(r.rows, Row{Number: r.row.Number, Cells: slices.Clone(r.row.Cells), kinds: slices.Clone(r.row.kinds)})
			r.row.Cells, r.row.kinds = r.row.Cells[:0], r.row.kinds[:0]
		}
	}
	return nil
}

func (r *cellReader) endCell() error {
	text, kind, err := r.cell()
	if text == "" {
		return err
	}
	r.cells += max(r.column+1-len(r.row.Cells), 1)
	if r.cells > maxWorkbookCells {
		return errWorkbookTooLarge
	}
	for len(r.row.Cells) < r.column {
		r.row.Cells = append(r.row.Cells, "")
		r.row.kinds = append(r.row.kinds, TextCell)
	}
	r.row.Cells = append(r.row.Cells, text)
	r.row.kinds = append(r.row.kinds, kind)
	return nil
}

func (r *cellReader) cell() (string, CellKind, error) {
	switch {
	case len(r.value) == 0 && r.pending && r.stored != "str":
		return "=", PendingCell, nil
	case len(r.value) == 0:
		return "", TextCell, nil
	}
	switch r.stored {
	case "s":
		i, err := strconv.Atoi(string(r.value))
		if err != nil || i < 0 || i >= len(r.shared) {
			return "", TextCell, errors.New("a cell names a text that the file lacks")
		}
		return r.shared[i], TextCell, nil
	case "b":
		return strings.ToUpper(strconv.FormatBool(r.value[0] == '1' || r.value[0] == 't')), TextCell, nil
	case "d":
		return string(r.value), DateCell, nil
	case "e":
		return string(r.value), ErrorCell, nil
	case "", "n":
		if 0 <= r.style && r.style < len(r.dates) && r.dates[r.style] {
			return string(r.value), DateCell, nil
		}
		return shownNumber(string(r.value)), NumberCell, nil
	}
	return storedText(r.value), TextCell, nil
}

// shownNumber drops the digits that a spreadsheet stores and never shows, as in 1.1000000000000001.
func shownNumber(stored string) string {
	const digits = 15
	if len(stored) <= digits {
		return stored
	}
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	return strconv.FormatFloat(n, 'g', digits, 64)
}

// escapedLetter matches how a workbook writes what XML cannot hold, such as _x000D_ for a carriage return.
var escapedLetter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

func storedText(value []byte) string {
	text := string(value)
	if strings.Contains(text, "_x") {
		text = unixLines(escapedLetter().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		}))
	}
	return tidyCell(text)
}
