package flow

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
)

// The cells of a more varied column are not followed one by one, nor those of a longer table unless the column is typed.
const (
	maxRows  = 1000
	maxCells = 64
)

// anyRow stands for a row whose key is not known: each column may be any of its cells.
func (c *checker) anyRow(t *rulebook.Table) value {
	if t == nil || t.Columns == nil {
		return anything
	}
	if c.rows[t] == nil {
		row := &atom{kind: objectAtom, table: t, inexact: true}
		for i, column := range t.Columns {
			row.set(column.Key, cells(row, i))
		}
		c.rows[t] = row
	}
	return one(c.rows[t])
}

// cells is any cell of a column. Where they are too many, the first stands for all.
func cells(row *atom, column int) value {
	t := row.table
	name, kind := t.Columns[column].Key, t.Columns[column].Value
	v := some(columnTypes(kind)).loosened()
	if kind.Base() == "string" {
		v.domain = &domain{of: "The column " + name + " of " + t.ID, table: t, column: name, closed: kind.OneOf != nil}
	}
	for _, cell := range distinctCells(t, column, t.Len() <= maxRows || kind.Name == "") {
		v.atoms = append(v.atoms, &atom{literal: cell, row: row, name: name})
	}
	if kind.IsList() {
		return one(&atom{kind: arrayAtom, items: []value{v}, inexact: true, row: row, name: name}).loosened()
	}
	if kind.Optional() && slices.ContainsFunc(t.Rows, func(cells []any) bool { return cells[column] == nil }) {
		v.atoms = append(v.atoms, &atom{row: row, name: name})
	}
	return v
}

func columnTypes(kind rulebook.ColumnType) typeSet {
	switch kind.Base() {
	case "number":
		return numberType
	case "boolean":
		return booleanType
	}
	return textType
}

// distinctCells lists the values in a column if all are wanted and they are few, and else just the first.
func distinctCells(t *rulebook.Table, column int, all bool) (found []any) {
	seen := map[any]bool{nil: true}
	for _, row := range t.Rows {
		items, isList := row[column].([]any)
		if !isList {
			items = row[column : column+1]
		}
		for _, item := range items {
			if seen[item] {
				continue
			}
			seen[item] = true
			found = append(found, item)
			if !all || len(found) > maxCells {
				return found[:1]
			}
		}
	}
	return found
}

// rowFor is a row whose key is not known. That is the row on trial, unless the key cannot lead
// there, or the rule may have set that row aside by its key.
func (w *walk) rowFor(t *rulebook.Table, key value) value {
	if w.trial == nil || w.trial.table != t {
		return w.anyRow(t)
	}
	leadsThere := func(k *atom) bool { return k.tested != w && t.Find(k.literal) == w.trialIndex }
	compared := key.domain != nil && slices.Contains(w.compared, key.domain.of)
	if compared || len(key.atoms) > 0 && !slices.ContainsFunc(key.atoms, leadsThere) {
		return w.anyRow(t)
	}
	return one(w.trial)
}

// knownRow is a row whose key is known.
func knownRow(t *rulebook.Table, i int) *atom {
	row := &atom{kind: objectAtom, table: t}
	for column, cell := range t.Row(i).All() {
		v := constant(cell)
		if list, isList := cell.([]any); isList {
			items := make([]value, len(list))
			for i, item := range list {
				items[i] = constant(item)
			}
			v = array(items, false)
		} else if cell == nil {
			v.atoms[0].row, v.atoms[0].name = row, column
		}
		row.set(column, v)
	}
	return row
}

// mark notes that a branch may depend on an atom. A branch on one cell chooses among rows, and so among all their cells.
func (w *walk) mark(a *atom) {
	a.tested = w
	if a.isEmptyCell() && !slices.Contains(w.guarded, a) {
		w.guarded = append(w.guarded, a)
	}
	if a.row == nil || !a.row.inexact || a.nullish() || a.row.filteredBy == w {
		return
	}
	a.row.filteredBy = w
	for _, column := range a.row.items {
		for _, cell := range column.atoms {
			cell.tested = w
			for _, item := range cell.items {
				for _, listed := range item.atoms {
					listed.tested = w
				}
			}
		}
	}
}
