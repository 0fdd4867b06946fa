package chart

import (
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	histogramRows = 60
	lineWidth     = 100
	sketchRows    = 12
	sketchWidth   = 40
	widestColumn  = 64
	sideBySide    = 3 // more series than this continue in a table below
	gutter        = "   "
)

// Histogram gives a summary of each series, and then their chances side by
// side, on one scale. A wide range of values is gathered into rows of several.
func Histogram(series ...Series) string { return histogram(histogramRows, lineWidth, series) }

// Sketch is a Histogram that is small enough for an editor's tooltip.
func Sketch(series ...Series) string { return histogram(sketchRows, sketchWidth, series) }

func histogram(rows, wholeWidth int, series []Series) string {
	l := arrange(series, rows, true)
	var out strings.Builder
	for _, s := range series {
		fmt.Fprintf(&out, "%s: %s", s.title(), s.summary())
		if s.Samples > 0 {
			fmt.Fprintf(&out, " (%d samples; ± is a 95%% margin)", s.Samples)
		}
		out.WriteByte('\n')
	}
	labels := []string{"", "total"}
	for _, r := range l.rows {
		labels = append(labels, l.label(r))
	}
	labelWidth := 0
	for _, label := range labels {
		labelWidth = max(labelWidth, uniseg.StringWidth(label))
	}
	width := min(widestColumn, (wholeWidth-labelWidth)/min(len(series), sideBySide)-len(gutter))
	for first := 0; first < len(series); first += sideBySide {
		var columns [][]string
		for i := first; i < min(first+sideBySide, len(series)); i++ {
			columns = append(columns, column(series[i], l.shares[i], l.peak(), width))
		}
		out.WriteByte('\n')
		for i, label := range labels {
			if i == 0 && len(series) == 1 {
				continue
			}
			line := ""
			for _, cells := range columns {
				line += gutter + cells[i] + padding(cells[i], width)
			}
			line = strings.TrimRight(line, " ")
			if line != "" {
				out.WriteString(padding(label, labelWidth) + label + line + "\n")
			}
		}
	}
	return out.String()
}

// column gives a series' name, its headings, and a cell for each row.
func column(s Series, shares []share, peak float64, width int) []string {
	cell := func(chance, margin, atLeast string) string {
		if s.Samples > 0 {
			return fmt.Sprintf("%7s %6s %8s ", chance, margin, atLeast)
		}
		return fmt.Sprintf("%7s %8s ", chance, atLeast)
	}
	cells := []string{shorten(s.title(), width), cell("chance", "±", "at least")}
	room := max(4, width-uniseg.StringWidth(cells[1]))
	for _, share := range shares {
		var chance, margin, atLeast string
		if share.possible {
			chance = percent(share.chance, !share.anyBelow && !share.anyOver)
			margin = hundredths(100 * s.margin(share.chance))
		}
		if share.possible || share.anyOver {
			atLeast = percent(share.atLeast, !share.anyBelow)
		}
		cells = append(cells, cell(chance, margin, atLeast)+bar(share.chance/peak*float64(room)))
	}
	return cells
}

// percent shows a chance that is not zero. It never rounds one to never or always.
func percent(chance float64, certain bool) string {
	switch {
	case certain:
		return "100.00%"
	case chance < 0.00005:
		return "<0.01%"
	case chance >= 0.99995-1e-12:
		return ">99.99%"
	}
	return hundredths(100*chance) + "%"
}

func bar(length float64) string {
	eighths := int(math.Round(8 * length))
	return strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func padding(text string, width int) string {
	return strings.Repeat(" ", max(0, width-uniseg.StringWidth(text)))
}

func shorten(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	end := 0
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		width -= letters.Width()
		if width < 1 {
			break
		}
		_, end = letters.Positions()
	}
	return text[:end] + "…"
}
