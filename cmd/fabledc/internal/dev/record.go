package dev

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

type saving struct {
	Element string `json:"element"`
	Name    string `json:"name"`
}

type saved struct {
	Path  string `json:"path"`
	Steps int    `json:"steps"`
	// Command writes the scenario's golden, in a project that keeps them. A table writes only scenarios.
	Command string `json:"command,omitempty"`
}

// save writes what was played on an element's tree as a new scenario.
func (t *table) save(asked saving) (*saved, error) {
	t.playing.Lock()
	defer t.playing.Unlock()
	root, _, _ := campaign.SplitElementID(asked.Element)
	moves := effective(t.moves[:t.made], root)
	switch {
	case t.broken:
		return nil, campaign.Problemf(http.StatusConflict, "broken", "The project has errors. Fix them first, so that the scenario is of its present rules.")
	case len(moves) == 0:
		return nil, campaign.Problemf(http.StatusNotFound, "not-found", "There is no such element.")
	case utf8.RuneCountInString(asked.Name) > campaign.MaxName:
		return nil, campaign.BadInput("name", "The name is longer than the limit of %d characters.", campaign.MaxName)
	}
	book, err := t.stage.book()
	if err != nil {
		return nil, err
	}
	s, err := transcribe(book, moves)
	if err != nil {
		return nil, err
	}
	s.Name = cmp.Or(strings.TrimSpace(asked.Name), moves[0].name)
	text, err := s.Encode()
	if err != nil {
		return nil, err
	} else if len(text) > source.MaxDataBytes {
		return nil, campaign.BadInput("", "This play is too long for a scenario, whose limit is %d MiB.", source.MaxDataBytes>>20)
	}
	out := &saved{Steps: len(s.Steps)}
	if out.Path, err = scenario.Save(t.dir, s.Name, text); err != nil {
		return nil, err
	}
	told := "Saved " + out.Path + "."
	if _, err := os.Lstat(filepath.Join(t.dir, scenario.GoldenFolder)); err == nil {
		out.Command = `fabledc test --update --run "^` + strings.ReplaceAll(out.Path, ".", "[.]") + `"`
		told += " To write its golden, run: " + out.Command
	}
	t.tell(told, nil)
	return out, nil
}

// transcribe plays a creation and its actions once more, and writes down what comes of each.
func transcribe(book *runtime.Rulebook, moves []*move) (*scenario.Scenario, error) {
	s, faces := moves[0].creation, newTake(moves[0], moves[0].script)
	tree, _, err := s.Create(book, faces, nil)
	if err != nil {
		return nil, err
	}
	s.Framework, s.Dice, s.Expect = s.FrameworkID(book.Model()), faces.drawn, changes(nil, tree.View())
	for _, m := range moves[1:] {
		step, faces, before := m.step, newTake(m, m.script), tree.View()
		entry, err := step.Take(tree, faces, nil)
		refusal, refused := errors.AsType[*runtime.Refusal](err)
		switch {
		case m.refused && refused:
			step.Refused = &refusal.Message
		case m.refused:
			// The rules have changed, and the attempt stays without effect.
			if err = tree.Apply(ledger.Revert(entry.Changes)); err == nil {
				continue
			}
			return nil, err
		case err != nil:
			return nil, err
		default:
			if step.Expect = changes(before, tree.View()); len(entry.Line) > 0 {
				step.Log = new(rulebook.LineText(entry.Line))
			}
		}
		step.Dice = faces.drawn
		s.Steps = append(s.Steps, step)
	}
	return &s, nil
}

// changes lists by path the fields that are new or have changed, and the lengths of collections that have.
func changes(before, after *view) (expect ledger.Object) {
	earlier := map[ledger.ID]*view{}
	if before != nil {
		before.Walk(func(_ string, v *view) { earlier[v.ID] = v })
	}
	after.Walk(func(path string, v *view) {
		old := cmp.Or(earlier[v.ID], &view{})
		if path != "" {
			path += "."
		}
		for field, value := range v.Fields.All() {
			if was, had := old.Fields.Get(field); !had || !ledger.Equal(was, value) {
				expect = append(expect, ledger.Member{Key: path + field, Value: value})
			}
		}
		for name, members := range v.Collections.All() {
			if was, _ := old.Collections.Get(name); len(was) != len(members) {
				expect = append(expect, ledger.Member{Key: path + name + ".length", Value: float64(len(members))})
			}
		}
	})
	return expect
}
