package source

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which two headers or names count as the same:
// whatever their letter case, their spacing or the width of their letters.
func Fold(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(text)), " "))
}

// Boolean reads TRUE or FALSE as spreadsheets in many languages save them, and as people type them.
func Boolean(cell string) (value, ok bool) {
	switch strings.ToLower(cell) {
	case "true", "vrai", "wahr", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann", "tosi", "prawda", "pravda", "истина",
		"yes", "y", "oui", "ja", "sí", "sì", "si", "sim", "1":
		return true, true
	case "false", "faux", "falsch", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi", "fałsz", "nepravda", "ложь",
		"no", "n", "non", "nein", "nee", "nej", "não", "0":
		return false, true
	}
	return false, false
}

// IsTotal reports whether a cell is the label that people give a row of sums.
func IsTotal(cell string) bool {
	switch strings.TrimRight(Fold(cell), " :") {
	case "total", "totals", "grand total", "sum", "totaux", "total général", "somme", "summe", "gesamt", "totale", "totaal", "suma":
		return true
	}
	return false
}
