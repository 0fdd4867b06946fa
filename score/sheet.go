package score

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/source"
)

// maxFaults is how many mistakes are reported in one sheet.
const maxFaults = 20

// maxSheetBytes holds a million scores. Tallying takes many times the size of a sheet in memory.
const maxSheetBytes = 4 << 20

// A sheetReader builds a game from a file of either kind.
type sheetReader struct {
	*Definition
	mark    source.DecimalMark
	game    Game
	diags   diag.List
	roundAt func(round int) diag.Place
}

// ReadSheet reads a score sheet, in JSON or in CSV as spreadsheets save it. The settings go over the
// sheet's own. A round after the game's end is a mistake. The game is nil if any is worse than a warning.
func (d *Definition) ReadSheet(name string, data []byte, settings Settings) (*Game, diag.List) {
	return d.ReadSheetWith(name, data, settings, "")
}

// ReadSheetWith is ReadSheet for CSV whose decimal mark is known to be "." or ",".
// With "", the sheet's own numbers must show which, wherever one such as 1.500 depends on it.
func (d *Definition) ReadSheetWith(name string, data []byte, settings Settings, decimalMark string) (*Game, diag.List) {
	r := &sheetReader{Definition: d, mark: source.DecimalMark(decimalMark), game: Game{Options: Settings{}}}
	if f := openFile(name, data, maxSheetBytes, &r.diags); f != nil && isJSON(f) {
		r.readJSON(f, settings)
	} else {
		r.readCSV(f, settings)
	}
	if !r.diags.HasErrors() {
		r.checkEnd(name)
	}
	if r.diags.HasErrors() {
		return nil, r.diags.Sorted()
	}
	return &r.game, r.diags.Sorted()
}

func isJSON(f *source.File) bool {
	switch strings.ToLower(path.Ext(f.Path)) {
	case ".json":
		return true
	case ".csv":
		return false
	}
	return strings.IndexAny(strings.TrimSpace(f.Text), "{/") == 0
}

func (r *sheetReader) checkEnd(name string) {
	t, err := r.Tally(&r.game)
	err = cmp.Or(err, r.checkChosenTarget(r.game.Options))
	if err != nil {
		r.diags.Errorf(codeBadSheet, diag.Place{Path: name}, "%v", err)
	} else if last := len(t.Steps); last < len(r.game.Rounds) {
		why := "the last that it has"
		if last != r.FixedRounds {
			target, _ := r.TargetScore(r.game.Options)
			why = "when a total met the target of " + target.String()
		}
		r.diags.Errorf(codeLateRound, r.roundAt(last), "Round %d comes after the end of the game.", last+1).
			Also(r.roundAt(last-1), "The game ended with round %d, %s.", last, why).
			Advise("Delete the rounds from here on, or check the earlier scores and the options.")
	}
}

// full reports whether the sheet has shown enough mistakes for reading to stop.
func (r *sheetReader) full() bool { return len(r.diags) >= maxFaults && r.diags.HasErrors() }

func (r *sheetReader) seat(players []string, at func(seat int) diag.Place) {
	r.game.Players = cleanNames(players)
	r.checkPlayers(r.game.Players, func(seat int, err error) { r.diags.Errorf(codeBadSheet, at(seat), "%v", err) })
}

func (r *sheetReader) readJSON(f *source.File, settings Settings) {
	doc := source.ParseJSON(f, &r.diags)
	if doc == nil {
		return
	}
	var file struct {
		Players []string         `json:"players" jsonschema:"List the players' names in seating order."`
		Options ordered.Map[any] `json:"options,omitzero"`
		Rounds  [][]any          `json:"rounds" jsonschema:"List the rounds, each with a score for each player."`
	}
	doc.Decode(&file, &r.diags)
	if !doc.Faulty("players") {
		r.seat(file.Players, func(seat int) diag.Place { return doc.At("players", seat) })
	}
	for id, value := range file.Options.All() {
		kept, err := r.setting(id, value)
		r.game.Options[id] = kept
		if err != nil && !r.full() {
			r.diags.Errorf(codeBadSheet, doc.KeyAt("options", id), "%v", err)
		}
	}
	maps.Copy(r.game.Options, settings)
	r.roundAt = func(round int) diag.Place { return doc.At("rounds", round) }
	r.game.Rounds = make([]Round, len(file.Rounds))
	known := categoryIDs(r.Categories)
	for i, cells := range file.Rounds {
		if len(cells) != len(file.Players) && !r.full() && !doc.Faulty("players") && !doc.Faulty("rounds", i) {
			r.diags.Errorf(codeBadSheet, r.roundAt(i), "%v", wrongWidth(i, len(cells), len(file.Players)))
		}
		r.game.Rounds[i] = make(Round, len(cells))
		for seat, cell := range cells {
			r.game.Rounds[i][seat] = r.jsonEntry(cell, known, doc, i, seat)
		}
	}
}

func (r *sheetReader) jsonEntry(cell any, known map[string]bool, doc *source.Document, round, seat int) Entry {
	points := func(value any, category ...any) Points {
		n, ok := value.(float64)
		p, err := readPoints(Text(n), maxDigits)
		if (!ok || err != nil) && !r.full() {
			d := r.diags.Errorf(codeBadSheet, doc.At(field{"rounds", round, seat}.in(category...)...),
				"Round %d, player %d: a score must be a number without quotes, not %s.", round+1, seat+1, quote(value))
			if err != nil {
				d.Message = err.Error()
			}
		}
		return p
	}
	object, ok := cell.(ordered.Map[any])
	if !ok || len(known) == 0 {
		return Entry{Points: points(cell)}
	}
	entry := Entry{Categories: make(map[string]Points, len(object))}
	for id, value := range object.All() {
		entry.Categories[id] = points(value, id)
		if !known[id] && !r.full() {
			r.unknownCategory(id, doc.KeyAt("rounds", round, seat, id))
		}
	}
	return entry
}

func (r *sheetReader) unknownCategory(written string, at diag.Place) {
	var ids, names []string
	for _, category := range r.Categories {
		ids, names = append(ids, category.ID), append(names, category.Label, category.ID)
	}
	r.diags.Errorf(codeBadSheet, at, "%s has no category %.60q.", r.Name, written).
		Suggest(written, names).Advise("Its categories are %s.", strings.Join(ids, ", "))
}
