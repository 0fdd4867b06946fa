package score

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"fabled.example/fabledc/internal/source"
)

// optionLabel starts a row that gives an option's value, as ID=VALUE.
const optionLabel = "Option: "

// ExportCSV writes a sheet that spreadsheets open and [Definition.ReadSheet] reads back: the rounds
// that count, the totals, and the options that are not at their default. No name can act as a formula.
// In a game with categories, a score that is one number is written under the first.
func (d *Definition) ExportCSV(w io.Writer, g *Game) error { return d.ExportCSVIn(w, g, "en") }

// ExportCSVIn is ExportCSV with the separator and the decimal mark that spreadsheets expect in a language.
// That is a tag such as fr-CA, or an Accept-Language header. One that is not known counts as English.
func (d *Definition) ExportCSVIn(w io.Writer, g *Game, language string) error {
	t, err := d.Tally(g)
	if err != nil {
		return err
	}
	style := styleOf(language)
	if _, err := io.WriteString(w, "\ufeff"); err != nil { // without it, Excel does not expect UTF-8
		return err
	}
	out := csv.NewWriter(w)
	out.Comma, out.UseCRLF = style.separator, true
	return out.WriteAll(d.exportRows(g, t, style))
}

func (d *Definition) exportRows(g *Game, t *Tally, style csvStyle) (rows [][]string) {
	add := func(label string, cell func(seat int) string) {
		row := []string{label}
		for seat := range g.Players {
			row = append(row, cell(seat))
		}
		rows = append(rows, row)
	}
	active, names := d.ActiveCategories(g.Options), d.categoryNames()
	corner := "Round"
	if len(active) > 0 {
		corner = "Category"
	}
	add(corner, func(seat int) string { return guard(g.Players[seat]) })
	for r, steps := range t.Steps {
		if len(active) == 0 {
			add(strconv.Itoa(r+1), func(seat int) string { return style.number(steps[seat].Score) })
		}
		for i, category := range active {
			label := guard(category.Label)
			if names.find(label) != category.ID {
				label = guard(category.ID)
			}
			add(label, func(seat int) string {
				entry := g.Rounds[r][seat]
				if entry.Categories == nil && i == 0 {
					return style.number(entry.Points)
				}
				return style.number(entry.Categories[category.ID])
			})
		}
	}
	if names.find("Total") == "" {
		slices.SortFunc(t.Standings, func(a, b Standing) int { return a.Seat - b.Seat })
		add("Total", func(seat int) string { return style.number(t.Standings[seat].Total) })
	}
	for _, option := range d.Options {
		if value := option.valueIn(g.Options); value != option.Default {
			add(guard(optionLabel+option.ID+"="+Text(value)), func(int) string { return "" })
		}
	}
	return rows
}

// A csvStyle is how the spreadsheets of one language save CSV.
type csvStyle struct {
	separator rune
	mark      string // the decimal one
}

func styleOf(languages string) csvStyle {
	tag := language.English
	if tags, _, _ := language.ParseAcceptLanguage(languages); len(tags) > 0 {
		tag = tags[0]
	}
	if strings.Contains(message.NewPrinter(tag).Sprint(0.5), ",") {
		return csvStyle{';', ","}
	}
	// Switzerland and Liechtenstein write a decimal point, and semicolons all the same.
	if region, _ := tag.Region(); region.String() == "CH" || region.String() == "LI" {
		return csvStyle{';', "."}
	}
	return csvStyle{',', "."}
}

// number writes 1.125 as 1.1250, which no reader can take for thousands.
func (s csvStyle) number(p Points) string {
	text := strings.Replace(p.String(), ".", s.mark, 1)
	if source.ReadNumeral(text).Sure() == "" {
		return text + "0"
	}
	return text
}

// formulaStart matches the places where a spreadsheet may start a cell, whichever separator
// it expects, that are followed by the start of a formula or by the guard itself.
var formulaStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[,;\t\r\n])([ "]*['=+\-@＝＋－＠])`)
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
	text := strings.TrimPrefix(strings.NewReplacer(",'", ",", ";'", ";", "\t'", "\t", "\n'", "\n").Replace(cell), "'")
	if guard(text) == cell {
		return text
	}
	return cell
}
