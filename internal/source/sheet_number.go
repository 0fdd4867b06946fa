package source

import (
	"cmp"
	"iter"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
)

const codeAmbiguousNumber diag.Code = "ambiguous-number"

// A Numeral is a cell read as a number, once with a point and once with a comma for its
// decimal mark. Each reading is in the notation of JSON, or empty where it makes no sense.
type Numeral struct{ Point, Comma string }

// ReadNumeral reads digits with a sign, groups of thousands, decimals and an exponent, each optional.
func ReadNumeral(cell string) Numeral {
	if strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII }) {
		if strings.ContainsFunc(cell, isOtherNumber) {
			return Numeral{}
		}
		cell = strings.Map(plainSign, norm.NFKC.String(cell))
	}
	return Numeral{reading(cell, ".", ','), reading(cell, ",", '.')}
}

// isOtherNumber is true for ² and ①, which NFKC would turn into digits of the number before them.
func isOtherNumber(r rune) bool { return unicode.In(r, unicode.No, unicode.Nl) }

func plainSign(r rune) rune {
	switch {
	case unicode.Is(unicode.Dash, r):
		return '-'
	case r == '’':
		return '\''
	}
	return r
}

// IsNumber reports whether either reading makes sense.
func (n Numeral) IsNumber() bool { return n.Point != "" || n.Comma != "" }

// Sure returns the number if it has one reading only, and otherwise "".
func (n Numeral) Sure() string {
	if n.Point == "" {
		return n.Comma
	} else if n.Comma == "" || n.Comma == n.Point {
		return n.Point
	}
	return ""
}

func reading(text, mark string, otherMark byte) string {
	sign, exponent := "", ""
	if text != "" && (text[0] == '-' || text[0] == '+') {
		sign, text = strings.TrimPrefix(text[:1], "+"), text[1:]
	}
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		text, exponent = text[:e], text[e:]
		power := exponent[1:]
		if power != "" && (power[0] == '-' || power[0] == '+') {
			power = power[1:]
		}
		if power == "" || !isDigits(power) {
			return ""
		}
	}
	whole, decimals, _ := strings.Cut(text, mark)
	if whole == "" && decimals == "" || !isDigits(decimals) {
		return ""
	}
	if !isDigits(whole) {
		whole = ungroup(whole, otherMark)
		if whole == "" || exponent != "" {
			return ""
		}
	}
	whole = cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if decimals == "" {
		return sign + whole + exponent
	}
	return sign + whole + "." + decimals + exponent
}

// ungroup takes the marks out of 1,234,567, or returns "" if they do not part thousands.
func ungroup(text string, otherMark byte) string {
	first := len(text) % 4
	if first == 0 || first == len(text) || text[0] == '0' {
		return ""
	}
	mark := text[first]
	if mark != otherMark && mark != ' ' && mark != '\'' {
		return ""
	}
	for i := range len(text) {
		if between := i%4 == first; between && text[i] != mark || !between && !isDigits(text[i:i+1]) {
			return ""
		}
	}
	return strings.ReplaceAll(text, string(rune(mark)), "")
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

// A DecimalMark is "." or ",". It is empty where nobody has said which a sheet uses.
type DecimalMark string

// Valid reports whether the mark is one of those three.
func (m DecimalMark) Valid() bool { return m == "" || m == "." || m == "," }

// Numbers reads the numbers of one sheet.
type Numbers struct {
	sheet *Sheet
	mark  func() DecimalMark
}

// Numbers takes all the cells that should hold numbers. It looks at them only
// if one, such as 1.234, can be read both ways and no mark is stated.
// The separator is no evidence: LibreOffice writes a German 1.500 between commas.
func (s *Sheet) Numbers(cells iter.Seq[string], stated DecimalMark) Numbers {
	return Numbers{s, sync.OnceValue(func() DecimalMark {
		if stated != "" {
			return stated
		}
		return markOf(cells)
	})}
}

// markOf gives the decimal mark that cells are seen to use, if there is just one.
func markOf(cells iter.Seq[string]) DecimalMark {
	var point, comma bool
	for cell := range cells {
		n := ReadNumeral(cell)
		point = point || n.Point != "" && n.Comma == ""
		comma = comma || n.Comma != "" && n.Point == ""
	}
	switch {
	case point == comma:
		return ""
	case point:
		return "."
	}
	return ","
}

// Read returns a cell's number in the notation of JSON. It returns "" for a cell that is no
// number, and also, with ambiguous set, for one whose meaning the sheet does not settle.
func (n Numbers) Read(cell string) (number string, ambiguous bool) {
	numeral := ReadNumeral(cell)
	if sure := numeral.Sure(); sure != "" || !numeral.IsNumber() {
		return sure, false
	}
	switch n.mark() {
	case ".":
		return numeral.Point, false
	case ",":
		return numeral.Comma, false
	}
	return "", true
}

// Ambiguous reports a cell that Read found so. Its column is named as the message should show it.
// stating tells how to state the mark, which it takes as its one argument, as in "add --decimal %q".
func (n Numbers) Ambiguous(row Row, column int, name, stating string, diags *diag.List) {
	cell := row.Cell(column)
	numeral := ReadNumeral(cell)
	whole, decimal := numeral.Point, numeral.Comma
	ifWhole, ifDecimal := ".", ","
	if strings.Contains(whole, ".") {
		whole, decimal = decimal, whole
		ifWhole, ifDecimal = ifDecimal, ifWhole
	}
	diags.Errorf(codeAmbiguousNumber, n.sheet.At(row, column),
		"Row %d, column %q: %s is ambiguous. It is %s if the mark parts thousands and %s if it is a decimal mark, "+
			"and the file does not show which.", row.Number, name, cell, whole, decimal).
		Advise("For the whole number, "+stating+"; for the decimal one, "+stating+".", ifWhole, ifDecimal)
}
