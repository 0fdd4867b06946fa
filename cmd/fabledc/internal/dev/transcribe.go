package dev

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// errStale says that a move was refused in play, and now is not. It stays without effect.
var errStale = errors.New("the move is no longer refused")

// transcribe plays moves once more, and writes down what comes of each. main is the creation of the main sheet.
func transcribe(book *runtime.Rulebook, main *move, moves []*move) (*scenario.Scenario, error) {
	// A scenario makes its sheets first. No constructor can look at another sheet, so that changes nothing.
	creations, steps := []*move{main}, []*move{}
	for _, m := range moves {
		if m.Kind != campaign.KindCreate {
			steps = append(steps, m)
		} else if m != main {
			creations = append(creations, m)
		}
	}
	ordered := append(creations, steps...)
	for {
		s := scribe{
			model: book.Model(), play: scenario.NewPlay(book, 0),
			names: map[string]string{}, views: map[string]*runtime.View{},
		}
		done, err := s.writeAll(ordered)
		if err == nil {
			return &s.out, nil
		}
		if !errors.Is(err, errStale) {
			return nil, campaign.Problemf(http.StatusConflict, "unrepeatable",
				"This play cannot be a scenario, as %s fails once the undone actions are left out: %v", ordered[done], err)
		}
		// Undoing it would use up the names of the sheets that it made, so the scribe starts again.
		ordered = slices.Delete(ordered, done, done+1)
	}
}

// A scribe writes one scenario.
type scribe struct {
	model *rulebook.Rulebook
	play  *scenario.Play
	names map[string]string        // of the sheets in the scenario, by their ids in the campaign
	views map[string]*runtime.View // as the last move left them, by name
	out   scenario.Scenario
}

func (s *scribe) writeAll(moves []*move) (done int, err error) {
	for i, m := range moves {
		if m.Kind == campaign.KindCreate {
			err = s.creation(m)
		} else {
			err = s.step(m)
		}
		if err != nil {
			return i, err
		}
	}
	return len(moves), nil
}

// A tap notes the faces that go to dice. The campaign drew those and the shuffles from one source.
type tap struct {
	source dice.Source
	faces  []int
}

func (t *tap) Face(low, high int) (int, error) {
	face, err := t.source.Face(low, high)
	t.faces = append(t.faces, face)
	return face, err
}

func (s *scribe) dice(m *move) *tap {
	s.play.Shuffle = newAttempt(m, m.script)
	return &tap{source: s.play.Shuffle}
}

func (s *scribe) creation(m *move) error {
	name := scenario.Self
	if len(s.names) > 0 {
		name = s.castName(m.name)
	}
	s.names[m.root] = name
	asked, rolled := m.creation(s.model), s.dice(m)
	maps.Copy(asked.Parameters, m.totals)
	sheet := scenario.Sheet{Framework: asked.Framework, Preset: asked.Preset, Parameters: asked.Parameters}
	entry, err := s.play.Create(name, sheet, rolled)
	if err != nil {
		return err
	}
	sheet.Dice, sheet.Draws = rolled.faces, entry.Shuffles
	s.out.SetSheet(name, sheet)
	s.out.Expect = append(s.out.Expect, s.changes(name)...)
	return nil
}

// castName joins the words of a sheet's name with underscores, as the names that rules give have a dash.
func (s *scribe) castName(shown string) string {
	const longest = 30 // characters
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) }
	words := strings.FieldsFunc(strings.ToLower(shown), isGap)
	stem := cmp.Or(fmt.Sprintf("%.*s", longest, strings.Join(words, "_")), "sheet")
	name := stem
	for n := 2; s.views[name] != nil; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

func (s *scribe) step(m *move) error {
	step, rolled := s.stepOf(m), s.dice(m)
	acted, err := s.play.Take(&step, rolled)
	refusal, isRefused := errors.AsType[*runtime.Refusal](err)
	switch {
	case m.refused && isRefused:
		step.Refused = &refusal.Message
	case m.refused:
		return errStale
	case err != nil:
		return err
	default:
		s.expect(&step, m, &acted)
	}
	step.Dice, step.Draws = rolled.faces, acted.Shuffles
	s.out.Steps = append(s.out.Steps, step)
	return nil
}

// stepOf puts the scenario's names in place of the sheets' ids.
func (s *scribe) stepOf(m *move) scenario.Step {
	sheet := s.names[m.root]
	switch m.Kind {
	case campaign.KindRemove:
		return scenario.Step{Remove: "@" + sheet}
	case campaign.KindRestore:
		return scenario.Step{Restore: "@" + sheet}
	}
	step := m.step(s.model, func(id, path string) any {
		if path == "" {
			return "@" + s.names[id]
		}
		return scenario.PathTo(s.names[id], path)
	})
	step.On = scenario.PathTo(sheet, step.On)
	return step
}

// expect has a step expect its log and all that it changed, and learns the names of the sheets that it made.
func (s *scribe) expect(step *scenario.Step, m *move, acted *scenario.Acted) {
	made := m.created()
	for _, part := range acted.Parts(acted.Sheet) {
		if part.Created && len(made) > 0 {
			s.names[made[0]], made = part.Sheet, made[1:]
		}
		step.Expect = append(step.Expect, s.changes(part.Sheet)...)
	}
	if len(acted.Line) == 0 {
		return
	}
	step.Log = new(s.play.Log(acted, ledger.Owner))
	if told := s.play.Log(acted, ledger.GM); told != *step.Log {
		step.GMLog = &told
	}
}

// changes lists by path a sheet's fields that are new or have changed, and the lengths of collections and refs that have.
func (s *scribe) changes(sheet string) (expect ledger.Object) {
	tree := s.play.Group.Tree(sheet)
	if tree == nil {
		return nil
	}
	earlier := map[ledger.ID]*runtime.View{}
	if before := s.views[sheet]; before != nil {
		before.Walk(func(_ string, v *runtime.View) { earlier[v.ID] = v })
	}
	s.views[sheet] = tree.View()
	s.views[sheet].Walk(func(path string, v *runtime.View) {
		old := cmp.Or(earlier[v.ID], &runtime.View{})
		add := func(name string, value any) {
			key := scenario.PathTo(sheet, strings.TrimPrefix(path+"."+name, "."))
			expect = append(expect, ledger.Member{Key: key, Value: value})
		}
		for field, value := range v.Fields.All() {
			if was, had := old.Fields.Get(field); !had || !ledger.Equal(was, value) {
				add(field, value)
			}
		}
		for name, members := range v.Collections.All() {
			if was, _ := old.Collections.Get(name); len(was) != len(members) {
				add(name+".length", float64(len(members)))
			}
		}
		for name, sheets := range v.Refs.All() {
			if was, _ := old.Refs.Get(name); !slices.Equal(was, sheets) {
				add(name+".length", float64(len(s.play.Group.Refs(v, name))))
			}
		}
	})
	return expect
}
