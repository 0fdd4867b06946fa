package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/testkit/seeded"
)

func TestDiff(t *testing.T) {
	const golden = "create hero\n  hp = 8\n  ac = 1\n\nhurt()\n  hp: 8 -> 7\n\nrest()\n  hp: 7 -> 8\n"
	for name, c := range map[string]struct {
		from, to, want string
		line           int
	}{
		"a value":       {"7 -> 8", "7 -> 9", "  rest()\n-   hp: 7 -> 8\n+   hp: 7 -> 9", 9},
		"a new step":    {"rest()", "wait()\n\nrest()", "+ wait()", 8},
		"a lost step":   {"hurt()\n  hp: 8 -> 7\n", "", "- hurt()\n-   hp: 8 -> 7", 5},
		"another order": {"  hp = 8\n  ac = 1", "  ac = 1\n  hp = 8", "  create hero\n-   hp = 8\n+   hp = 8", 2},
		"line ends":     {"\n", " \n\n", "", 0},
	} {
		got, line := diff(golden, strings.ReplaceAll(golden, c.from, c.to))
		if got != c.want || line != c.line {
			t.Errorf("%s: line %d of\n%s", name, line, got)
		}
	}
}

func TestDiffAccountsForEveryLine(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a()", "b()", "  x", "  y", "  z"}), 0, 12)
	seeded.Check(t, func(t *rapid.T) {
		old, now := lines.Draw(t, "old"), lines.Draw(t, "now")
		text, _ := diff(strings.Join(old, "\n"), strings.Join(now, "\n"))
		if (text == "") != slices.Equal(old, now) {
			t.Fatalf("the diff is %q", text)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if removed, ok := strings.CutPrefix(line, "- "); ok {
				now = append(now, removed)
			} else if added, ok := strings.CutPrefix(line, "+ "); ok {
				old = append(old, added)
			}
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(old)), slices.Sorted(slices.Values(now))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestLongDiffIsCut(t *testing.T) {
	text, _ := diff("create a", "create a"+strings.Repeat("\n  x", 1000))
	if !strings.HasSuffix(text, "… and 941 more lines") {
		t.Error(text)
	}
}
