package compiler

import (
	"slices"
	"strings"
	"unicode"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// headerWord lets "Max HP" head the column max_hp or maxHp.
func headerWord(text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return r
	}, source.Fold(text))
}

// bareWord lets "Sav. Throws" head the column sav_throws, and "Magic?" the column magic.
func bareWord(text string) string {
	if strings.Trim(text, ",;") != text {
		return headerWord(text) // those part empty columns, and must not make another separator fit
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) {
			return -1
		}
		return r
	}, headerWord(text))
}

// findHeader returns the first of the rows that name the most columns.
func findHeader(top []source.Row, names []string) (index, most int) {
	for i, row := range top {
		words := map[string]bool{}
		for _, cell := range row.Cells {
			words[headerWord(cell)] = true
			words[bareWord(cell)] = true
		}
		matches := 0
		for _, name := range names {
			if words[headerWord(name)] {
				matches++
			}
		}
		if matches > most {
			index, most = i, matches
		}
		if most == len(names) {
			break
		}
	}
	return index, most
}

func (t *sheetTable) matchColumns(names []string) bool {
	byWord, byBareWord, sharing := map[string][]int{}, map[string][]int{}, map[string]int{}
	for _, name := range names {
		sharing[headerWord(name)]++
	}
	for place, cell := range t.header.Cells {
		if word := headerWord(cell); sharing[word] > 0 {
			byWord[word] = append(byWord[word], place)
		} else {
			byBareWord[bareWord(cell)] = append(byBareWord[bareWord(cell)], place)
		}
	}
	used, missing, sound := map[int]bool{}, []string{}, true
	for _, name := range names {
		places := byWord[headerWord(name)]
		if places == nil {
			places = byBareWord[headerWord(name)]
		}
		if sharing[headerWord(name)] > 1 { // only their exact spelling tells such columns apart
			places = slices.DeleteFunc(slices.Clone(places), func(place int) bool { return t.header.Cells[place] != name })
		}
		if len(places) == 0 {
			missing, sound = append(missing, name), false
			continue
		}
		if len(places) > 1 {
			t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, places[1]),
				"Row %d: the header names the column %q twice.", t.header.Number, name).
				Also(t.sheet.At(t.header, places[0]), "It is first named here.").Advise("Rename or delete one of the two.")
			sound = false
		}
		t.places, used[places[0]] = append(t.places, places[0]), true
	}
	t.reportMissing(missing, used)
	if sound {
		t.reportUnused(used)
	}
	return sound
}

func (t *sheetTable) reportMissing(missing []string, used map[int]bool) {
	if len(used) == 0 && len(missing) > 1 {
		t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, 0),
			"None of the first %d rows is a header that names the table's columns.", source.TopRows).
			Also(t.doc.KeyAt("columns"), "The columns are declared here.").
			Advise("Above the data, add a row that has a cell for each of these names: %s.", strings.Join(missing, ", "))
		return
	}
	var spare []string
	for place, cell := range t.header.Cells {
		if cell != "" && !used[place] {
			spare = append(spare, cell)
		}
	}
	for _, name := range missing[:min(len(missing), rulebook.MaxRepeats)] {
		t.reportMissingColumn(name, spare)
	}
}

// reportMissingColumn takes the cells of the header that no column has claimed.
func (t *sheetTable) reportMissingColumn(name string, spare []string) {
	d := t.diags.Errorf(source.CodeSheetLayout, t.sheet.At(t.header, 0),
		"Row %d: the header has no column %q.", t.header.Number, name).
		Also(t.doc.KeyAt("columns", name), "The column is declared here.")
	switch near := diag.Nearest(name, spare); {
	case near != "":
		d.At, d.Near = t.sheet.At(t.header, slices.Index(t.header.Cells, near)), name
		d.Advise(`The sheet says %q. Change either that or the name under "columns".`, near)
	case spare != nil:
		d.Advise(`Add it to the sheet or, under "columns", use one of the header's other names: %s.`,
			prose.List(spare, rulebook.MaxRepeats))
	default:
		d.Advise(`Add it to the sheet, or take it out of "columns".`)
	}
}

func (t *sheetTable) reportUnused(used map[int]bool) {
	filled := make([]bool, len(t.header.Cells))
	for _, row := range t.rows {
		for place, cell := range row.Cells[:min(len(row.Cells), len(filled))] {
			filled[place] = filled[place] || cell != ""
		}
	}
	shown := 0
	for place, name := range t.header.Cells {
		if filled[place] && !used[place] && shown < rulebook.MaxRepeats {
			shown++
			t.diags.Warnf(codeUnusedColumn, t.sheet.At(t.header, place),
				"Column %d, %q, is not one of the table's, so rules cannot read it.", place+1, name).
				Advise(`Declare it under "columns" in %s (a column of notes is "string?"), or delete it.`, t.doc.Path)
		}
	}
}
