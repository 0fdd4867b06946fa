package icons

import (
	"strings"
	"testing"
)

func TestEveryIconIsFound(t *testing.T) {
	found := 0
	for line := range strings.Lines(pack) {
		if name, body, ok := strings.Cut(line, "\t"); ok {
			if svg, _ := SVG(name); !strings.HasSuffix(svg, strings.TrimSpace(body)+"</svg>") {
				t.Errorf("%s gave %s", name, svg)
			}
			found++
		}
	}
	if found < 1500 || !strings.Contains(pack, "ISC License") {
		t.Errorf("the pack has %d icons, or lacks its licence", found)
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]bool{
		"TreePine": true, "tree-pine": true, "TreePineIcon": true, "dice-6": true, "Home": true, "Waves": true,
		"": false, "#": false, "TreePin": false, "Zzz": false,
	} {
		if Has(name) != want {
			t.Errorf("Has(%q) is not %v", name, want)
		}
	}
	if got := Nearest("tree-pnie"); got != "TreePine" {
		t.Errorf("nearest is %q", got)
	}
}
