package score

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// A csvSheet has a column for each player, and a row for each round or category.
type csvSheet struct {
	*sheetReader
	sheet   *source.Sheet
	header  source.Row
	rows    []source.Row
	labels  int   // the column that names the rows, or -1
	columns []int // for each seat
	numbers source.Numbers

	byCategory bool
	categories categoryNames
	starts     []source.Row // the first row of each round
}

func (r *sheetReader) readCSV(f *source.File, settings Settings) {
	s := &csvSheet{sheetReader: r, labels: -1, categories: r.categoryNames()}
	fit := func(top []source.Row) int {
		_, fit := findHeader(top)
		return fit
	}
	s.sheet = source.ReadSheet(f, fit, 0, &r.diags)
	if s.sheet == nil {
		return
	}
	all := s.sheet.Rows
	top, _ := findHeader(all[:min(len(all), source.TopRows)])
	if top < 0 || s.startsAbove(top) {
		r.diags.Errorf(source.CodeSheetLayout, s.sheet.At(all[0], 0),
			"The sheet has no row of players' names above its scores.").
			Advise("Give each player a column, with the name on top. Write a name that is a number after an apostrophe: '007.")
		return
	}
	s.header, s.rows = all[top], slices.DeleteFunc(all[top+1:], s.readOption)
	maps.Copy(r.game.Options, settings)
	s.byCategory = len(r.ActiveCategories(r.game.Options)) > 0 || len(r.Categories) > 0 && s.namesCategories(0)
	s.findColumns()
	if !s.readPlayers() {
		return
	}
	s.rows = slices.DeleteFunc(s.rows, s.isNoScore)
	s.numbers = s.sheet.Numbers(s.scoreCells, r.mark)
	r.roundAt = func(round int) diag.Place { return s.sheet.At(s.starts[round], s.starts[round].FilledFrom(0)) }
	if s.byCategory {
		s.readCategories()
	} else {
		s.readRounds()
	}
	if !r.diags.HasErrors() {
		s.doubt(all[:top])
	}
}

// startsAbove reports whether a row of scores lies above the supposed header.
func (s *csvSheet) startsAbove(top int) bool {
	return slices.ContainsFunc(s.sheet.Rows[:top], func(row source.Row) bool {
		first := row.FilledFrom(0)
		return isNumber(row.Cells[first]) && row.FilledFrom(first+1) >= 0 && isNumber(row.Cells[row.FilledFrom(first+1)])
	})
}

func isOptionRow(row source.Row) bool {
	return strings.HasPrefix(row.Label(), optionLabel) && row.FilledFrom(row.FilledFrom(0)+1) < 0
}

// readOption takes in a row that an export ends with, and reports whether this is one.
func (s *csvSheet) readOption(row source.Row) bool {
	if !isOptionRow(row) {
		return false
	}
	id, text, _ := strings.Cut(strings.TrimPrefix(unguard(row.Label()), optionLabel), "=")
	value, err := s.ParseOption(id, text)
	s.game.Options[id] = value
	if err != nil && !s.full() {
		s.diags.Errorf(codeBadSheet, s.sheet.At(row, row.FilledFrom(0)), "%v", err)
	}
	return true
}

func (s *csvSheet) readPlayers() bool {
	names := make([]string, len(s.columns))
	for seat, column := range s.columns {
		names[seat] = unguard(s.header.Cell(column))
	}
	s.seat(names, func(seat int) diag.Place {
		if seat < 0 {
			return s.sheet.At(s.header, 0)
		}
		return s.sheet.At(s.header, s.columns[seat])
	})
	return len(names) > 0 && len(names) <= maxPlayers
}

// isNoScore is true for a row of totals, and for one that is labelled and still blank.
func (s *csvSheet) isNoScore(row source.Row) bool {
	if s.labels >= 0 && source.IsTotal(row.Cell(s.labels)) && s.categories.find(row.Cell(s.labels)) == "" {
		return true
	}
	isFilled := func(column int) bool { return row.Cell(column) != "" }
	return row.FilledFrom(len(s.header.Cells)) < 0 && !slices.ContainsFunc(s.columns, isFilled)
}

