package dev

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

type view = runtime.View

// An answer is an http.ResponseWriter that keeps what the server said to a move.
type answer struct {
	bytes.Buffer
	header http.Header
	status int
	said   struct {
		ID     string `json:"id"`
		Code   string `json:"code"`
		Detail string `json:"detail"`
	}
}

func (a *answer) Header() http.Header    { return a.header }
func (a *answer) WriteHeader(status int) { a.status = status }
func (a *answer) succeeded() bool        { return a.status < http.StatusMultipleChoices }

// perform hands a move to the server, at an address and with a body that fit this stage.
func (s *stage) perform(ctx context.Context, m *move, element string, address *url.URL, body []byte) (*answer, *take) {
	spent := s.spentFaces(ctx, m, element)
	r := m.request.Clone(ctx)
	r.URL, r.Body, r.ContentLength = address, io.NopCloser(bytes.NewReader(body)), int64(len(body))
	a, take := &answer{header: http.Header{}, status: http.StatusOK}, newTake(m, m.faces)
	s.take.Store(take)
	defer s.take.Store(nil)
	s.server.ServeHTTP(a, r)
	_ = json.Unmarshal(a.Bytes(), &a.said) // an answer of another shape has nothing to note
	m.script = append(spent, take.drawn...)
	switch {
	case !a.succeeded():
	case m.kind == rolling:
		s.rolls[rollKey{element, m.step.Action, m.rolled[0]}] = openRoll{a.said.ID, take.drawn}
	case m.kind == creating:
		m.root = a.said.ID
		_ = s.inspect(ctx, m.root, m.locate)
		if roleOf(r) == campaign.GM && take.named > 0 {
			_ = s.lend(ctx, m.root) // the author can still share it by hand
		}
	}
	return a, take
}

// spentFaces lists the faces of the rolls that an action is about to spend, in the order of its inputs.
func (s *stage) spentFaces(ctx context.Context, m *move, element string) (faces []int) {
	if m.kind != acting || len(m.rolled) == 0 {
		return nil
	}
	_ = s.inspect(ctx, element, func(in campaign.Inspection) error {
		if action := in.Tree.Framework(in.Element).Action(m.step.Action); action != nil {
			for name, input := range action.Inputs.All() {
				if input.Roll != "" {
					faces = append(faces, s.rolls[rollKey{element, action.ID, name}].faces...)
				}
			}
		}
		return nil
	})
	return faces
}

// restate gives a recorded move the element, address and body that it has on this stage.
func (s *stage) restate(ctx context.Context, m *move) (element string, address *url.URL, body []byte, err error) {
	if m.kind == creating || m.kind == other {
		return "", m.request.URL, m.body, nil
	}
	element, address = m.root, &url.URL{Path: elementsPath}
	if m.kind == undoing {
		return element, address.JoinPath(element, "undo"), nil, nil
	}
	if m.step.On != "" {
		err = s.inspect(ctx, m.root, func(in campaign.Inspection) (err error) {
			var id ledger.ID
			id, err = m.step.Actor(in.Tree)
			element = campaign.ElementID(m.root, id)
			return err
		})
	}
	if address = address.JoinPath(element, "actions", url.PathEscape(m.step.Action)); err != nil || m.kind == rolling {
		return element, address.JoinPath("rolls"), m.body, err
	}
	arguments := campaign.Arguments{Inputs: m.step.Inputs, Rolls: map[string]string{}}
	for _, input := range m.rolled {
		arguments.Rolls[input] = s.rolls[rollKey{element, m.step.Action, input}].id
	}
	body, err = json.Marshal(arguments)
	return element, address, body, err
}

// rehearse makes a creation or an action off the stage, for the runtime's own error:
// the server's answer has a fault without its place, and a refusal translated.
func (s *stage) rehearse(ctx context.Context, m *move, script []int) error {
	if m.kind == creating {
		book, err := s.book()
		if err == nil {
			_, _, err = m.creation.Create(book, newTake(m, script), nil)
		}
		return err
	}
	return s.inspect(ctx, m.root, func(in campaign.Inspection) error {
		tree, err := in.Rulebook.Restore(in.Tree.Save())
		if err == nil {
			_, err = m.step.Take(tree, newTake(m, script), nil)
		}
		return err
	})
}

// effective lists a tree's creation, and its actions that were not undone.
func effective(moves []*move, root string) (kept []*move) {
	for _, m := range moves {
		switch {
		case m.root != root:
		case m.kind == creating || m.kind == acting:
			kept = append(kept, m)
		case m.kind == undoing:
			// A refusal that came after the action was of a state that is now gone.
			if i := slices.Index(kept, m.undoes); i > 0 {
				kept = kept[:i]
			}
		}
	}
	return kept
}
