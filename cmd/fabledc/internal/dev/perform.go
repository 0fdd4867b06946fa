package dev

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// record fills in a new move from what the campaign is asked. It is called before the move is made,
// and finish after. finish says why the move was not made, if it was not.
func (s *stage) record(ctx context.Context, a *attempt) (finish func(result any, failure error) error) {
	m := a.move
	s.noteOrigin(ctx, m)
	spent := s.spentFaces(m.Move, m.framework)
	return func(result any, failure error) error {
		m.faces, m.script = a.drawn, append(spent, a.drawn...)
		if failure != nil {
			return failure
		}
		if err := s.remember(ctx, a, m.Move, result); err != nil {
			return err
		}
		return s.noteStored(ctx, m)
	}
}

// noteOrigin is called before the move is made. What makes no sense is left for the campaign to turn down.
func (s *stage) noteOrigin(ctx context.Context, m *move) {
	if s.model == nil || m.Kind == campaign.KindSetting {
		return
	}
	m.migrations = s.migrations
	if m.Kind == campaign.KindCreate {
		m.noteCreation(s.model, m.Creation)
		s.noteRolls(m)
		return
	}
	m.root, _, _ = campaign.SplitElementID(m.Element)
	list := s.lister(ctx)
	for _, e := range list(m.root) {
		if e.ID == m.Element {
			m.name = nameOf(e.Element)
			m.noteAction(s.model, e, list, m.Move)
		}
	}
}

// lister gives the elements of sheets, each read once. One that is not there has none.
func (s *stage) lister(ctx context.Context) func(sheet string) []placed {
	read := map[string][]placed{}
	return func(sheet string) []placed {
		if read[sheet] == nil {
			read[sheet], _ = s.elements(ctx, sheet)
		}
		return read[sheet]
	}
}

// parameterKey names a seat's roll for an input of a constructor.
func parameterKey(by seat, framework, input string) rollKey {
	return rollKey{element: fmt.Sprint("by ", by), action: framework, input: input}
}

// noteRolls finds the input that each roll of a creation was made for.
func (s *stage) noteRolls(m *move) {
	m.rolled = map[string]string{}
	for key, open := range s.rolls {
		for input, id := range m.Creation.Rolls {
			if open.id == id && key == parameterKey(m.seat, m.framework, key.input) {
				m.rolled[input] = key.input
			}
		}
	}
	s.spendRolls(m)
}

// spendRolls gives this stage's ids for the rolls of a creation, and notes their totals.
func (s *stage) spendRolls(m *move) (ids map[string]string) {
	ids, m.totals = map[string]string{}, map[string]any{}
	for input, source := range m.rolled {
		if open, ok := s.rolls[parameterKey(m.seat, m.framework, source)]; ok {
			ids[input], m.totals[input] = open.id, float64(open.total)
		}
	}
	return ids
}

func nameOf(e *campaign.Element) string {
	if name, ok := e.Fields.Get("name"); ok {
		return rulebook.Show(name)
	}
	return e.Framework
}

// replay makes a recorded move on this stage.
func (s *stage) replay(ctx context.Context, m *move) error {
	a := s.begin(m, m.faces)
	defer s.end()
	defer func() { m.rerolled = a.rerolled }()
	asked, framework, err := s.restate(ctx, m)
	if err != nil {
		return err
	}
	spent := s.spentFaces(asked, framework)
	m.script = slices.Concat(spent, m.faces)
	// A refusal leaves a line in the log only if it rolled dice, and must not take effect under new rules.
	if m.refused && (len(m.faces) == 0 || m.allowed) {
		return nil
	}
	seat := m.seat
	if m.undoes != nil && !m.undoes.wrote(m.root) {
		// The action no longer reaches the sheet where it was undone, and must be undone all the same.
		seat, asked.Element = gmSeat, m.undoes.root
	}
	caller, err := s.enter(ctx, seat)
	if err != nil {
		return err
	}
	caller.Key, caller.Request = m.key, m.request
	result, err := caller.Make(ctx, asked)
	m.script = append(spent, a.drawn...)
	if err != nil {
		return err
	}
	m.allowed = m.refused
	return s.remember(ctx, a, asked, result)
}

