package dev

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// errAllowed spoils a replay: an action that was once refused has taken effect.
var errAllowed = errors.New("a refused action went through")

// restage makes the moves on a new campaign, and only then lets requests reach it.
func (t *table) restage(ctx context.Context, bundle []byte) error {
	for _, m := range t.moves {
		m.allowed = false
	}
	for {
		next, err := openStage(ctx, bundle)
		if err != nil {
			return fmt.Errorf("the campaign cannot be started: %w", err)
		}
		made, failure := next.replayAll(ctx, t.moves)
		if errors.Is(failure, errAllowed) {
			next.close() // the move is now marked, so the next replay passes over it
			continue
		}
		t.made = made
		if failure != nil {
			next.stop = t.explainStop(failure)
		}
		t.switchTo(next)
		return nil
	}
}

// replayAll makes moves up to the first that fails, and says how many it made.
func (s *stage) replayAll(ctx context.Context, moves []*move) (made int, failure error) {
	for i, m := range moves {
		wasAllowed := m.allowed
		err := s.replay(ctx, m)
		if m.allowed && !wasAllowed {
			return i, errAllowed
		}
		// A roll that fails shows in the action that spends it, and a refusal changed nothing.
		if err != nil && m.Kind != campaign.KindRoll && !m.refused {
			return i, err
		}
	}
	return len(moves), nil
}

// explainStop tells the terminal why the first held move fails, and words it for the page.
func (t *table) explainStop(failure error) *stop {
	m := t.held()[0]
	cause := cmp.Or(errors.Unwrap(failure), failure) // as the runtime put it, and not as a player is told
	diags := t.diagnose(cause)
	step := countSteps(t.moves[:t.made]) + 1
	t.tell(fmt.Sprintf("The replay stopped at step %d of %d, %s: %s", step, countSteps(t.moves), m, cause), diags)
	return &stop{
		Kind:    m.Kind,
		Element: m.name,
		Action:  m.Action,
		Refused: isRefusal(cause),
		Misfit:  errors.As(cause, new(*rulebook.Misfit)),
		Reason:  cause.Error(),
		Fault:   listOf(diags).Entries,
		Creates: m.Kind == campaign.KindAction && len(m.created()) > 0,
		Drops:   countSteps(dependants(t.held())),
	}
}

// diagnose gives a rule's fault its source lines. Any other error has no diagnostic.
func (t *table) diagnose(err error) diag.List {
	fault, ok := errors.AsType[*runtime.Fault](err)
	if !ok {
		return nil
	}
	diags := diag.List{fault.Diagnostic()}
	// While the sources have errors, their lines are not those of the rules in play.
	if !t.broken {
		_ = compiler.Trace(diags, t.dir, t.with...) // a folder that has gone leaves them without lines
	}
	return diags
}
