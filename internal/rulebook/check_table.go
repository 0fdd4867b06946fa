package rulebook

import (
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
)

// The codes of a table's problems.
const (
	CodeBadTable    diag.Code = "bad-table"
	CodeBadCell     diag.Code = "bad-cell"
	CodeRepeatedRow diag.Code = "repeated-row"
	CodeRollGap     diag.Code = "roll-gap"
	CodeStrictBound diag.Code = "strict-bound"
)

// MaxRepeats is how often one kind of mistake is reported in one column.
const MaxRepeats = 10

func (c *checker) tables() {
	for _, t := range c.Tables {
		switch {
		case t.Columns == nil:
			c.incomplete("a table with no columns")
		case c.Table(t.ID) != t:
			c.incomplete("two tables with one id")
		default:
			c.problems = append(c.problems, t.Check()...)
		}
	}
}

// Check holds a table to the format's rules, once: the table must not change afterwards.
// A problem with a cell is at the path "rows", the row's index, the column's name.
func (t *Table) Check() []Problem {
	t.check.Do(func() {
		c := tableChecker{t: t, at: Spot{Table: t}}
		c.run()
		t.problems = c.problems
	})
	return t.problems
}

type tableChecker struct {
	checker
	t  *Table
	at Spot
}

func (c *tableChecker) run() {
	t := c.t
	if !IsID(t.ID) {
		c.fail(CodeBadTable, c.at.in("id"), "%s cannot be a table's id.", Quote(t.ID)).
			advise(`Use letters, digits, - and _, as in "magic-items".`)
	}
	if t.Len()*len(t.Columns) > MaxCells || slices.ContainsFunc(t.Rows, func(row []any) bool { return len(row) != len(t.Columns) }) {
		c.incomplete("a table whose rows do not fit its columns")
		return
	}
	if len(t.Columns) == 0 {
		c.fail(CodeBadTable, c.at.in("columns"), "This table has no column.").advise(`Declare each with its type, as in "name": "string".`)
		return
	}
	key := t.Columns.Index(t.Key)
	keysAreSound := c.keyColumn(key)
	for column := range t.Columns {
		if sound := c.cells(column); column == key {
			keysAreSound = keysAreSound && sound
		}
	}
	if key >= 0 {
		t.index.Do(t.buildIndex)
		keysAreSound = c.uniqueKeys(key) && keysAreSound
	}
	if t.Roll != "" {
		c.roll(key, keysAreSound)
	}
}

func (c *tableChecker) keyColumn(key int) bool {
	t := c.t
	switch kind := t.KeyType(); {
	case key < 0 && t.Key != "":
		c.fail(CodeBadTable, c.at.in("key"), "The key %s is not one of the columns.", Quote(t.Key)).
			advise("Name the column that tells the rows apart.").suggest(t.Key, t.Columns.Keys())
	case kind.IsList():
		c.fail(CodeBadTable, c.at.in("columns", t.Key), "The key column %s cannot hold lists.", Quote(t.Key)).
			advise("Make another column the key, or leave the key out to number the rows.")
	case kind.Optional():
		c.fail(CodeBadTable, c.at.in("columns", t.Key),
			"The key column %s may not be empty: every row needs a key.", Quote(t.Key)).
			advise("Take the ? off its type.")
	default:
		return true
	}
	return false
}

// repeats counts one kind of mistake in one column.
type repeats struct{ count, last int }

// admit reports whether one more is worth a problem of its own, which the caller then adds.
func (c *tableChecker) admit(r *repeats) bool {
	r.count++
	if r.count <= MaxRepeats {
		r.last = len(c.problems)
	}
	return r.count <= MaxRepeats
}

// settle counts the mistakes left out in the last one shown, and reports whether there was none at all.
func (c *tableChecker) settle(r repeats) bool {
	if r.count > MaxRepeats {
		c.problems[r.last].Message += " Further rows with this mistake: " + strconv.Itoa(r.count-MaxRepeats) + "."
	}
	return r.count == 0
}

func (c *tableChecker) uniqueKeys(key int) bool {
	t := c.t
	var bad repeats
	cell := func(row int) Spot { return c.at.in("rows", row, t.Key) }
	if len(t.ranges) > 0 {
		widest := t.ranges[0]
		for _, r := range t.ranges[1:] {
			if r.low <= widest.high && c.admit(&bad) {
				first, second := min(r.row, widest.row), max(r.row, widest.row)
				c.fail(CodeRepeatedRow, cell(second),
					"The range %s overlaps %s: both hold %s.", t.Rows[second][key], t.Rows[first][key], Show(r.low)).
					also(cell(first), "The other range is here.").advise("Let each number fall in one row only.")
			}
			if r.high > widest.high {
				widest = r
			}
		}
	} else if len(t.keys) < t.Len() {
		for r, row := range t.Rows {
			if k := row[key]; isKey(k) && k != "" && t.keys[k] != r && c.admit(&bad) {
				c.fail(CodeRepeatedRow, cell(r), "The key %s is given to two rows.", Quote(k)).
					also(cell(t.keys[k]), "It is first given here.").advise("Rename or delete one of them.")
			}
		}
	}
	return c.settle(bad)
}

func (c *tableChecker) roll(key int, keysAreSound bool) {
	t, at := c.t, c.at.in("roll")
	if key >= 0 {
		if base := t.Columns[key].Value.Base(); base != "range" && base != "number" {
			c.fail(CodeBadTable, at, "A roll gives a number, but the key column %s is of type %s.", Quote(t.Key), base).
				advise("Make the key a column of type range.")
			return
		}
	}
	expr, err := dice.Parse(t.Roll)
	var totals []int64
	if err == nil {
		totals, err = expr.Totals()
	}
	if err != nil {
		c.fail(CodeBadDice, at, "The table cannot be rolled with %s: %v", Quote(t.Roll), err)
		return
	}
	missing := slices.DeleteFunc(totals, func(total int64) bool { return !keysAreSound || t.Find(float64(total)) >= 0 })
	if len(missing) == 0 {
		return
	}
	p := c.fail(CodeRollGap, at, "A roll of %s can give %s, for which the table has no row.", t.Roll, showRuns(missing)).
		advise("Add a row, or widen a range.")
	if i := slices.IndexFunc(t.ranges, isDateSerial); i >= 0 && expr.Max() < int64(t.ranges[i].low) {
		p.also(c.at.in("rows", t.ranges[i].row, t.Key), "This looks like a date's number.").Hint = DateAdvice
	}
}

// isDateSerial is true for the numbers by which spreadsheets count the days from 2000 to 2100.
func isDateSerial(r keyRange) bool { return r.low == r.high && r.low > 36525 && r.low < 73051 }

// showRuns writes rising numbers as "2, 5-7".
func showRuns(numbers []int64) string {
	var runs []string
	for len(numbers) > 0 {
		if len(runs) == MaxRepeats {
			return strings.Join(runs, ", ") + " and more"
		}
		n := 1
		for n < len(numbers) && numbers[n] == numbers[n-1]+1 {
			n++
		}
		runs, numbers = append(runs, FormatRange(int(numbers[0]), int(numbers[n-1]))), numbers[n:]
	}
	return strings.Join(runs, ", ")
}
