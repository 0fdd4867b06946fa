package chart

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

const (
	figureRows  = 120
	roomyRows   = 40 // so few need no tails cut
	figureWidth = 720.0
	pageMargin  = 24.0
	plotLeft    = 64.0
	plotRight   = figureWidth - pageMargin
	legendLine  = 24.0
	widestBar   = 72
	labelPitch  = 23 // the least room for a row in which a bar has a label
	dotPitch    = 20 // and in which a line has a dot
	ink         = "#222222"
	faintInk    = "#666666"
	ruleInk     = "#e2e2e2"
)

// Where the two panels lie, in pixels below the legend.
const (
	chancesTop, chancesHeight = 48, 210
	atLeastTop, atLeastHeight = 326, 120
	panelsHeight              = 490
)

// The colours stay apart for colour-blind readers, and the dashes in grey print.
var (
	colours = [...]string{"#2b5d8a", "#d1661d", "#2e8b6a", "#a3497f", "#b08900", "#444444"}
	dashes  = [...]string{"none", "7 4", "1.5 4", "10 4 1.5 4", "3 3"}
)

type figure struct {
	layout
	out strings.Builder
}

// SVG gives a figure for print: the chance of each total, above the chance of
// rolling at least that total. One series is drawn as bars, several as lines.
func SVG(series ...Series) string {
	f := figure{layout: arrange(series, figureRows, false)}
	note := f.cutTails()
	top := pageMargin + legendLine*float64(len(series))
	height := top + panelsHeight
	f.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" role="img" `+
		`font-family="Georgia, 'Times New Roman', serif" font-size="12" fill="%s">`, figureWidth, height, ink)
	var names []string
	for _, s := range series {
		names = append(names, s.title())
	}
	f.printf(`<title>Odds of %s</title>`, html.EscapeString(strings.Join(names, ", ")))
	f.printf(`<rect width="%g" height="%g" fill="#ffffff"/>`, figureWidth, height)
	f.legend(series)

	heading := "Chance of each total"
	if size := f.rowSize(); size > f.step {
		heading = "Chance of each range of " + f.text(size)
	}
	chances := f.panel(heading, top+chancesTop, chancesHeight, f.peak())
	if len(series) == 1 {
		f.bars(chances)
	} else {
		f.lines(chances, func(s share) (float64, bool) { return s.chance, s.possible || s.anyBelow && s.anyOver })
	}
	f.lines(f.panel("Chance of this total or more", top+atLeastTop, atLeastHeight, 1), func(s share) (float64, bool) {
		return s.atLeast, s.possible || s.anyOver
	})
	if note != "" {
		f.printf(`<text x="%g" y="%g" text-anchor="end" font-size="10" font-style="italic" fill="%s">%s</text>`,
			plotRight, height-8, faintInk, note)
	}
	f.printf(`</svg>`)
	return f.out.String()
}

func (f *figure) printf(format string, args ...any) { fmt.Fprintf(&f.out, format+"\n", args...) }

// cutTails removes the rows at each end that are too unlikely to see, when there
// are enough of them to crowd the rest. It returns a note that says so.
func (f *figure) cutTails() string {
	visible := func(i int) bool {
		return !f.rows[i].tail && (len(f.rows) <= roomyRows || slices.ContainsFunc(f.shares, func(s []share) bool {
			return s[i].atLeast > tailChance && s[i].atLeast-s[i].chance < 1-tailChance
		}))
	}
	from, to := 0, len(f.rows)
	for !visible(from) {
		from++
	}
	for !visible(to - 1) {
		to--
	}
	var ends []string
	if from > 0 {
		ends = append(ends, "below "+typeset(f.text(f.rows[from].lo)))
	}
	if to < len(f.rows) {
		ends = append(ends, "above "+typeset(f.text(f.rows[to-1].hi)))
	}
	f.rows = f.rows[from:to]
	for i := range f.shares {
		f.shares[i] = f.shares[i][from:to]
	}
	if ends == nil {
		return ""
	}
	return fmt.Sprintf("Totals %s are not shown; together their chance is at most %g%%.",
		strings.Join(ends, " and "), 100*tailChance*float64(len(ends)))
}

func (f *figure) rowSize() (size int64) {
	for _, r := range f.rows {
		size = max(size, r.hi-r.lo+f.step)
	}
	return size
}

