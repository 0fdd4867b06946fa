package compiler

import (
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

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
		if meansEmpty(kind, v) {
			return nil
		}
		if kind.Name != "" && kind.Base() == "number" {
			if n, ok := source.ReadFraction(v); ok {
				return n
			}
		}
		if !norm.NFC.IsNormalString(v) {
			return norm.NFC.String(v)
		}
	case float64:
		if base := kind.Base(); (base == "range" || base == "dice") && v == math.Trunc(v) {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
	case []any:
		for i, item := range v {
			if text, ok := item.(string); ok {
				v[i] = norm.NFC.String(text)
			}
		}
	}
	return cell
}
