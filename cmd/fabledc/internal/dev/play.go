package dev

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// play has the server answer a new write, and observes the move that it makes.
func (t *table) play(w http.ResponseWriter, r *http.Request) {
	t.playing.Lock()
	defer t.playing.Unlock()
	s, leave := t.visit()
	defer leave()
	ctx := detached(r)
	r = r.WithContext(ctx)
	m := newMove(seatOf(r), r.Header.Get("Idempotency-Key"))
	a := s.begin(m, nil)
	defer s.end()
	if !slices.ContainsFunc(t.moves, m.repeats) {
		r = r.WithContext(campaign.WithObserver(ctx, func(c *campaign.Caller, asked campaign.Move) func(any, error) {
			m.Move, m.request = asked, c.Request
			finish := s.record(ctx, a)
			return func(result any, failure error) { t.settle(ctx, m, finish(result, failure)) }
		}))
	}
	s.server.ServeHTTP(w, r)
}

// settle keeps a new move if it is part of the play, and otherwise tells of any fault. Its answer is sent afterwards.
func (t *table) settle(ctx context.Context, m *move, err error) {
	m.refused = m.Kind == campaign.KindAction && isRefusal(err)
	if err == nil || m.refused {
		t.keep(ctx, m)
	} else if diags := t.diagnose(err); diags != nil {
		t.tell("A rule failed in play.", diags)
		t.feed.update(func(s *status) {
			s.Fault = listOf(diags).Entries
			s.Faults++
		})
	}
}

func isRefusal(err error) bool { return errors.As(err, new(*runtime.Refusal)) }

// held lists the moves that the replay has not made, as the first of them fails.
func (t *table) held() []*move { return t.moves[t.made:] }

// keep adds a move after the last one that was made. A change to a sheet takes the place of
// that sheet's held moves, which followed from another state.
func (t *table) keep(ctx context.Context, m *move) {
	if m.Kind == campaign.KindUndo {
		m.undoes = lastAction(t.moves[:t.made], m.root)
	}
	if m.undoes != nil {
		for _, part := range m.undoes.written {
			m.written = append(m.written, ledger.Part{Sheet: part.Sheet})
		}
	}
	t.moves = slices.Insert(t.moves, t.made, m)
	t.made++
	if m.changesSheet() {
		outdated := withDependants(t.held(), func(held *move) bool { return held.meets(m) })
		if err := t.drop(ctx, outdated); err != nil {
			t.tell("The replay cannot go on: "+err.Error()+".", nil)
		}
	}
	t.feed.update(func(s *status) {
		t.describePlay(s)
		if m.changesSheet() {
			s.Fault = nil
		}
	})
}

// drop forgets some of the held moves. If the one that fails is among them, the replay goes on.
func (t *table) drop(ctx context.Context, unwanted []*move) error {
	held := t.held()
	unblocked := len(held) > 0 && slices.Contains(unwanted, held[0])
	left := slices.DeleteFunc(held, func(m *move) bool { return slices.Contains(unwanted, m) })
	t.moves = t.moves[:t.made+len(left)]
	if !unblocked {
		return nil
	}
	return t.restage(ctx, t.stage.bundle)
}

// dependants lists the first of the held moves, with those that mean nothing without it.
func dependants(held []*move) []*move {
	return withDependants(held, func(m *move) bool { return m == held[0] })
}

// skipping is what the author was shown, and agreed to.
type skipping struct {
	Stage int `json:"stage"`
	Steps int `json:"steps"` // how many may be dropped
}

// skip forgets the move that fails and its dependants, unless they are more than the author agreed to.
func (t *table) skip(ctx context.Context, agreed skipping) error {
	t.playing.Lock()
	defer t.playing.Unlock()
	dropped := dependants(t.held())
	if agreed.Stage != t.stage.number || agreed.Steps < countSteps(dropped) {
		return campaign.Problemf(http.StatusConflict, "stale", "The replay has changed meanwhile, so nothing was dropped.")
	}
	defer t.feed.update(t.describePlay)
	return t.drop(ctx, dropped)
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

func (t *table) describePlay(s *status) {
	made := t.moves[:t.made]
	s.Stage, s.Stop = t.stage.number, t.stage.stop
	s.Made, s.Steps = countSteps(made), countSteps(t.moves)
	s.Rerolled = slices.ContainsFunc(made, func(m *move) bool { return m.rerolled })
	s.Sheets = map[string]sheetStatus{}
	for i, m := range t.moves {
		for _, id := range m.created() {
			s.Sheets[id] = sheetStatus{Created: i < t.made}
		}
	}
	if len(t.held()) == 0 {
		return
	}
	standing, counted := effective(made), map[string]bool{}
	for id := range s.Sheets {
		if counted[id] {
			continue
		}
		company := companyOf(id, standing)
		held := countSteps(company.moves(t.held()))
		for id := range company {
			s.Sheets[id], counted[id] = sheetStatus{Created: s.Sheets[id].Created, Held: held}, true
		}
	}
}
