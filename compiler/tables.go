package compiler

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	codeUnusedColumn diag.Code = "unused-column"
	codeTotalsRow    diag.Code = "totals-row"
	codeEmptyTable   diag.Code = "empty-table"
)

// A TableFile is a JSON file in tables/. It declares a table, or adds rows to one.
type TableFile struct {
	ID      string                           `json:"id,omitempty" jsonschema:"The name by which rules and inputs ask for the table."`
	Key     string                           `json:"key,omitempty" jsonschema:"The column that tells the rows apart. With none, they are numbered from 1."`
	Roll    string                           `json:"roll,omitempty" jsonschema:"The dice that table.roll throws, such as 2d6. Each total needs a row."`
	Columns ordered.Map[rulebook.ColumnType] `json:"columns,omitzero" jsonschema:"Each column's type. A trailing ? allows an empty cell."`

	Extends string `json:"extends,omitempty" jsonschema:"The id of the table that these rows are added to, in place of id, key, roll and columns."`
	Replace bool   `json:"replace,omitzero" jsonschema:"With extends: a row takes the place of the one that has its key."`

	Rows     []ordered.Map[any] `json:"rows,omitzero" jsonschema:"The rows, each with its cells by column name. Give either rows or source."`
	Source   string             `json:"source,omitempty" jsonschema:"The path of a CSV or .xlsx file that holds the rows, such as tables/weapons.csv."`
	Sheet    string             `json:"sheet,omitempty" jsonschema:"The name of the sheet that holds the rows, where a workbook has several."`
	Encoding string             `json:"encoding,omitempty" jsonschema:"How the CSV file was saved if it is not UTF-8, such as windows-1252."`
	Decimal  source.DecimalMark `json:"decimal,omitempty" jsonschema:"The decimal mark, for numbers such as 1.500 that can be read both ways."`
}

// A tableReader turns one file of tables/, with its source, into rows.
type tableReader struct {
	doc   *source.Document // nil if it could not be parsed
	file  TableFile
	table *rulebook.Table
	room  *tableRoom
	diags *diag.List
	read  bool // all its rows were read

	// locate gives a cell's place, and the number of its row as its author counts.
	locate func(row int, column string) (diag.Place, int)
	// reported reports whether a cell was left as it is after a diagnostic of its own.
	reported func(row int, column string) bool
}

func (c *build) readTables(diags *diag.List) {
	names := c.project.ListAll("tables", ".json", diags)
	readers := make([]*tableReader, len(names))
	var room tableRoom
	parallel.Each(len(names), func(i int) { readers[i] = c.openTable(names[i], &room) })
	all := slices.Clone(readers)
	c.tableFiles = all
	readers = c.declareTables(readers)
	c.extendTables(all, readers)
	linkTables(readers)
	parallel.Each(len(readers), func(i int) { readers[i].check() })

	for _, r := range readers {
		if room.full() || r.diags.HasErrors() {
			c.model.Tables = append(c.model.Tables, &rulebook.Table{ID: r.table.ID})
			continue
		}
		c.model.Tables = append(c.model.Tables, r.table)
		c.tables = append(c.tables, r)
	}
	if room.full() {
		*diags = append(*diags, room.refusal()...)
		return
	}
	for _, r := range all {
		*diags = append(*diags, *r.diags...)
	}
}

// openTable reads a file, and the rows of the table that it declares.
func (c *build) openTable(name string, room *tableRoom) *tableReader {
	r := &tableReader{room: room, diags: new(diag.List)}
	text := c.project.Read(name, source.MaxDataBytes, r.diags)
	r.doc = source.ParseJSON(text, r.diags)
	if r.doc != nil {
		r.doc.Decode(&r.file, r.diags)
	}
	r.table = &rulebook.Table{ID: r.file.ID, Key: r.file.Key, Roll: r.file.Roll, Columns: r.file.Columns}
	if r.file.ID == "" {
		r.table.ID = guessID(name, text)
	}
	if r.doc == nil || r.isExtension() {
		return r
	}
	r.require("id", `the name by which rules and inputs ask for the table`)
	r.require("columns", `each column's type, as in { "name": "string" }`)
	if r.file.Replace {
		r.diags.Errorf(rulebook.CodeBadTable, r.doc.KeyAt("replace"), `Only a file with "extends" can replace rows.`).
			Advise("Take this key out.")
	}
	if r.isDeclared() {
		c.readRows(r)
	}
	return r
}

