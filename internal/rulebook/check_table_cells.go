package rulebook

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/source"
)

// declaration checks a column's type where it is an object.
func (c *tableChecker) declaration(name string, kind ColumnType) bool {
	at := c.at.in("columns", name)
	if kind.Name == "" && countTrue(kind.OneOf != nil, kind.Table != "", kind.Presets != "") != 1 {
		c.fail(CodeBadTable, at, `The column %s must have just one of "oneOf", "table" and "presets".`, Quote(name)).
			advise(`Write one of those, or a plain type such as "number?" or "string[]".`)
		return false
	}
	if kind.OneOf != nil && len(kind.OneOf) == 0 {
		c.fail(CodeBadTable, at.in("oneOf"), "The column %s allows nothing.", Quote(name)).
			advise("List the texts that a cell may hold.")
		return false
	}
	seen := map[string]bool{}
	for i, text := range kind.OneOf {
		if seen[source.Fold(text)] {
			c.fail(CodeBadTable, at.in("oneOf", i), "%s is listed twice, as letter case does not count in a cell.", Quote(text)).
				advise("Delete or rename one of the two.")
			return false
		}
		seen[source.Fold(text)] = true
	}
	return true
}

func (c *tableChecker) cells(column int) bool {
	name, kind := c.t.Columns[column].Key, c.t.Columns[column].Value
	if !c.declaration(name, kind) {
		return false
	}
	wanted, fits := cellRule(kind)
	if fits == nil {
		c.incomplete("a table column of no known type")
		return false
	}
	isKey, optional, isList := name == c.t.Key, kind.Optional(), kind.IsList()
	misfits := func(item any) bool { return !fits(item) }
	var bad repeats
	for r, row := range c.t.Rows {
		cell := row[column]
		items, listed := cell.([]any)
		empty := cell == nil || isKey && cell == ""
		var sound bool
		switch {
		case isList && listed:
			i := slices.IndexFunc(items, misfits)
			sound = i < 0
			if !sound {
				cell = items[i]
			}
		case empty:
			sound = optional
		default:
			sound = !isList && fits(cell)
		}
		if sound || !c.admit(&bad) {
			continue
		}
		at := c.at.in("rows", r, name)
		switch {
		case empty && isKey:
			c.fail(CodeBadCell, at, "The cell is empty, and every row needs a key.").advise("Fill it in, or delete the row.")
		case empty && kind.Name == "":
			c.fail(CodeBadCell, at, "The cell is empty, and must be %s.", wanted).
				advise(`Fill it in, or allow empty cells with "optional": true.`)
		case empty:
			c.fail(CodeBadCell, at, "The cell is empty, and must be %s.", wanted).
				advise("Fill it in, or allow empty cells with the type %q.", kind.Name+"?")
		default:
			p := c.fail(CodeBadCell, at, "%s is not %s.", Quote(cell), wanted)
			p.Near = diag.Nearest(Show(cell), kind.OneOf)
			if p.Near == "" {
				p.Hint = cellAdvice(kind, cell)
			}
		}
	}
	return c.settle(bad)
}

// mostListed is how many of a column's texts a message shows.
const mostListed = 12

// cellRule describes a column type, and tests a cell or a list's item for it. The test is nil for an unknown type.
// Whether a cell names a row or a preset is for the build to check, as nothing in play relies on it.
func cellRule(kind ColumnType) (wanted string, fits func(cell any) bool) {
	if kind.OneOf != nil {
		allowed := map[string]bool{}
		for _, text := range kind.OneOf {
			allowed[text] = true
		}
		return "one of " + prose.List(kind.OneOf, mostListed), func(cell any) bool {
			text, ok := cell.(string)
			return ok && allowed[text]
		}
	}
	if kind.Name == "" {
		return "the name of one of " + cmp.Or(kind.Table, kind.Presets), isKey
	}
	switch kind.Base() {
	case "string":
		return "text", isA[string]
	case "boolean":
		return "true or false", isA[bool]
	case "number":
		return "a number", func(cell any) bool {
			n, ok := cell.(float64)
			return ok && !math.IsInf(n, 0) && !math.IsNaN(n)
		}
	case "range":
		return "a whole number or a range such as 1-3", func(cell any) bool {
			text, _ := cell.(string)
			_, _, ok := ParseRange(text)
			return ok
		}
	case "dice":
		parsed := map[string]bool{}
		return "a dice expression such as 2d6+1", func(cell any) bool {
			text, _ := cell.(string)
			ok, known := parsed[text]
			if !known {
				_, err := dice.Parse(text)
				ok = err == nil
				parsed[text] = ok
			}
			return ok
		}
	}
	return "", nil
}

func isA[T any](cell any) bool {
	_, ok := cell.(T)
	return ok
}

// DateAdvice is for a cell that a spreadsheet took for a date.
const DateAdvice = "A spreadsheet turns 1-3 or 1/8 into a date. Format the column as text, type those cells again, and save."

// dateLike matches 1/3, 2027-01-03, 03.01.2027, 3-Jan, 3 janv. and Jan-03.
var dateLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+/\d+|\d+[-.]\d+[-.]\d+|\d+[-./ ]+\pL{3}|\pL{3,}[-./ ]+\d|\d+月)`)
})

// numberAsDate is stricter, as "12 gold" and "3 lbs." are numbers with units.
var numberAsDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+[-./]\d+[-./]\d+|\d\d?[-/]\pL{3,4}\.?|\pL{3,4}\.?-\d\d?|\d+月.*)$`)
})

func cellAdvice(kind ColumnType, cell any) string {
	text, isText := cell.(string)
	base := kind.Base()
	switch {
	case kind.OneOf != nil:
		return `Write one of those, or add it to the column's "oneOf".`
	case !isText && base == "string":
		return "Put it between double quotes."
	case !isText || base == "string":
		return ""
	case strings.HasPrefix(text, "#"):
		return "This looks like a spreadsheet's error: mend the cell's formula, and save again."
	case source.IsDash(text):
		return "A dash stands for an empty cell, which the type " + Quote(kind.Name+"?") + " allows."
	case base == "dice":
		_, err := dice.Parse(text)
		return "In the expression, at " + err.Error() + "."
	case base == "range" && dateLike().MatchString(text), base == "number" && numberAsDate().MatchString(text):
		return DateAdvice
	case base == "range":
		return "Write both ends as whole numbers, the lower one first."
	case base == "number":
		return "Write the number alone, such as 12, -0.5 or 1/8: no unit, no brackets and, in JSON, no quotes unless it is a fraction."
	case utf8.RuneCountInString(text) == 1:
		// An X means yes among empty cells, and no among ticks.
		return `Write true or false in place of each mark, or give the column the type "string?" and test for the mark in a rule.`
	}
	return "Write true or false: in JSON, without quotes."
}
