package source

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var fraction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?) *(?:(\d+) +)?(\d+) ?[/⁄∕] ?(\d+)$`)
})

// ReadFraction reads a number as books print it: 1/8, 1 1/2, ½ or 1½.
func ReadFraction(cell string) (n float64, ok bool) {
	// Normalising 1½ would give 11⁄2, so the whole part is set apart first.
	if at := strings.IndexFunc(cell, isOtherNumber); at >= 0 {
		cell = strings.TrimSpace(cell[:at] + " " + cell[at:])
	}
	parts := fraction().FindStringSubmatch(strings.Map(plainSign, norm.NFKC.String(cell)))
	if parts == nil {
		return 0, false
	}
	whole, _ := strconv.ParseFloat(parts[2], 64)
	above, _ := strconv.ParseFloat(parts[3], 64)
	below, _ := strconv.ParseFloat(parts[4], 64)
	if below == 0 {
		return 0, false
	}
	n = (whole*below + above) / below
	if parts[1] == "-" && n != 0 {
		n = -n
	}
	return n, true
}

// IsDash reports whether a cell holds only dashes of any kind, which books print and people type for "none".
func IsDash(cell string) bool {
	isDash := func(r rune) bool { return r == '-' || r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) }
	return cell != "" && strings.TrimLeftFunc(cell, isDash) == ""
}
