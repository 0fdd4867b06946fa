package score

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// optionLabel starts a row that gives an option's value, as ID=VALUE.
const optionLabel = "Option: "

// ExportCSV writes a sheet that spreadsheets open and [Definition.ReadSheet] reads back: the rounds
// that count, the totals, and the options that are not at their default. No name can act as a formula.
// In a game with categories, a score that is one number is written under the first.
func (d *Definition) ExportCSV(w io.Writer, g *Game) error {
	t, err := d.Tally(g)
	if err != nil {
		return err
	}
	var rows [][]string
	add := func(label string, cell func(seat int) string) {
		row := []string{label}
		for seat := range g.Players {
			row = append(row, cell(seat))
		}
		rows = append(rows, row)
	}
	active, names, corner := d.ActiveCategories(g.Options), d.categoryNames(), "Round"
	if len(active) > 0 {
		corner = "Category"
	}
	add(corner, func(seat int) string { return guard(g.Players[seat]) })
	for r, steps := range t.Steps {
		if len(active) == 0 {
			add(strconv.Itoa(r+1), func(seat int) string { return steps[seat].Score.String() })
		}
		for i, category := range active {
			label := guard(category.Label)
			if names.find(label) != category.ID {
				label = guard(category.ID)
			}
			add(label, func(seat int) string {
				entry := g.Rounds[r][seat]
				if entry.Categories == nil && i == 0 {
					return entry.Points.String()
				}
				return entry.Categories[category.ID].String()
			})
		}
	}
	if names.find("Total") == "" {
		slices.SortFunc(t.Standings, func(a, b Standing) int { return a.Seat - b.Seat })
		add("Total", func(seat int) string { return t.Standings[seat].Total.String() })
	}
	for _, option := range d.Options {
		if value := option.Value(g.Options); value != option.Default {
			add(guard(optionLabel+option.ID+"="+Text(value)), func(int) string { return "" })
		}
	}
	if _, err := io.WriteString(w, "\ufeff"); err != nil { // without it, Excel does not expect UTF-8
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

// formulaStart matches the places where a spreadsheet may start a cell, whichever separator
// it expects, that are followed by the start of a formula or by the guard itself.
var formulaStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[;\t\r\n])([ "]*['=+\-@＝＋－＠])`)
})

// guard puts an apostrophe before text that a spreadsheet, or ReadSheet, would take for something else.
func guard(text string) string {
	guarded := formulaStart().ReplaceAllString(text, "$1'$2")
	if !strings.HasPrefix(guarded, "'") && (isNumber(text) || isAside(text)) {
		return "'" + guarded
	}
	return guarded
}

// unguard undoes guard, and leaves alone an apostrophe that guard would not have put there.
func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	text := strings.TrimPrefix(strings.NewReplacer(";'", ";", "\t'", "\t", "\n'", "\n").Replace(cell), "'")
	if guard(text) == cell {
		return text
	}
	return cell
}
