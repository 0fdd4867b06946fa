package compiler

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// openSheet reads the file that a table names as its source. It returns nil after a diagnostic.
func (r *tableReader) openSheet(project *source.Project, name string) *source.Sheet {
	extension := strings.ToLower(path.Ext(name))
	isWorkbook := extension == ".xlsx" || extension == ".xlsm"
	switch {
	case slices.Contains([]string{".xls", ".ods", ".numbers"}, extension):
		r.refuse("source", "A table's source is a CSV or an .xlsx file, not a %s workbook.", extension).
			Advise(`Save it as "Excel workbook (.xlsx)", and name that file.`)
	case !r.file.Decimal.Valid():
		r.refuse("decimal", "%q is not a decimal mark.", r.file.Decimal).Advise(`Write "." or ",".`)
	case isWorkbook && r.doc.Has("encoding"):
		r.refuse("encoding", "A workbook states its own encoding.").Advise("Take this key out.")
	case !isWorkbook && r.doc.Has("sheet"):
		r.refuse("sheet", "A CSV file has no sheets.").Advise("Take this key out, or name an .xlsx file as the source.")
	default:
		saved, ok := project.ReadBytes(name, source.MaxDataBytes, r.diags)
		if !ok || !r.room.take(0, len(saved)) {
			return nil
		}
		if isWorkbook {
			return r.openWorkbook(name, saved)
		}
		return r.openCSV(name, saved)
	}
	return nil
}

func (r *tableReader) refuse(key, format string, args ...any) *diag.Diagnostic {
	return r.diags.Errorf(rulebook.CodeBadTable, r.doc.At(key), format, args...)
}

func (r *tableReader) openCSV(name string, saved []byte) *source.Sheet {
	var file *source.File
	if r.file.Encoding == "" {
		file = source.NewFile(name, saved, r.diags)
		if file == nil {
			(*r.diags)[len(*r.diags)-1].Advise(`Save it as "CSV UTF-8", or say in %s how it is saved: `+
				`for Excel's plain CSV in Western languages, "encoding": "windows-1252".`, r.doc.Path)
		}
	} else if encoding, err := htmlindex.Get(r.file.Encoding); err == nil {
		file = source.NewEncodedFile(name, saved, encoding, r.diags)
	} else {
		r.refuse("encoding", "%q is not the name of an encoding.", r.file.Encoding).
			Advise(`Write a name that browsers know, such as "windows-1252", "macintosh" or "shift_jis".`)
	}
	names := r.table.Columns.Keys()
	fit := func(top []source.Row) int {
		_, matches := findHeader(top, names)
		return matches
	}
	return source.ReadSheet(file, fit, len(names), r.diags)
}

func (r *tableReader) openWorkbook(name string, saved []byte) *source.Sheet {
	const mostNamed = 10
	book := source.OpenWorkbook(name, saved, r.diags)
	if book == nil {
		return nil
	}
	index := slices.IndexFunc(book.Names, func(sheet string) bool { return source.Fold(sheet) == source.Fold(r.file.Sheet) })
	switch {
	case r.file.Sheet == "" && len(book.Names) == 1:
		index = 0
	case r.file.Sheet == "":
		r.refuse("source", "This workbook has several sheets: %s.", prose.List(book.Names, mostNamed)).
			Advise(`Say which one holds the rows, as in "sheet": %q.`, book.Names[0])
		return nil
	case index < 0:
		r.refuse("sheet", "The workbook has no sheet %q.", r.file.Sheet).
			Suggest(r.file.Sheet, book.Names).Advise("Its sheets are %s.", prose.List(book.Names, mostNamed))
		return nil
	}
	sheet := book.Sheet(index, r.diags)
	if sheet == nil || !r.room.take(0, book.Unpacked()) {
		return nil
	}
	return sheet
}
