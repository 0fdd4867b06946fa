package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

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

// cells is any cell of a column. Where they are too many one stands for all, so that a test of it is noticed.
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

// rowFor is anyRow without the empty cells that the key cannot lead to, or that the rule may have set aside by its key.
func (w *walk) rowFor(t *rulebook.Table, key value) value {
	row := w.anyRow(t).only()
	if row == nil {
		return anything
	}
	compared := key.domain != nil && slices.Contains(w.compared, key.domain.of)
	if !compared && len(key.atoms) == 0 {
		return one(row)
	}
	some := *row
	some.items = slices.Clone(row.items)
	for column, v := range row.items {
		leadsToEmpty := func(k *atom) bool {
			i := t.Find(k.literal)
			return k.tested != w && i >= 0 && t.Rows[i][column] == nil
		}
		if n := len(v.atoms); n > 0 && v.atoms[n-1].nullish() && (compared || !slices.ContainsFunc(key.atoms, leadsToEmpty)) {
			some.items[column].atoms = v.atoms[: n-1 : n-1]
		}
	}
	return one(&some)
}

// knownRow is a row whose key is known.
func (w *walk) knownRow(t *rulebook.Table, i, at int) value {
	row := &atom{kind: objectAtom, at: at, table: t}
	for column, cell := range t.Row(i).All() {
		v := constant(cell)
		if cell == nil {
			v.atoms[0].row, v.atoms[0].name = row, column
		} else if _, isList := cell.([]any); isList {
			v, _ = w.anyRow(t).only().property(column)
		}
		row.set(column, v)
	}
	return one(row)
}

// mark notes that a branch may depend on an atom. A branch on one cell chooses among rows, and so among all their cells.
func (w *walk) mark(a *atom) {
	a.tested = w
	if a.row == nil {
		return
	}
	w.guard(a.row)
	if a.nullish() || a.row.filteredBy == w {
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

// guard notes that the rule may have set aside the rows with empty cells.
func (w *walk) guard(row *atom) {
	if row.inexact && !slices.Contains(w.guarded, row) {
		w.guarded = append(w.guarded, row)
	}
}

// emptyCell returns the null that a value may be, if that is an empty cell of a row that the rule has not tested.
func (w *walk) emptyCell(v value) *atom {
	for _, a := range v.atoms {
		if a.row != nil && a.nullish() && !w.checksTypes && !slices.Contains(w.guarded, a.row) && (a.row.inexact || v.only() != nil) {
			return a
		}
	}
	return nil
}

func (u *use) wantFilled(v value, argument int) {
	if cell := u.emptyCell(v); cell != nil {
		u.reportEmpty(cell, u.argument(argument), u.Name)
	}
}

func (w *walk) reportEmpty(cell *atom, e ast.Node, user string) {
	t := cell.row.table
	if w.reported[finding{at: offset(e), code: codeEmptyCell}] {
		return
	}
	where := "in this row"
	if cell.row.inexact {
		where = "in the row " + rulebook.Quote(t.Keys()[slices.Index(t.Column(cell.name), nil)])
	}
	w.warnAt(e, codeEmptyCell, "The column %s of %s is empty %s, and %s cannot take the null that this gives.",
		cell.name, t.ID, where, user).
		Advise("Test it first, as in if (row.%s !== null), or give a default with ??.", cell.name)
}
