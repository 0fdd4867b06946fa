package dev

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// record has the server answer a new write, and fills in the move from what the campaign is asked.
// The error says why the move was not made.
func (s *stage) record(ctx context.Context, m *move, request *http.Request, body []byte) (answer *response, err error) {
	a := s.begin(m, nil)
	observer := func(c *campaign.Caller, asked campaign.Move) func(any, error) {
		m.Move, m.request = asked, c.Request
		s.noteOrigin(ctx, m)
		spent := s.spentFaces(asked, m.framework)
		return func(result any, failure error) {
			m.script = append(spent, a.drawn...)
			err = failure
			if err == nil {
				err = s.remember(ctx, a, asked, result)
			}
		}
	}
	answer = s.send(campaign.WithObserver(ctx, observer), request, body)
	s.end()
	m.faces = a.drawn
	if m.Kind == "" {
		m.Kind, m.setting = kindSetting, &setting{request.Clone(context.Background()), body}
		err = answer.problem()
	}
	return answer, err
}

// noteOrigin is called before the move is made. What makes no sense is left for the campaign to turn down.
func (s *stage) noteOrigin(ctx context.Context, m *move) {
	if s.model == nil {
		return
	}
	m.migrations = s.migrations
	if m.Kind == campaign.KindCreate {
		m.noteCreation(s.model, m.Creation)
		return
	}
	m.root, _, _ = campaign.SplitElementID(m.Element)
	sheet, _ := s.elements(ctx, m.root)
	for _, e := range sheet {
		if e.ID == m.Element {
			m.name = nameOf(e.Element)
			m.noteAction(s.model, e, sheet, m.Move)
		}
	}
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
	if m.Kind == kindSetting {
		return s.send(ctx, m.setting.request, m.setting.body).problem()
	}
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
	asked = campaign.Move{Kind: m.Kind, Element: m.root, Input: m.Input, Sharing: m.Sharing}
	if m.Kind == campaign.KindCreate {
		asked.Creation = m.creation(s.model)
	}
	if m.Kind != campaign.KindAction && m.Kind != campaign.KindRoll {
		return asked, "", nil
	}
	step := m.step(s.model)
	sheet, err := s.elements(ctx, m.root)
	if problem, ok := errors.AsType[*campaign.Problem](err); ok && problem.Status == http.StatusNotFound {
		return asked, "", campaign.BadInput("", "The sheet is not there: an earlier step no longer creates it, or now removes it.")
	}
	if err != nil {
		return asked, "", err
	}
	i := slices.IndexFunc(sheet, func(e placed) bool { return e.path.String() == step.On })
	if i < 0 {
		return asked, "", campaign.BadInput("", "The sheet no longer has an element at %s.", step.On)
	}
	framework = sheet[i].Framework
	if s.model.Framework(framework).Action(step.Action) == nil {
		return asked, "", campaign.BadInput("", "The Framework %s has no action %q.", framework, step.Action)
	}
	asked.Element, asked.Action = sheet[i].ID, step.Action
	asked.Arguments = campaign.Arguments{Inputs: step.Inputs, Rolls: map[string]string{}}
	for input := range m.Arguments.Rolls {
		asked.Arguments.Rolls[input] = s.rolls[rollKey{asked.Element, asked.Action, input}].id
	}
	return asked, framework, nil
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
		s.rolls[rollKey{asked.Element, asked.Action, asked.Input}] = openRoll{result.(campaign.Rolled).ID, a.drawn}
	case campaign.KindCreate, campaign.KindRestore:
		sheet := result.(*campaign.Sheet)
		m.root, m.name = sheet.ID, nameOf(&sheet.Element)
		m.written = []ledger.Part{{Sheet: m.root, Created: asked.Kind == campaign.KindCreate}}
	case campaign.KindRemove:
		m.written = []ledger.Part{{Sheet: m.root, Removed: true}}
	case campaign.KindAction:
		if m.refused {
			return nil // and this stage is given up
		}
		m.written = result.(campaign.Outcome).Written
	}
	for _, part := range m.written {
		if part.Created && !part.Removed {
			if err := s.shareBySeat(ctx, part.Sheet); err != nil {
				return err
			}
		}
	}
	return nil
}
