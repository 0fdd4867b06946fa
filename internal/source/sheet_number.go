package source

import (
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
	if strings.ContainsFunc(cell, func(r rune) bool { return r > 127 }) {
		if strings.ContainsFunc(cell, isOtherNumber) {
			return Numeral{}
		}
		cell = strings.Map(plainSign, norm.NFKC.String(cell))
	}
	return Numeral{reading(cell, '.', ','), reading(cell, ',', '.')}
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

func reading(text string, mark, otherMark byte) string {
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
	whole, decimals := text, ""
	if at := strings.IndexByte(text, mark); at >= 0 {
		whole, decimals = text[:at], text[at+1:]
	}
	if whole == "" && decimals == "" || !isDigits(decimals) {
		return ""
	}
	if !isDigits(whole) {
		if whole = ungroup(whole, otherMark); whole == "" || exponent != "" {
			return ""
		}
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		whole = "0"
	}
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

// Numbers reads the numbers of one sheet.
type Numbers struct {
	sheet *Sheet
	marks func() (point, comma bool) // the decimal marks that the sheet is seen to use
}

// Numbers takes all the cells that should hold numbers. It looks at them
// only if one, such as 1.234, needs the others to show what it means.
func (s *Sheet) Numbers(cells iter.Seq[string]) Numbers {
	return Numbers{s, sync.OnceValues(func() (point, comma bool) {
		for cell := range cells {
			n := ReadNumeral(cell)
			point = point || n.Point != "" && n.Comma == ""
			comma = comma || n.Comma != "" && n.Point == ""
		}
		return point, comma
	})}
}

// Read returns a cell's number in the notation of JSON. It returns "" for a cell that is no
// number, and also, with ambiguous set, for one whose meaning the sheet does not settle.
func (n Numbers) Read(cell string) (number string, ambiguous bool) {
	numeral := ReadNumeral(cell)
	if sure := numeral.Sure(); sure != "" || !numeral.IsNumber() {
		return sure, false
	}
	// A spreadsheet separates by commas where its decimal mark is a point, and by semicolons where
	// it is a comma. That vouches for decimals in that mark, but is too weak to make thousands of the other.
	point, comma := n.marks()
	point = point || n.sheet.separator == ',' && strings.Contains(cell, ".")
	comma = comma || n.sheet.separator == ';' && strings.Contains(cell, ",")
	switch {
	case point == comma:
		return "", true
	case point:
		return numeral.Point, false
	}
	return numeral.Comma, false
}

// Ambiguous reports a cell that Read found so. Its column is named as the message should show it.
func (n Numbers) Ambiguous(row Row, column int, name string, diags *diag.List) {
	cell := row.Cell(column)
	numeral := ReadNumeral(cell)
	whole, decimal := numeral.Point, numeral.Comma
	if strings.Contains(whole, ".") {
		whole, decimal = decimal, whole
	}
	diags.Errorf(codeAmbiguousNumber, n.sheet.At(row, column),
		"Row %d, column %q: %s is ambiguous. It is %s if the mark parts thousands and %s if it is a decimal mark, and the file does not show which.",
		row.Number, name, cell, whole, decimal).
		Advise("Write %s for the whole number, or %s0 for the decimal one.", whole, cell)
}