// restate puts a recorded move in the names and ids of this stage. framework is that of the element that acts.
func (s *stage) restate(ctx context.Context, m *move) (asked campaign.Move, framework string, err error) {
	asked = campaign.Move{Kind: m.Kind, Element: m.root, Input: m.Input, Sharing: m.Sharing, Setting: m.Setting}
	rolls := s.spendRolls(m)
	if err := s.migrate(m); err != nil {
		return asked, "", err
	}
	if m.Kind == campaign.KindCreate {
		asked.Creation = m.creation(s.model)
		asked.Creation.Rolls = rolls
	}
	if m.Kind == campaign.KindRoll && m.Element == "" {
		return m.Move, "", nil
	}
	if m.Kind != campaign.KindAction && m.Kind != campaign.KindRoll {
		return asked, "", nil
	}
	list := s.lister(ctx)
	step := m.step(s.model, func(sheet, path string) any {
		if path == "" {
			return sheet
		}
		if e, found := elementAt(list(sheet), path); found {
			return e.ID
		}
		return "@" + sheet + "." + path // which names nothing
	})
	asked.Element, framework, err = s.actor(ctx, m.root, step.On)
	if err != nil {
		return asked, "", err
	}
	if s.model.Framework(framework).Action(step.Action) == nil {
		return asked, "", campaign.BadInput("", "The Framework %s has no action %q.", framework, step.Action)
	}
	asked.Action = step.Action
	asked.Arguments = campaign.Arguments{Inputs: step.Inputs, Rolls: map[string]string{}}
	for input := range m.Arguments.Rolls {
		asked.Arguments.Rolls[input] = s.rolls[rollKey{asked.Element, asked.Action, input}].id
	}
	return asked, framework, nil
}

// actor finds the element at a path. Most moves are a root's, which spares reading the sheet for each.
func (s *stage) actor(ctx context.Context, root, path string) (id, framework string, err error) {
	if framework, known := s.roots[root]; known && path == "" {
		return root, framework, nil
	}
	sheet, err := s.elements(ctx, root)
	if problem, ok := errors.AsType[*campaign.Problem](err); ok && problem.Status == http.StatusNotFound {
		err = campaign.BadInput("", "The sheet is not there: an earlier step no longer creates it, or now removes it.")
	}
	if err != nil {
		return "", "", err
	}
	s.roots[root] = sheet[0].Framework
	if e, found := elementAt(sheet, path); found {
		return e.ID, e.Framework, nil
	}
	return "", "", campaign.BadInput("", "The sheet no longer has an element at %s.", path)
}

// spentFaces lists the faces of the rolls that an action is about to spend, in the order of its inputs.
func (s *stage) spentFaces(asked campaign.Move, framework string) (faces []int) {
	if len(asked.Arguments.Rolls) == 0 || framework == "" {
		return nil
	}
	action := s.model.Framework(framework).Action(asked.Action)
	if action == nil {
		return nil
	}
	for _, input := range action.Inputs.Keys() {
		faces = append(faces, s.rolls[rollKey{asked.Element, asked.Action, input}].faces...)
	}
	return faces
}

// remember keeps what later moves need of one that succeeded.
func (s *stage) remember(ctx context.Context, a *attempt, asked campaign.Move, result any) error {
	m := a.move
	switch asked.Kind {
	case campaign.KindRoll:
		key, rolled := rollKey{asked.Element, asked.Action, asked.Input}, result.(campaign.Rolled)
		if asked.Element == "" {
			key = parameterKey(m.seat, asked.Creation.Framework, asked.Input)
		}
		s.rolls[key] = openRoll{rolled.ID, rolled.Total, a.drawn}
	case campaign.KindCreate, campaign.KindRestore:
		sheet := result.(*campaign.Sheet)
		m.root, m.name = sheet.ID, nameOf(&sheet.Element)
		m.written = []ledger.Part{{Sheet: m.root, Created: asked.Kind == campaign.KindCreate}}
	case campaign.KindUndo:
		clear(s.roots) // the action may have made sheets
	case campaign.KindRemove:
		m.written = []ledger.Part{{Sheet: m.root, Removed: true}}
	case campaign.KindAction:
		if m.refused {
			return nil // and this stage is given up
		}
		m.written = result.(campaign.Outcome).Written
	}
	for _, part := range m.written {
		if part.Removed {
			delete(s.roots, part.Sheet)
		} else if part.Created {
			if err := s.shareBySeat(ctx, part.Sheet); err != nil {
				return err
			}
		}
	}
	return nil
}