func (r *tableReader) require(key, meaning string) {
	if !r.doc.Has(key) && !r.doc.Faulty(key) {
		r.diags.Errorf(source.CodeMissingKey, r.doc.At(), "The key %q is missing from this object.", key).
			Advise("Add it: %s.", meaning)
	}
}

// isDeclared reports whether the table's columns are known.
func (r *tableReader) isDeclared() bool {
	return r.doc != nil && r.table.Columns != nil && !r.doc.Faulty("columns")
}

// declareTables keeps the files that declare a table, one for each id.
func (c *build) declareTables(readers []*tableReader) []*tableReader {
	first := map[string]*tableReader{}
	return slices.DeleteFunc(readers, func(r *tableReader) bool {
		if r.isExtension() {
			return true
		}
		if other := first[r.table.ID]; other != nil && r.file.ID != "" && other.file.ID != "" {
			r.diags.Errorf(rulebook.CodeBadTable, r.doc.At("id"), "Two tables have the id %q.", r.table.ID).
				Also(other.doc.At("id"), "The other is here.").Advise("Give each table an id of its own.")
			return true
		}
		first[r.table.ID] = r
		return false
	})
}

func (c *build) readRows(r *tableReader) {
	doc := r.doc
	switch inline, saved := doc.Has("rows"), doc.Has("source"); {
	case r.room.full():
	case inline && saved:
		r.diags.Errorf(rulebook.CodeBadTable, doc.KeyAt("source"), `A table has "rows" or a "source", not both.`).
			Advise("Keep one of the two.")
	case inline:
		r.read = r.file.Rows != nil && r.inlineRows(r.file.Rows)
		r.file.Rows = nil
	case doc.Faulty("source") || doc.Faulty("rows"):
	case saved:
		if name := c.resolve(doc, r.file.Source, []any{"source"}, r.diags); name != "" {
			r.read = r.savedRows(c.project, name)
		}
	default:
		r.diags.Errorf(rulebook.CodeBadTable, doc.At(), "This table has no rows.").
			Advise(`Write them under "rows", or name a CSV or .xlsx file as its "source".`)
	}
	r.tidy()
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

// check places the table's problems. Without its rows, only those of its declaration count.
func (r *tableReader) check() {
	if !r.isDeclared() || r.room.full() {
		return
	}
	if r.read && r.table.Len() == 0 && r.table.Roll == "" {
		r.diags.Warnf(codeEmptyTable, r.doc.At("id"), "The table %q has no row.", r.table.ID).Advise("Add its rows, or delete it.")
	}
	problems := r.table.Check()
	for _, p := range problems {
		path, message := p.At.Path, p.Message
		if row, column, ok := cellOf(path); ok {
			if r.reported(row, column) {
				continue
			}
			_, number := r.locate(row, column)
			message = fmt.Sprintf("Row %d, column %q: %s", number, column, message)
		} else if r.doc.Faulty(path...) || !r.read && p.Code == rulebook.CodeRollGap {
			continue
		}
		d := r.diags.Errorf(p.Code, r.place(path), "%s", message)
		d.Near, d.Hint = p.Near, p.Hint
		if p.Also != nil {
			d.Also(r.place(p.Also.Path), "%s", p.AlsoMessage)
		}
	}
	if r.read && len(problems) == 0 {
		r.checkDice()
	}
}

// badCell reports a mistake in a cell.
func (r *tableReader) badCell(diags *diag.List, row int, column, format string, args ...any) *diag.Diagnostic {
	at, number := r.locate(row, column)
	return diags.Errorf(rulebook.CodeBadCell, at, "Row %d, column %q: %s", number, column, fmt.Sprintf(format, args...))
}

func (r *tableReader) place(path []any) diag.Place {
	if row, column, ok := cellOf(path); ok {
		at, _ := r.locate(row, column)
		return at
	}
	return r.doc.At(path...)
}

func cellOf(path []any) (row int, column string, ok bool) {
	if len(path) != 3 || path[0] != "rows" {
		return 0, "", false
	}
	return path[1].(int), path[2].(string), true
}
