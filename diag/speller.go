package diag

import (
	"cmp"
	"slices"
)

// neighbours is how many names on each side of a written one a Speller compares with it, in each order.
const neighbours = 500

// A Speller is [Nearest] for a list that may be long, and searched often. A typo leaves the start or
// the end of a name as it was, so it looks only among the names that start or end most like the written one.
type Speller struct{ byStart, byEnd []string }

// NewSpeller keeps the list, and sorts it.
func NewSpeller(known []string) *Speller {
	s := &Speller{known, slices.Clone(known)}
	slices.SortFunc(s.byStart, compareStarts)
	slices.SortFunc(s.byEnd, compareEnds)
	return s
}

// Nearest returns the known name that written most likely misspells, or "".
func (s *Speller) Nearest(written string) string {
	if len(s.byStart) <= 4*neighbours {
		return Nearest(written, s.byStart)
	}
	return Nearest(written, slices.Concat(around(s.byStart, written, compareStarts), around(s.byEnd, written, compareEnds)))
}

func around(sorted []string, written string, compare func(a, b string) int) []string {
	at, _ := slices.BinarySearchFunc(sorted, written, compare)
	return sorted[max(at-neighbours, 0):min(at+neighbours, len(sorted))]
}

// caseBit is all that tells the two cases of an ASCII letter apart.
const caseBit = 0x20

func compareStarts(a, b string) int {
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(a[i]|caseBit, b[i]|caseBit); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

func compareEnds(a, b string) int {
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(a[len(a)-1-i]|caseBit, b[len(b)-1-i]|caseBit); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}
