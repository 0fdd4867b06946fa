package compiler

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	codeUnusedColumn diag.Code = "unused-column"
	codeTotalsRow    diag.Code = "totals-row"
	codeEmptyTable   diag.Code = "empty-table"
)

// A TableFile is a JSON file in tables/.
type TableFile struct {
	ID      string                           `json:"id" jsonschema:"The name by which rules and inputs ask for the table."`
	Key     string                           `json:"key" jsonschema:"The column that tells the rows apart."`
	Roll    string                           `json:"roll,omitempty" jsonschema:"The dice that table.roll throws, such as 2d6. Each total needs a row."`
	Columns ordered.Map[rulebook.ColumnType] `json:"columns" enum:"string,number,boolean,dice,range,string?,number?,boolean?,dice?,range?" jsonschema:"Each column's type. A trailing ? allows an empty cell."`
	Rows    []ordered.Map[any]               `json:"rows,omitzero" jsonschema:"The rows, each with its cells by column name. Give either rows or source."`
	Source  string                           `json:"source,omitempty" jsonschema:"The path of a CSV file that holds the rows, such as tables/weapons.csv."`
	Decimal source.DecimalMark               `json:"decimal,omitempty" jsonschema:"The decimal mark of the CSV file, a point or a comma, for numbers such as 1.500 that can be read both ways."`
}

// A tableReader turns one table's files into its model.
type tableReader struct {
	doc   *source.Document
	table *rulebook.Table
	room  *tableRoom
	diags *diag.List

	// locate gives a cell's place, and the number of its row as its author counts.
	locate func(row int, column string) (diag.Place, int)
	// reported reports whether a cell was left empty after a diagnostic of its own.
	reported func(row int, column string) bool
}

func (c *build) readTables(diags *diag.List) {
	names, _ := c.project.List("tables", ".json", diags)
	tables, docs := make([]*rulebook.Table, len(names)), make([]*source.Document, len(names))
	var room tableRoom
	var found diag.List
	each(names, &found, func(i int, name string, diags *diag.List) {
		var own diag.List
		file := c.project.Read(name, source.MaxDataBytes, &own)
		docs[i] = source.ParseJSON(file, &own)
		if docs[i] != nil {
			tables[i] = c.readTable(docs[i], &room, &own)
		}
		if tables[i] == nil || tables[i].ID == "" {
			tables[i], docs[i] = &rulebook.Table{ID: guessID(name, file)}, nil
		} else if own.HasErrors() {
			tables[i] = &rulebook.Table{ID: tables[i].ID}
		}
		*diags = append(*diags, own...)
	})
	if room.full() {
		found = room.refusal()
		for i, t := range tables {
			tables[i] = &rulebook.Table{ID: t.ID}
		}
	}
	*diags = append(*diags, found...)
	first := map[string]*source.Document{}
	for i, t := range tables {
		if other := first[t.ID]; other != nil && docs[i] != nil {
			diags.Errorf(rulebook.CodeBadTable, docs[i].At("id"), "Two tables have the id %q.", t.ID).
				Also(other.At("id"), "The other is here.").Advise("Give each table an id of its own.")
			continue
		}
		first[t.ID] = docs[i]
		c.model.Tables = append(c.model.Tables, t)
	}
}

func (c *build) readTable(doc *source.Document, room *tableRoom, diags *diag.List) *rulebook.Table {
	var file TableFile
	doc.Decode(&file, diags)
	t := &rulebook.Table{ID: file.ID, Key: file.Key, Roll: file.Roll, Columns: file.Columns}
	r := tableReader{doc: doc, table: t, room: room, diags: diags}
	if doc.Faulty("columns") || room.full() {
		return t
	}
	read := false
	switch inline, saved := doc.Has("rows"), doc.Has("source"); {
	case inline && saved:
		diags.Errorf(rulebook.CodeBadTable, doc.KeyAt("source"), `A table has "rows" or a "source", not both.`).
			Advise("Keep one of the two.")
	case inline:
		read = file.Rows != nil && r.inlineRows(file.Rows)
	case doc.Faulty("source") || doc.Faulty("rows"):
	case saved:
		if !file.Decimal.Valid() {
			diags.Errorf(rulebook.CodeBadTable, doc.At("decimal"), "%s is not a decimal mark.", rulebook.Quote(string(file.Decimal))).
				Advise(`Write "." or ",".`)
		} else if name := c.resolve(doc, file.Source, []any{"source"}, diags); name != "" {
			read = r.savedRows(c.project, name, file.Decimal)
		}
	default:
		diags.Errorf(rulebook.CodeBadTable, doc.At(), "This table has no rows.").
			Advise(`Write them under "rows", or name a CSV file as its "source".`)
	}
	r.tidyKeys()
	r.tidyRanges()
	r.report(read)
	if read && len(t.Check()) == 0 {
		r.checkDice()
	}
	return t
}

