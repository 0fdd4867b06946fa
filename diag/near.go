package diag

import (
	"math/bits"
	"strings"
	"unicode"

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
	wanted := letters(written)
	for _, name := range known {
		if name == written || len(name) > len(written)+least || len(name) < len(written)-least {
			continue
		}
		if has := letters(name); max(bits.OnesCount64(wanted&^has), bits.OnesCount64(has&^wanted)) > least {
			continue // each letter that only one of them has takes an edit
		}
		d := distance(folded, strings.ToLower(name))
		if d < len(folded) && (d < least || d == least && name < best) {
			best, least = name, d
		}
	}
	return best
}

// letters is the set of a name's characters, some of which share a bit.
func letters(name string) (set uint64) {
	const bitCount = 61 // the largest prime that fits
	for _, r := range name {
		set |= 1 << (uint(unicode.ToLower(r)) % bitCount)
	}
	return set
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
