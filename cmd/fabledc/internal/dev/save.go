package dev

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/prose"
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
	Held  int    `json:"held,omitzero"` // the sheet's steps that are left out, as the replay has not reached them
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
	s, err := transcribe(book, moves)
	if err != nil {
		return nil, err
	}
	s.Name = cmp.Or(strings.TrimSpace(asked.Name), moves[0].name)
	text, err := s.Encode()
	if err != nil {
		return nil, err
	}
	if len(text) > source.MaxDataBytes {
		return nil, campaign.BadInput("", "This play is too long for a scenario, whose limit is %d MiB.",
			source.MaxDataBytes>>20)
	}
	held := slices.DeleteFunc(slices.Clone(t.held()), func(m *move) bool { return m.root != root })
	out := &saved{Steps: len(s.Steps), Held: countSteps(held)}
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

// transcribe plays a creation and its actions once more, and writes down what comes of each.
func transcribe(book *runtime.Rulebook, moves []*move) (*scenario.Scenario, error) {
	creation := moves[0].creation(book.Model())
	s := &scenario.Scenario{Framework: creation.Framework, Preset: creation.Preset, Parameters: creation.Parameters}
	faces := newAttempt(moves[0], moves[0].script)
	play := scenario.NewPlay(book, 0)
	if _, err := play.Create(scenario.Self, s.Main(), faces); err != nil {
		return nil, err
	}
	tree := play.Group.Tree(scenario.Self)
	s.Dice, s.Expect = faces.drawn, changes(nil, tree.View())
	for _, m := range moves[1:] {
		step := m.step(book.Model())
		faces := newAttempt(m, m.script)
		before := tree.View()
		entry, err := play.Take(&step, faces)
		refusal, isRefused := errors.AsType[*runtime.Refusal](err)
		switch {
		case m.refused && isRefused:
			step.Refused = &refusal.Message
		case m.refused:
			// The rules have changed, and the action stays without effect.
			if err := tree.Apply(ledger.Revert(entry.Changes)); err != nil {
				return nil, err
			}
			continue
		case err != nil:
			return nil, err
		default:
			step.Expect = changes(before, tree.View())
			if len(entry.Line) > 0 {
				step.Log = new(rulebook.LineText(entry.Line))
			}
		}
		step.Dice = faces.drawn
		s.Steps = append(s.Steps, step)
	}
	return s, nil
}

// changes lists by path the fields that are new or have changed, and the lengths of collections that have.
func changes(before, after *runtime.View) (expect ledger.Object) {
	earlier := map[ledger.ID]*runtime.View{}
	if before != nil {
		before.Walk(func(_ string, v *runtime.View) { earlier[v.ID] = v })
	}
	after.Walk(func(path string, v *runtime.View) {
		old := cmp.Or(earlier[v.ID], &runtime.View{})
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
