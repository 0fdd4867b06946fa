package compiler

import (
	"strconv"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// A vocabulary is what the cells of a typed column may name. It finds a name in any letter case.
type vocabulary struct {
	exact, folded map[string]any // a folded spelling that two names share gives nil
	names         []string
	speller       *diag.Speller
}

func newVocabulary[T any](values []T) *vocabulary {
	v := &vocabulary{exact: make(map[string]any, len(values))}
	for _, value := range values {
		name := rulebook.Show(value)
		v.exact[name] = value
		v.names = append(v.names, name)
	}
	return v
}

// find returns the value that a cell names, or nil.
func (v *vocabulary) find(cell any) any {
	text, isText := cell.(string)
	if !isText {
		text = rulebook.Show(cell)
	}
	if value, ok := v.exact[text]; ok {
		return value
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && v.exact[rulebook.Show(n)] != nil {
		return v.exact[rulebook.Show(n)]
	}
	if v.folded == nil {
		v.folded = make(map[string]any, len(v.exact))
		for name, value := range v.exact {
			if _, shared := v.folded[source.Fold(name)]; shared {
				value = nil
			}
			v.folded[source.Fold(name)] = value
		}
	}
	value := v.folded[source.Fold(text)]
	if value != nil {
		v.exact[text] = value // a sheet tends to repeat its spellings
	}
	return value
}

func (v *vocabulary) nearest(cell any) string {
	if v.speller == nil {
		v.speller = diag.NewSpeller(v.names)
	}
	return v.speller.Nearest(rulebook.Show(cell))
}

// respell gives each cell of a column, or each item of it, the vocabulary's spelling.
// unknown hears of those that it lacks, which stay as they are.
func (r *tableReader) respell(column int, v *vocabulary, unknown func(row int, cell any)) {
	respell := func(row int, cell *any) {
		if value := v.find(*cell); value != nil {
			*cell = value
		} else {
			unknown(row, *cell)
		}
	}
	for i, row := range r.table.Rows {
		switch cell := row[column].(type) {
		case nil:
		case []any:
			for item := range cell {
				respell(i, &cell[item])
			}
		default:
			respell(i, &row[column])
		}
	}
}

// refuseStrangers is respell that reports the unknown cells. what says in words what a cell must be.
func (r *tableReader) refuseStrangers(column int, v *vocabulary, what string, diags *diag.List) {
	name, found := r.table.Columns[column].Key, 0
	r.respell(column, v, func(row int, cell any) {
		if found >= rulebook.MaxRepeats || r.reported(row, name) {
			return
		}
		found++
		d := r.badCell(diags, row, name, "%s is not %s.", rulebook.Quote(cell), what)
		d.Near = v.nearest(cell)
		if d.Near == "" {
			d.Advise("Correct the cell, or add what it names.")
		}
	})
}

// linkTables checks the cells that name rows of other tables. Key columns go first, as others may name those.
func linkTables(tables []*tableReader) {
	for _, keys := range []bool{true, false} {
		vocabularies := map[*tableReader]*vocabulary{}
		for _, r := range tables {
			for c, column := range r.table.Columns {
				if column.Value.Table != "" && r.isDeclared() && (column.Key == r.table.Key) == keys {
					r.linkColumn(c, tables, vocabularies)
				}
			}
		}
	}
}

func (r *tableReader) linkColumn(c int, tables []*tableReader, vocabularies map[*tableReader]*vocabulary) {
	column := &r.table.Columns[c]
	target := findTable(tables, column.Value.Table)
	if target == nil {
		r.noSuchTable(tables, column.Value.Table, "columns", column.Key, "table")
		return
	}
	if !target.read {
		return
	}
	if vocabularies[target] == nil {
		vocabularies[target] = newVocabulary(target.table.Keys())
	}
	column.Value.Numbered = target.table.KeyType().Base() == "number"
	r.refuseStrangers(c, vocabularies[target], "a key of the table "+target.table.ID, r.diags)
}

// linkPresets checks the cells that name presets, once the schemas have been read.
func (c *build) linkPresets(diags *diag.List) {
	for _, r := range c.tables {
		for i, column := range r.table.Columns {
			id := column.Value.Presets
			if id == "" {
				continue
			}
			f := c.model.Framework(id)
			if f == nil {
				diags.Errorf(rulebook.CodeUnknownFramework, r.doc.At("columns", column.Key, "presets"), "There is no Framework %s.", rulebook.Quote(id)).
					Suggest(id, c.model.FrameworkIDs()).Advise("Write the id that one of the files in schemas/ declares.")
			} else if !f.Partial {
				r.refuseStrangers(i, newVocabulary(f.PresetIDs()), "the id of a preset of "+id, diags)
			}
		}
	}
	c.tables = nil // their sheets take as much memory as their rows
}
