package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A test of one column often guards another, as when only the spells that harm have dice. So an empty cell that
// reaches a call with no test of its own is only a suspect. The rule is then followed again for each row in which
// it is empty, where every test of the row is decided.

// maxTrials bounds the rows that are tried for one column.
const maxTrials = 16

func (a *atom) isEmptyCell() bool { return a.row != nil && a.nullish() }

// isOnTrial reports whether the atom is an empty cell of the row that the rule is being followed for.
func (w *walk) isOnTrial(a *atom) bool { return a.isEmptyCell() && a.row == w.trial }

// emptyCell returns the null that a value may be, if that is an empty cell of a known row, and has not been tested.
func (w *walk) emptyCell(v value) *atom {
	for _, a := range v.atoms {
		switch {
		case !a.isEmptyCell() || w.checksTypes || slices.Contains(w.guarded, a):
		case a.row.inexact && !slices.Contains(w.suspects, a):
			w.suspects = append(w.suspects, a)
		case a.row == w.trial && !w.unsureOfRow && a.tested != w, !a.row.inexact && a.row != w.trial && v.only() != nil:
			return a
		}
	}
	return nil
}

// trySuspects follows a rule again for the rows that have a suspect cell, within as many steps as one walk has.
func (w *walk) trySuspects(function value, args []value) {
	left := w.steps
	for _, suspect := range w.suspects {
		t := suspect.row.table
		column, tried := suspect.row.position(suspect.name), 0
		for i := 0; i < t.Len() && tried < maxTrials && left > 0; i++ {
			if t.Rows[i][column] == nil {
				tried++
				left -= w.try(t, i, function, args)
			}
		}
	}
}

// try follows a rule for one row, keeps only what it finds of empty cells, and returns the steps that it took.
func (w *walk) try(t *rulebook.Table, row int, function value, args []value) int {
	aside := *w.checker
	aside.diags, aside.reports = nil, nil
	aside.reported, aside.comparisons = map[finding]bool{}, map[finding]*comparison{}
	aside.approximated, aside.absences = map[visit]bool{}, map[int]absence{}
	aside.unseen = nil
	again := &walk{
		checker: &aside, left: w.steps, role: w.role, owner: w.owner, id: w.id, action: w.action, field: w.field,
		inCase: true, trial: knownRow(t, row), trialIndex: row,
	}
	for i, column := range again.trial.items {
		for _, cell := range column.atoms {
			cell.row, cell.name = again.trial, again.trial.keys[i]
		}
	}
	again.apply(function, arguments{list: args, open: true}, nil)
	for _, d := range aside.diags {
		isSame := func(known *diag.Diagnostic) bool { return known.Code == d.Code && known.At == d.At }
		if d.Code == codeEmptyCell && !slices.ContainsFunc(w.diags, isSame) {
			w.diags = append(w.diags, d)
		}
	}
	return again.clock()
}

func (u *use) wantFilled(v value, argument int) {
	if cell := u.emptyCell(v); cell != nil {
		u.reportEmpty(cell, u.argument(argument), u.Name)
	}
}

// checkConstructed looks for an empty cell among the values that a constructor returns.
func (w *walk) checkConstructed(result value, e ast.Node) {
	if w.owner.Wrapped {
		if w.mentions != nil {
			w.mentionChildren(result)
		}
		result = w.property(result, "values")
	}
	for _, object := range result.atoms {
		for i, name := range object.keys {
			if t := w.owner.Field(name); t == nil || t.Nullable {
				continue
			}
			if cell := w.emptyCell(object.items[i]); cell != nil {
				w.reportEmpty(cell, e, "the field "+name)
			}
		}
	}
}

func (w *walk) reportEmpty(cell *atom, e ast.Node, user string) {
	t := cell.row.table
	where := "this row"
	if cell.row == w.trial {
		var key any = float64(w.trialIndex + 1)
		if column := cell.row.position(t.Key); column >= 0 {
			key = t.Rows[w.trialIndex][column]
		}
		where = "the row " + rulebook.Quote(key)
	}
	w.warnAt(e, codeEmptyCell, "The column %s of %s is empty in %s, and %s cannot take the null that this gives.",
		cell.name, t.ID, where, user).
		Advise("Test it first, as in if (row.%s !== null), or give a default with ??.", cell.name)
}
