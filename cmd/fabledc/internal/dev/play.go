package dev

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
)

// play makes a new move, and notes it if it is part of the play.
func (t *table) play(r *http.Request, body []byte) *answer {
	t.playing.Lock()
	defer t.playing.Unlock()
	ctx, s := r.Context(), t.stage
	m, element := s.readMove(r, body)
	a, take := s.perform(ctx, m, element, r.URL, body)
	m.faces, m.refused = take.drawn, a.said.Code == "refused" && m.kind == acting
	switch {
	case slices.ContainsFunc(t.moves, m.repeats):
	case a.succeeded() || m.refused:
		t.note(ctx, m)
	case a.said.Code == "rule-fault" && (m.kind == acting || m.kind == creating):
		if diags := t.diagnose(s.rehearse(ctx, m, m.script)); diags != nil {
			t.tell("A rule failed in play.", diags)
			t.feed.update(func(s *status) { s.Fault, s.Faults = listOf(diags).Entries, s.Faults+1 })
		}
	}
	return a
}

// note adds a move after the last one that was made. A change to a tree takes the place of
// that tree's held moves, which followed from another state.
func (t *table) note(ctx context.Context, m *move) {
	if m.kind == undoing {
		for _, earlier := range effective(t.moves[:t.made], m.root) {
			if !earlier.refused {
				m.undoes = earlier
			}
		}
	}
	t.moves = slices.Insert(t.moves, t.made, m)
	t.made++
	changes := m.kind == undoing || m.kind == creating || m.kind == acting && !m.refused
	if changes {
		t.drop(ctx, func(held *move) bool { return held.root == m.root })
	}
	t.feed.update(func(s *status) {
		if t.describePlay(s); changes {
			s.Fault = nil
		}
	})
}

// drop forgets some of the held moves. If the one that fails is among them, the replay goes on.
func (t *table) drop(ctx context.Context, unwanted func(*move) bool) {
	held := t.moves[t.made:]
	cleared := len(held) > 0 && unwanted(held[0])
	t.moves = t.moves[:t.made+len(slices.DeleteFunc(held, unwanted))]
	if cleared {
		t.advance(ctx, t.stage)
	}
}

// skip forgets the move that fails, with those that mean nothing without it.
func (t *table) skip(ctx context.Context) {
	t.playing.Lock()
	defer t.playing.Unlock()
	if t.made < len(t.moves) {
		failing := t.moves[t.made]
		t.drop(ctx, func(m *move) bool {
			return m == failing || m.undoes == failing || failing.kind == creating && m.root == failing.root ||
				failing.kind == undoing && m.kind == undoing && m.root == failing.root
		})
	}
	t.feed.update(t.describePlay)
}

// restart forgets the whole play.
func (t *table) restart(ctx context.Context) error {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.moves, t.made = nil, 0
	err := t.restage(ctx, t.stage.bundle)
	t.feed.update(func(s *status) {
		s.Fault = nil
		t.describePlay(s)
	})
	return err
}

// advance makes the held moves, up to the first that fails.
func (t *table) advance(ctx context.Context, s *stage) {
	for s.stop = nil; t.made < len(t.moves); t.made++ {
		m := t.moves[t.made]
		// A roll that fails shows in the action that spends it, and a refusal changed nothing.
		err := s.replay(ctx, m)
		if err == nil || m.kind == rolling || m.refused {
			continue
		}
		diags := t.diagnose(err)
		s.stop = &stop{Kind: m.kind, Element: m.name, Action: m.step.Action, Refused: isRefusal(err), Reason: err.Error(), Fault: listOf(diags).Entries}
		what := map[kind]string{
			creating: "creating " + m.name, acting: m.step.Action + " on " + m.name, undoing: "an undo on " + m.name, other: m.request.URL.Path,
		}[m.kind]
		t.tell(fmt.Sprintf("The replay stopped at step %d of %d, %s: %s", steps(t.moves[:t.made])+1, steps(t.moves), what, err), diags)
		return
	}
}

// replay makes a recorded move on this stage.
func (s *stage) replay(ctx context.Context, m *move) error {
	element, address, body, err := s.restate(ctx, m)
	if err != nil {
		return err
	}
	// What was refused must not take effect under a rule that now allows it.
	if m.refused {
		if m.script = append(s.spentFaces(ctx, m, element), m.faces...); len(m.faces) == 0 || !isRefusal(s.rehearse(ctx, m, m.script)) {
			return nil
		}
	}
	a, take := s.perform(ctx, m, element, address, body)
	if m.strayed = take.invented; a.succeeded() || m.refused {
		return nil
	}
	if m.kind == creating || m.kind == acting {
		if err := s.rehearse(ctx, m, m.script); err != nil {
			return err
		}
	}
	return errors.New(a.said.Detail)
}

func isRefusal(err error) bool { return errors.As(err, new(*runtime.Refusal)) }

// steps counts moves as the author does, to whom a roll is part of its action.
func steps(moves []*move) (n int) {
	for _, m := range moves {
		if m.kind != rolling {
			n++
		}
	}
	return n
}

// diagnose gives a rule's fault its source lines. Any other error has no diagnostic.
func (t *table) diagnose(err error) diag.List {
	fault, ok := errors.AsType[*runtime.Fault](err)
	if !ok {
		return nil
	}
	diags := diag.List{fault.Diagnostic()}
	// While the sources have errors, their lines are not those of the rules in play.
	if project, err := source.OpenProject(t.dir); err == nil && !t.broken {
		(&compiler.Result{Project: project}).Annotate(diags)
	}
	return diags
}

func (t *table) describePlay(s *status) {
	made := t.moves[:t.made]
	s.Stage, s.Stop, s.Made, s.Steps = t.stage.number, t.stage.stop, steps(made), steps(t.moves)
	s.Strayed = slices.ContainsFunc(made, func(m *move) bool { return m.strayed })
}
