package compiler

import (
	"cmp"
	"errors"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
)

const codeUnreachableRow diag.Code = "unreachable-row"

// checkDice looks at the dice of a table that the model's checks have passed.
func (r *tableReader) checkDice() {
	for c, column := range r.table.Columns {
		if column.Value.Base() == "dice" {
			r.checkDiceCells(c, column.Key)
		}
	}
	if r.table.Roll != "" {
		checkTypedDice(r.table.Roll, func() diag.Place { return r.doc.At("roll") }, r.diags)
		r.checkRowsComeUp()
	}
}

func (r *tableReader) checkDiceCells(c int, name string) {
	sound := map[string]bool{}
	var errs, cautions int
	for i, row := range r.table.Rows {
		text, filled := row[c].(string)
		if !filled || sound[text] {
			continue
		}
		expr, err := dice.ParsePrinted(text)
		if mistake, ok := errors.AsType[*dice.Error](err); ok {
			r.badCell(r.diags, i, name, "%s cannot be rolled: %s.", rulebook.Quote(text), mistake.Message)
			errs++
			if errs == rulebook.MaxRepeats {
				return
			}
			continue
		}
		sound[text] = true
		if caution := expr.Caution(); caution != "" && cautions < rulebook.MaxRepeats {
			at, _ := r.locate(i, name)
			r.diags.Warnf(rulebook.CodeStrictBound, at, "%s", caution)
			cautions++
		}
	}
}

func (r *tableReader) checkRowsComeUp() {
	// The model's checks have parsed the dice, and found a row for every total.
	expr, _ := dice.Parse(r.table.Roll)
	totals, _ := expr.Totals()
	reached := make([]bool, r.table.Len())
	missed := len(reached)
	for _, total := range totals {
		if row := r.table.Find(float64(total)); !reached[row] {
			reached[row] = true
			missed--
		}
	}
	if missed == 0 {
		return
	}
	first, number := r.locate(slices.Index(reached, false), cmp.Or(r.table.Key, r.table.Columns[0].Key))
	r.diags.Warnf(codeUnreachableRow, r.doc.At("roll"), "A roll of %s gives %d to %d, so %s of this table cannot come up.",
		r.table.Roll, expr.Min(), expr.Max(), prose.Count(missed, "row")).
		Also(first, "The first is row %d.", number).
		Advise(`Roll dice that reach every row. If a rule adds a bonus and calls table.get, take "roll" out.`)
}
