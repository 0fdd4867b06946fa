package rulebook

import (
	"strings"
	"testing"
)

func TestVersionRanges(t *testing.T) {
	for _, c := range []struct{ ranges, in, out string }{
		{"^1.2.3", "1.2.3 1.10.0 1.3.0-beta.1 1.2.3+b5", "1.2.2 1.2.3-rc.1 2.0.0 2.0.0-alpha 10.2.3"},
		{"^0.2.3", "0.2.3 0.2.9", "0.3.0 0.20.0 1.0.0"},
		{"^0.0.3", "0.0.3", "0.0.4 0.0.30"},
		{"^1.0.0-beta.2", "1.0.0-beta.2 1.0.0-beta.10 1.4.0", "1.0.0-beta.1"},
		{"^0", "0.0.1 0.9.0", "1.0.0"},
		{"~1.2.3", "1.2.3 1.2.10", "1.3.0 1.2.2"},
		{"~1", "1.0.0 1.9.0", "2.0.0"},
		{"1.2.3", "1.2.3 1.2.3+b5", "1.2.4 1.2.3-rc.1"},
		{"1.x", "1.0.0 1.9.9", "0.9.0 2.0.0"},
		{"1.2.*", "1.2.7", "1.3.0"},
		{"*", "0.0.1 9.0.0", ""},
		{">= 1.2, <3", "1.2.0 2.9.9", "1.1.9 3.0.0"},
		{">1.2 <=2", "1.3.0 2.9.0", "1.2.9 3.0.0"},
		{"^1.0.0 || ^3.0.0", "1.1.0 3.1.0", "2.0.0"},
	} {
		for versions, want := range map[string]bool{c.in: true, c.out: false} {
			for _, version := range strings.Fields(versions) {
				if fits, readable := VersionFits(version, c.ranges); fits != want || !readable {
					t.Errorf("%s in %s: fits %v, readable %v", version, c.ranges, fits, readable)
				}
			}
		}
	}
	for _, text := range []string{"", "latest", "^", "^1.0.0 ||", "1.2.3.4", "=>1", "1.0.0 - 2.0.0", "^*"} {
		if _, readable := VersionFits("1.0.0", text); readable {
			t.Errorf("%q was read as a range", text)
		}
	}
}

func FuzzVersionFits(f *testing.F) {
	f.Add(">= 1.2, <3 || ^0.0.1-a.b+c")
	f.Fuzz(func(t *testing.T, ranges string) {
		fits, readable := VersionFits("1.2.3", ranges)
		if _, other := VersionFits("0.1.0-rc.1", ranges); fits && !readable || other != readable {
			t.Errorf("%q: fits %v, readable %v and %v", ranges, fits, readable, other)
		}
	})
}