// allot makes room for the cells, all empty, unless there are too many.
func (r *tableReader) allot(rows int, at func() diag.Place) bool {
	width := len(r.table.Columns)
	if rows*width > rulebook.MaxCells {
		r.diags.Errorf(source.CodeTooLarge, at(),
			"This table has %d cells, more than the limit of %d.", rows*width, rulebook.MaxCells).
			Advise("Split it into smaller tables.")
		return false
	}
	if !r.room.take(rows*width, 0) {
		return false
	}
	cells := make([]any, rows*width)
	r.table.Rows = make([][]any, rows)
	for i := range rows {
		r.table.Rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return true
}

func (r *tableReader) inlineRows(rows []ordered.Map[any]) bool {
	if !r.allot(len(rows), func() diag.Place { return r.doc.At("rows") }) {
		return false
	}
	names := r.table.Columns.Keys()
	columns := make(map[string]int, len(names))
	for i, name := range names {
		columns[name] = i
	}
	unknown, meant := map[string]bool{}, map[string]bool{}
	for i, row := range rows {
		for name, cell := range row.All() {
			if column, ok := columns[name]; ok {
				r.table.Rows[i][column] = inlineCell(r.table.Columns[column].Value, cell)
			} else if !unknown[name] && len(unknown) < rulebook.MaxRepeats {
				d := r.diags.Errorf(rulebook.CodeBadCell, r.doc.KeyAt("rows", i, name), "Row %d: the table has no column %q.", i+1, name).
					Suggest(name, names).Advise(`Declare it under "columns", or take it out of the rows.`)
				unknown[name], meant[d.Near] = true, true
			}
		}
	}
	r.locate = func(row int, column string) (diag.Place, int) { return r.doc.At("rows", row, column), row + 1 }
	r.reported = func(row int, column string) bool {
		return r.doc.Faulty("rows", row, column) || !r.doc.Has("rows", row, column) && meant[column] &&
			slices.ContainsFunc(rows[row].Keys(), func(name string) bool { return unknown[name] })
	}
	return true
}

func inlineCell(kind rulebook.ColumnType, cell any) any {
	switch v := cell.(type) {
	case string:
		if !norm.NFC.IsNormalString(v) {
			return norm.NFC.String(v)
		}
	case float64:
		if base := kind.Base(); (base == "range" || base == "dice") && v == math.Trunc(v) {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	return cell
}

func (r *tableReader) tidyKeys() {
	key := slices.Index(r.table.Columns.Keys(), r.table.Key)
	if key < 0 {
		return
	}
	for _, row := range r.table.Rows {
		if text, ok := row[key].(string); ok {
			if plain := rulebook.PlainKey(text); plain != text {
				row[key] = plain
			}
		}
	}
}

// tidyRanges spells every range one way. As on percentile dice, 00 stands for 100
// at the end of a range, and alone in a table that is rolled from 1 to 100.
func (r *tableReader) tidyRanges() {
	roll, err := dice.Parse(r.table.Roll)
	percentile := err == nil && roll.Min() == 1 && roll.Max() == 100
	for c, column := range r.table.Columns {
		if column.Value.Base() != "range" {
			continue
		}
		for _, row := range r.table.Rows {
			text, _ := row[c].(string)
			low, high, ok := rulebook.ParseRange(text)
			if start, cut := strings.CutSuffix(text, "00"); cut && high == 0 && (!ok || percentile && start == "") {
				low, high, ok = rulebook.ParseRange(start + "100")
			}
			if tidy := rulebook.FormatRange(low, high); ok && tidy != text {
				row[c] = tidy
			}
		}
	}
}

// report places the table's problems. Without its rows, only those of its declaration count.
func (r *tableReader) report(rowsRead bool) {
	if rowsRead && r.table.Len() == 0 && r.table.Roll == "" {
		r.diags.Warnf(codeEmptyTable, r.doc.At("id"), "The table %q has no row.", r.table.ID).Advise("Add its rows, or delete it.")
	}
	for _, p := range r.table.Check() {
		path, message := p.At.Path, p.Message
		if row, column, ok := cellOf(path); ok {
			if r.reported(row, column) {
				continue
			}
			_, number := r.locate(row, column)
			message = fmt.Sprintf("Row %d, column %q: %s", number, column, message)
		} else if r.doc.Faulty(path...) || !rowsRead && p.Code == rulebook.CodeRollGap {
			continue
		}
		d := r.diags.Errorf(p.Code, r.place(path), "%s", message)
		d.Near, d.Hint = p.Near, p.Hint
		if p.Also != nil {
			d.Also(r.place(p.Also.Path), "%s", p.AlsoMessage)
		}
	}
}

func (r *tableReader) place(path []any) diag.Place {
	if row, column, ok := cellOf(path); ok {
		at, _ := r.locate(row, column)
		return at
	}
	return r.doc.At(path...)
}

func cellOf(path []any) (row int, column string, ok bool) {
	if len(path) != 3 {
		return 0, "", false
	}
	return path[1].(int), path[2].(string), true
}
