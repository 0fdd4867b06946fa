package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// A Contrast is how well one slot's colour reads on another's.
type Contrast struct {
	Text       string  `json:"text"`
	Background string  `json:"background"`
	Ratio      float64 `json:"ratio"`
}

// plainColor is what base.css gives a sheet whose skin leaves the slot unset.
func plainColor(slot string, mode skin.Mode) string {
	both := map[string][2]string{"surface": {"#fcf9f1", "#1f1f24"}, "text": {"#29211a", "#ede6d6"}, "primary": {"#9a3324", "#eaa963"}}[slot]
	if mode == skin.Dark {
		return both[1]
	}
	return both[0]
}

// PoorContrasts lists the colours that are hard to read together: among the documented slots, and wherever a layout pairs them.
func (p *Pen) PoorContrasts() (poor []Contrast) {
	pairs := [][2]string{
		{"text", "surface"}, {"muted", "surface"}, {"primary", "surface"},
		{"text", "panel"}, {"muted", "panel"}, {"on_primary", "primary"},
	}
	var visit func(layout *rulebook.Node, text, background string)
	visit = func(layout *rulebook.Node, text, background string) {
		text = cmp.Or(strings.TrimPrefix(layout.Color, "skin."), text)
		background = cmp.Or(strings.TrimPrefix(layout.Background, "skin."), background)
		pair := [2]string{text, background}
		if layout.Children == nil && layout.Type != "media" && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
		for _, child := range layout.Children {
			visit(child, text, background)
		}
	}
	for _, f := range p.Book.Frameworks {
		for _, frame := range f.Drawn() {
			visit(frame.Layout, "text", "surface")
		}
	}
	shown := func(slot string) string { return cmp.Or(p.color(slot), plainColor(slot, p.Look.Theme)) }
	for _, pair := range pairs {
		if ratio, ok := skin.Contrast(shown(pair[0]), shown(pair[1]), p.Look.Theme); ok && ratio < skin.MinContrast {
			poor = append(poor, Contrast{pair[0], pair[1], math.Floor(ratio*10) / 10})
		}
	}
	return poor
}
