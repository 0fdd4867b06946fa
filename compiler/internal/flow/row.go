package flow

import (
	"fabled.example/fabledc/internal/rulebook"
)

// The cells of a longer table, or of a more varied column, are not followed.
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
		for column := range t.Columns.All() {
			row.set(column, cells(row, column))
		}
		c.rows[t] = row
	}
	return one(c.rows[t])
}

func cells(row *atom, column string) (v value) {
	if row.table.Len() > maxRows {
		return anything
	}
	seen := map[any]bool{nil: true}
	for _, cell := range row.table.Column(column) {
		if _, isList := cell.([]any); isList {
			return anything
		}
		if seen[cell] {
			continue
		}
		seen[cell] = true
		if len(v.atoms) == maxCells {
			return anything
		}
		v.atoms = append(v.atoms, &atom{literal: cell, row: row, name: column})
	}
	return v
}

// mark notes that a branch may depend on an atom. A branch on one cell chooses among rows, and so among all their cells.
func (w *walk) mark(a *atom) {
	a.tested = w
	if a.row == nil || a.row.filteredBy == w {
		return
	}
	a.row.filteredBy = w
	for _, column := range a.row.items {
		for _, cell := range column.atoms {
			cell.tested = w
		}
	}
}
