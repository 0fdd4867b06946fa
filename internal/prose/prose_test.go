package prose

import "testing"

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0, "step"), "0 steps"},
		{Count(1, "step"), "1 step"},
		{CountAs(2, "entry", "entries"), "2 entries"},
		{Cut("lamp", 4), "lamp"},
		{Cut("lamps", 4), "lamp…"},
		{Cut("épée", 1), "é…"},
		{List([]string{"a", "b"}, 2), "a, b"},
		{List([]string{"a", "b", "c"}, 2), "a, b, …"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