func (s *csvSheet) scoreCells(yield func(string) bool) {
	for _, row := range s.rows {
		for _, column := range s.columns {
			if !yield(row.Cell(column)) {
				return
			}
		}
	}
}

// readRow hands each score of a row to keep.
func (s *csvSheet) readRow(row source.Row, keep func(seat int, p Points)) {
	if s.sheet.Overflows(row, len(s.header.Cells), &s.diags) {
		return
	}
	for seat, column := range s.columns {
		cell, player := row.Cell(column), s.game.Players[seat]
		fail := func(why string) *diag.Diagnostic {
			return s.diags.Errorf(codeBadSheet, s.sheet.At(row, column), "Row %d, column %q: %s", row.Number, player, why)
		}
		number, ambiguous := s.numbers.Read(cell)
		p, err := readPoints(number, maxDigits)
		switch {
		case ambiguous:
			s.numbers.Ambiguous(row, column, player, "add --decimal %q", &s.diags)
		case cell == "":
			fail("The score is missing.").Advise("Write 0 where a player scored nothing.")
		case number == "":
			fail(quote(cell) + " is not a number.").
				Advise(`Write the score alone, such as 12 or -0.5. A column that labels the rows is headed "Round".`)
		case err != nil:
			fail(err.Error())
		}
		keep(seat, p)
	}
}

func (s *csvSheet) readRounds() {
	s.starts, s.game.Rounds = s.rows, make([]Round, len(s.rows))
	for i := 0; i < len(s.rows) && !s.full(); i++ {
		round := make(Round, len(s.columns))
		s.readRow(s.rows[i], func(seat int, p Points) { round[seat].Points = p })
		s.game.Rounds[i] = round
	}
}

// readCategories starts a new round whenever a category comes again.
func (s *csvSheet) readCategories() {
	active := categoryIDs(s.ActiveCategories(s.game.Options))
	var round Round
	seen := map[string]bool{}
	for _, row := range s.rows {
		if s.full() {
			return
		}
		label := row.Cell(s.labels)
		id := s.categories.find(label)
		if id == "" {
			s.unknownCategory(label, s.sheet.At(row, s.labels))
			continue
		} else if !active[id] {
			continue
		}
		if round == nil || seen[id] {
			round, seen = make(Round, len(s.columns)), map[string]bool{}
			for seat := range round {
				round[seat].Categories = map[string]Points{}
			}
			s.game.Rounds, s.starts = append(s.game.Rounds, round), append(s.starts, row)
		}
		seen[id] = true
		s.readRow(row, func(seat int, p Points) { round[seat].Categories[id] = p })
	}
	s.warnOfGaps()
}

func (s *csvSheet) warnOfGaps() {
	active := s.ActiveCategories(s.game.Options)
	for i, round := range s.game.Rounds {
		if s.diags.HasErrors() || len(s.diags) >= maxFaults {
			return
		}
		for _, category := range active {
			if _, given := round[0].Categories[category.ID]; !given && len(s.diags) < maxFaults {
				s.diags.Warnf(codeDoubtfulSheet, s.roundAt(i),
					"Round %d has no scores for %q, which counts as 0.", i+1, category.Label).
					Advise("Give each category a row in each round. A category that comes again starts the next round.")
			}
		}
	}
}

// categoryNames gives a category's id for its id as written, or for its folded id or label.
type categoryNames map[string]string

func (d *Definition) categoryNames() categoryNames {
	names := categoryNames{}
	for _, category := range slices.Backward(d.Categories) {
		names[source.Fold(category.Label)], names[source.Fold(category.ID)] = category.ID, category.ID
	}
	for _, category := range d.Categories {
		names[category.ID] = category.ID
	}
	return names
}

func (n categoryNames) find(cell string) (id string) {
	if len(n) == 0 || cell == "" {
		return ""
	}
	cell = unguard(cell)
	return cmp.Or(n[cell], n[source.Fold(cell)])
}
