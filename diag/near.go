package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the comparison, whose cost is the product of two lengths.
const longestName = 80

// Nearest returns the known name that written most likely misspells, or "".
// Of equally near names it takes the first in alphabetical order.
func Nearest(written string, known []string) string {
	if len(written) > longestName {
		return ""
	}
	folded := strings.ToLower(written)
	best, least := "", max(1, len(folded)/3)+1
	for _, name := range known {
		if name == written || len(name) > len(written)+least || len(name) < len(written)-least {
			continue
		}
		d := distance(folded, strings.ToLower(name))
		if d < len(folded) && (d < least || d == least && name < best) {
			best, least = name, d
		}
	}
	return best
}

// distance counts edits, taking two swapped neighbours as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d != 2 || len(a) != len(b) {
		return d
	}
	i := 0
	for a[i] == b[i] {
		i++
	}
	if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return 1
	}
	return d
}