func (f *figure) legend(series []Series) {
	for i, s := range series {
		x, y, size := pageMargin, 34+legendLine*float64(i), 20
		if len(series) > 1 {
			f.printf(`<path d="M%g %gh30" %s/>`, x, y-5, stroke(i))
			x, size = plotLeft, 15
		}
		summary := typeset(s.summary())
		const summaryLetter, titleLetter = 6.5, 0.68 // their usual widths, in pixels and in ems
		room := (plotRight - x - summaryLetter*float64(len(summary))) / (titleLetter * float64(size))
		f.printf(`<text x="%g" y="%g" font-size="%d" font-weight="bold">%s</text>`,
			x, y, size, html.EscapeString(shorten(s.title(), int(room))))
		f.printf(`<text x="%g" y="%g" text-anchor="end" fill="%s">%s</text>`, plotRight, y, faintInk, summary)
	}
}

// typeset gives numbers a true minus sign.
func typeset(text string) string { return strings.ReplaceAll(text, "-", "−") }

func stroke(series int) string {
	const line = `stroke-width="2" stroke-linecap="round" stroke-linejoin="round"`
	return fmt.Sprintf(`fill="none" stroke="%s" `+line+` stroke-dasharray="%s"`,
		colours[series%len(colours)], dashes[series%len(dashes)])
}

// An axis turns a chance into a height on the page.
type axis struct{ baseline, perChance float64 }

func (a axis) y(chance float64) float64 { return a.baseline - float64(chance*a.perChance) }

func (f *figure) pitch() float64 { return (plotRight - plotLeft) / float64(len(f.rows)) }

func (f *figure) x(row int) float64 { return plotLeft + float64(f.pitch()*(float64(row)+0.5)) }

// panel draws a heading, the rules and both scales, for chances up to peak.
func (f *figure) panel(heading string, top, height, peak float64) axis {
	const million = 1e6
	reach := math.Round(peak * million)
	step := float64(roundUp(int64(math.Ceil(reach / 6))))
	rules := math.Ceil(reach / step)
	a := axis{top + height, height * million / (rules * step)}
	f.printf(`<text x="24" y="%g" font-size="13" font-style="italic">%s</text>`, top-22, heading)
	for i := range int(rules) + 1 {
		colour, y := ruleInk, a.y(float64(i)*step/million)
		if i == 0 {
			colour = faintInk
		}
		f.printf(`<path d="M%g %.1fH%g" stroke="%s"/>`, plotLeft, y, plotRight, colour)
		f.printf(`<text x="%g" y="%.1f" text-anchor="end" font-size="11" fill="%s">%s%%</text>`,
			plotLeft-8, y+4, faintInk, decimal(float64(i)*step*100/million))
	}
	f.totals(a.baseline)
	return a
}

// totals labels as many rows as fit, choosing round ones.
func (f *figure) totals(baseline float64) {
	longest := max(len(f.text(f.rows[0].lo)), len(f.text(f.rows[len(f.rows)-1].lo)))
	every := roundUp(int64(math.Ceil(float64(10+8*longest) / f.pitch())))
	size := f.rowSize()
	for i, r := range f.rows {
		if every > 1 && modulo(r.lo, every*size) >= size {
			continue
		}
		f.printf(`<path d="M%.1f %gv4" stroke="%s"/>`, f.x(i), baseline, faintInk)
		f.printf(`<text x="%.1f" y="%g" text-anchor="middle">%s</text>`, f.x(i), baseline+18, typeset(f.text(r.lo)))
	}
}

func (f *figure) bars(a axis) {
	width := min(0.8*f.pitch(), widestBar)
	for i, s := range f.shares[0] {
		if !s.possible {
			continue
		}
		y := a.y(s.chance)
		f.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`,
			f.x(i)-width/2, y, width, a.baseline-y, colours[0])
		if f.pitch() < labelPitch {
			continue
		}
		label := fmt.Sprintf("%.1f", math.Round(1000*s.chance+1e-9)/10)
		if s.chance < 0.0005 {
			label = "&lt;0.1"
		}
		f.printf(`<text x="%.1f" y="%.1f" text-anchor="middle" font-size="10">%s</text>`, f.x(i), y-5, label)
	}
}

// lines draws each series through the rows for which it has a chance to show.
func (f *figure) lines(a axis, chanceOf func(share) (float64, bool)) {
	for series, shares := range f.shares {
		var points []string
		for i, s := range shares {
			chance, ok := chanceOf(s)
			if !ok {
				continue
			}
			points = append(points, fmt.Sprintf("%.1f,%.1f", f.x(i), a.y(chance)))
			if alone := !s.anyBelow && !s.anyOver; alone || s.possible && f.pitch() >= dotPitch {
				f.printf(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s"/>`, f.x(i), a.y(chance), colours[series%len(colours)])
			}
		}
		f.printf(`<polyline points="%s" %s/>`, strings.Join(points, " "), stroke(series))
	}
}
