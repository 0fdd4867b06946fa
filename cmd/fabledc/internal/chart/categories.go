package chart

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
)

// A Category is a value that is no number, and how many samples had it.
type Category struct {
	Label string
	Count int
}

// Categories gives the chance and margin of each category, in the given order
// and in the Histogram's manner. Those that do not fit its rows share the last.
func Categories(name string, categories []Category) string {
	const labelRoom, barRoom = 40, 40
	s := Series{Name: name}
	var rows []Category
	for i, c := range categories {
		s.Samples += c.Count
		if i < histogramRows {
			rows = append(rows, Category{shorten(Series{Name: c.Label}.title(), labelRoom), c.Count})
		} else {
			last := &rows[histogramRows-1]
			last.Label = fmt.Sprintf("(%d others)", i+2-histogramRows)
			last.Count += c.Count
		}
	}
	width, peak := len("value"), 1
	for _, row := range rows {
		width, peak = max(width, uniseg.StringWidth(row.Label)), max(peak, row.Count)
	}
	var out strings.Builder
	line := func(label, chance, margin, bar string) {
		text := fmt.Sprintf("%s%s%s%7s %6s %s", label, padding(label, width), gutter, chance, margin, bar)
		out.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	fmt.Fprintf(&out, "%s (%d samples; ± is a 95%% margin)\n\n", s.title(), s.Samples)
	line("value", "chance", "±", "")
	for _, row := range rows {
		chance := float64(row.Count) / float64(s.Samples)
		length := barRoom * float64(row.Count) / float64(peak)
		line(row.Label, percent(chance, row.Count == s.Samples), hundredths(100*s.margin(chance)), bar(length))
	}
	return out.String()
}
