package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
)

func (r *tableReader) isExtension() bool {
	return r.doc != nil && (r.doc.Has("extends") || r.doc.Faulty("extends") && !r.doc.Has("id"))
}

// extendTables adds the rows of each file that has "extends" to its table, in the order of the files.
func (c *build) extendTables(all, tables []*tableReader) {
	added := map[*tableReader][]*tableReader{}
	var extensions []*tableReader
	for _, r := range all {
		if !r.isExtension() {
			continue
		}
		if base := r.findBase(tables); base != nil && base.read {
			r.table = &rulebook.Table{Key: base.table.Key, Roll: base.table.Roll, Columns: base.table.Columns}
			added[base] = append(added[base], r)
			extensions = append(extensions, r)
		}
	}
	parallel.Each(len(extensions), func(i int) { c.readRows(extensions[i]) })
	for base, extensions := range added {
		base.merge(extensions)
	}
}

func (r *tableReader) findBase(tables []*tableReader) *tableReader {
	for _, key := range []string{"id", "key", "roll", "columns"} {
		if r.doc.Has(key) {
			r.diags.Errorf(rulebook.CodeBadTable, r.doc.KeyAt(key), "A file that extends a table takes its %q from that table.", key).
				Advise("Take this key out.")
		}
	}
	base := findTable(tables, r.file.Extends)
	if base == nil && !r.doc.Faulty("extends") {
		r.noSuchTable(tables, r.file.Extends, "extends")
	}
	return base
}

func findTable(tables []*tableReader, id string) *tableReader {
	if i := slices.IndexFunc(tables, func(r *tableReader) bool { return r.table.ID == id }); i >= 0 {
		return tables[i]
	}
	return nil
}

func (r *tableReader) noSuchTable(tables []*tableReader, id string, path ...any) {
	var ids []string
	for _, other := range tables {
		ids = append(ids, other.table.ID)
	}
	r.diags.Errorf(rulebook.CodeUnknownTable, r.doc.At(path...), "There is no table %s.", rulebook.Quote(id)).
		Suggest(id, ids).Advise("Write the id that one of the files in tables/ declares.")
}

// A rowOrigin is where a row of a merged table was read.
type rowOrigin struct {
	from     *tableReader
	row      int
	replaced bool // it took another's place, so no third may take its own
}

func (r *tableReader) merge(extensions []*tableReader) {
	own := *r
	origins := make([]rowOrigin, r.table.Len())
	key := slices.Index(r.table.Columns.Keys(), r.table.Key)
	places := map[string]int{}
	for i, row := range r.table.Rows {
		origins[i] = rowOrigin{from: &own, row: i}
		if key >= 0 {
			places[rulebook.Show(row[key])] = i
		}
	}
	for _, e := range extensions {
		r.read = r.read && e.read
		for i, row := range e.table.Rows {
			place, taken := len(origins), false
			if key >= 0 && row[key] != nil {
				if earlier, ok := places[rulebook.Show(row[key])]; ok && origins[earlier].from != e {
					place, taken = earlier, true
				}
				places[rulebook.Show(row[key])] = place
			}
			switch {
			case !taken:
				r.table.Rows = append(r.table.Rows, row)
				origins = append(origins, rowOrigin{from: e, row: i})
			case e.file.Replace && !origins[place].replaced:
				r.table.Rows[place] = row
				origins[place] = rowOrigin{from: e, row: i, replaced: true}
			default:
				e.reportClaim(i, row[key], origins[place])
			}
		}
	}
	r.locate = func(row int, column string) (diag.Place, int) {
		return origins[row].from.locate(origins[row].row, column)
	}
	r.reported = func(row int, column string) bool { return origins[row].from.reported(origins[row].row, column) }
}

func (r *tableReader) reportClaim(row int, key any, first rowOrigin) {
	if r.diags.Count(diag.Error) >= rulebook.MaxRepeats {
		return
	}
	at, number := r.locate(row, r.table.Key)
	other, _ := first.from.locate(first.row, r.table.Key)
	d := r.diags.Errorf(rulebook.CodeRepeatedRow, at, "Row %d: the table %s already has a row %s, from %s.",
		number, r.file.Extends, rulebook.Quote(key), other.Path).Also(other, "That row is here.")
	if first.replaced {
		d.Advise("That one replaces a row already, and only one file may. Take the row out of one of the two.")
	} else {
		d.Advise(`Rename this row or, to put it in that one's place, give this file "replace": true.`)
	}
}
