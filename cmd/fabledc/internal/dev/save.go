package dev

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

type saving struct {
	Element string `json:"element"`
	Name    string `json:"name"`
}

type saved struct {
	Path  string `json:"path"`
	Steps int    `json:"steps"`
	Cast  int    `json:"cast,omitzero"` // how many sheets it makes besides the main one
	Held  int    `json:"held,omitzero"` // the sheets' steps that are left out, as the replay has not reached them
	// Command writes the scenario's golden, in a project that keeps them. A table writes only scenarios.
	Command string `json:"command,omitempty"`
}

// save writes what was played on an element's sheet, and on all that have met it, as a new scenario.
func (t *table) save(asked saving) (*saved, error) {
	t.playing.Lock()
	defer t.playing.Unlock()
	root, _, _ := campaign.SplitElementID(asked.Element)
	standing := effective(t.moves[:t.made])
	company := companyOf(root, standing)
	moves := company.moves(standing)
	switch {
	case t.broken:
		return nil, campaign.Problemf(http.StatusConflict, "broken",
			"The project has errors. Fix them first, so that the scenario is of its present rules.")
	case len(moves) == 0:
		return nil, campaign.Problemf(http.StatusNotFound, "not-found", "There is no such element.")
	case utf8.RuneCountInString(asked.Name) > campaign.MaxName:
		return nil, campaign.BadInput("name", "The name is longer than the limit of %d characters.", campaign.MaxName)
	}
	book, err := t.stage.book()
	if err != nil {
		return nil, err
	}
	main := mainCreation(moves, root)
	s, err := transcribe(book, main, moves)
	if err != nil {
		return nil, err
	}
	s.Name = cmp.Or(strings.TrimSpace(asked.Name), main.name)
	text, err := s.Encode()
	if err != nil {
		return nil, err
	}
	if len(text) > source.MaxDataBytes {
		return nil, campaign.BadInput("", "This play is too long for a scenario, whose limit is %d MiB.",
			source.MaxDataBytes>>20)
	}
	out := &saved{Steps: len(s.Steps), Cast: len(s.Cast), Held: countSteps(company.moves(t.held()))}
	if out.Path, err = scenario.Save(t.dir, s.Name, text); err != nil {
		return nil, err
	}
	told := "Saved " + out.Path + "."
	if out.Held > 0 {
		told += " It leaves out " + prose.Count(out.Held, "step") + " that the replay holds back."
	}
	if _, err := os.Lstat(filepath.Join(t.dir, scenario.GoldenFolder)); err == nil {
		out.Command = `fabledc test --update --run "^` + strings.ReplaceAll(out.Path, ".", "[.]") + `"`
		told += " To write its golden, run: " + out.Command
	}
	t.tell(told, nil)
	return out, nil
}

// mainCreation is the creation of the sheet itself or, if a rule made that, the first one by hand.
func mainCreation(moves []*move, sheet string) *move {
	isOwn := func(m *move) bool { return m.Kind == campaign.KindCreate && m.root == sheet }
	return moves[max(0, slices.IndexFunc(moves, isOwn))]
}
