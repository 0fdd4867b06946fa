package diag

import (
	"fmt"
	"testing"
)

func TestASpellerFindsASlipAnywhereInALongList(t *testing.T) {
	var known []string
	for i := range 20_000 {
		known = append(known, fmt.Sprintf("%s %d of the %s", []string{"Moon blade", "Ash bow"}[i%2], i, []string{"north", "deep", "wilds"}[i%3]))
	}
	speller := NewSpeller(known)
	for written, want := range map[string]string{
		"Noon blade 12346 of the deep": "Moon blade 12346 of the deep",
		"Moon blade 12346 of the depe": "Moon blade 12346 of the deep",
		"ash bow 777 of the NORTH":     "Ash bow 777 of the north",
		"Ash bow 777of the north":      "Ash bow 777 of the north",
		"Lantern":                      "",
	} {
		if got := speller.Nearest(written); got != want {
			t.Errorf("%q is near %q, want %q", written, got, want)
		}
	}
}
