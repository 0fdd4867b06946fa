package score

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fabled.example/fabledc/internal/source"
)

func isNumber(cell string) bool { return source.ReadNumeral(cell).IsNumber() }

// findHeader returns the row of names, or -1: the widest with no number in it and with scores right below it.
// fit grows with the number of those scores, and then with the row's width.
func findHeader(top []source.Row) (index, fit int) {
	index, scored, widest := -1, 0, 0
	for i, row := range top {
		if slices.ContainsFunc(row.Cells, isNumber) || isOptionRow(row) {
			continue
		}
		names, scores := 0, 0
		for column, cell := range row.Cells {
			if cell == "" {
				continue
			}
			names++
			if i+1 < len(top) && isNumber(top[i+1].Cell(column)) {
				scores++
			}
		}
		if scored == 0 && scores > 0 || names > widest && (scored == 0 || scores > 0) {
			index, scored, widest = i, scores, names
		}
	}
	const scoreWeight = 1024 // in names
	return index, scored*scoreWeight + widest
}

// roundWord reports whether a header is what people write over the numbers of the rounds,
// and whether it is sure to be, since no player would go by it.
func roundWord(header string) (is, sure bool) {
	switch strings.Trim(source.Fold(header), " .:#") {
	case "round", "rounds", "round no", "round number", "rnd", "n°", "nr", "manche", "manches", "runde", "rodada":
		return true, true
	case "", "no", "turn", "hand", "deal", "game", "tour", "donne", "partie", "ronda", "ronde", "turno":
		return true, false
	}
	return false, false
}

// isAside reports whether a header is that of a column kept beside the players' own.
func isAside(header string) bool {
	switch source.Fold(header) {
	case "date", "note", "notes", "comment", "comments", "remark", "remarks",
		"remarque", "remarques", "commentaire", "commentaires":
		return true
	}
	return source.IsTotal(header)
}

// findColumns tells the column that labels the rows, if there is one, from the players'.
func (s *csvSheet) findColumns() {
	filled := make([]bool, len(s.header.Cells))
	for _, row := range s.rows {
		for column, cell := range row.Cells[:min(len(row.Cells), len(filled))] {
			filled[column] = filled[column] || cell != ""
		}
	}
	var used []int
	for column, name := range s.header.Cells {
		if name != "" && isAside(name) {
			s.diags.Warnf(codeDoubtfulSheet, s.sheet.At(s.header, column),
				"The column %q is not taken for a player's, and is left out.", name).
				Advise("Delete it. For a player of that name, write '%s.", name)
		} else if name != "" || filled[column] {
			used = append(used, column)
		}
	}
	if len(used) > 0 && s.byCategory {
		s.labels = used[max(0, slices.IndexFunc(used, s.namesCategories))]
	} else if i := slices.IndexFunc(used, s.namesRounds); i >= 0 {
		s.labels = used[i]
	}
	s.columns = slices.DeleteFunc(used, func(column int) bool { return column == s.labels })
}

func (s *csvSheet) namesCategories(column int) bool {
	return len(s.rows) > 0 && !isNumber(s.rows[0].Cell(column)) && s.categories.find(s.rows[0].Cell(column)) != ""
}

// namesRounds is true under a word for rounds, unless that may head a player's scores
// and the column looks like them, and for cells such as "Round 1" under any header.
func (s *csvSheet) namesRounds(column int) bool {
	if is, sure := roundWord(s.header.Cell(column)); is {
		hasNumber := func(row source.Row) bool { return isNumber(row.Cell(column)) }
		return sure || s.countsUp(column) || !slices.ContainsFunc(s.rows, hasNumber)
	}
	for i, row := range s.rows {
		word, numbered := strings.CutSuffix(row.Cell(column), strconv.Itoa(i+1))
		if !(numbered && strings.IndexFunc(word, unicode.IsLetter) == 0 || source.IsTotal(row.Cell(column))) {
			return false
		}
	}
	return len(s.rows) > 1
}

func (s *csvSheet) countsUp(column int) bool {
	start := 1
	if len(s.rows) > 0 && s.rows[0].Cell(column) == "0" {
		start = 0
	}
	for i, row := range s.rows {
		if cell := row.Cell(column); cell != strconv.Itoa(start+i) && !source.IsTotal(cell) {
			return false
		}
	}
	return true
}

// doubtTitle warns of a row above the header that could as well be the players' names.
func (s *csvSheet) doubtTitle(title source.Row) {
	hasGap := slices.ContainsFunc(s.columns, func(column int) bool { return title.Cell(column) == "" })
	if !hasGap && (len(s.columns) > 1 || title.Number == s.header.Number-1) {
		s.diags.Warnf(codeDoubtfulSheet, s.sheet.At(title, s.columns[0]),
			"Row %d is taken for a title, and row %d for the players' names.", title.Number, s.header.Number).
			Advise("Keep one row of names, right above the scores.")
	}
}

// doubt warns where the sheet reads well, but a person may have meant something else.
func (s *csvSheet) doubt(above []source.Row) {
	if len(above) > 0 {
		s.doubtTitle(above[len(above)-1])
	}
	rounds := s.game.Rounds
	if s.labels >= 0 || len(rounds) < 3 {
		return
	}
	if first := s.columns[0]; s.countsUp(first) {
		s.diags.Warnf(codeDoubtfulSheet, s.sheet.At(s.header, first),
			"The column %q counts up like the rounds, and is taken for a player's.", s.header.Cell(first)).
			Advise(`If it numbers the rounds, head it "Round".`)
	}
	last := len(rounds) - 1
	for seat := range s.columns {
		var sum Points
		for _, round := range rounds[:last] {
			sum = sum.plus(round[seat].Points)
		}
		if sum != rounds[last][seat].Points {
			return
		}
	}
	s.diags.Warnf(codeDoubtfulSheet, s.roundAt(last),
		"The last row equals the sums of those above it, and is counted as a round.").
		Advise("If it holds the totals, delete it.")
}
