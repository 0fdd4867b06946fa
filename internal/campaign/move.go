package campaign

import (
	"context"
	"fmt"
)

// KindSetting is the kind of a Move that changes no sheet: a roll from the tray, a skin, a score and so on.
const KindSetting Kind = "setting"

// A Move is a request to change a campaign, as a value that a host can keep and make again.
// Kind says which of the other parts count.
type Move struct {
	Kind      Kind
	Element   string    // for all but KindCreate and the roll of a constructor's input
	Creation  Creation  // KindCreate, and its Framework for such a roll
	Action    string    // KindAction and KindRoll
	Arguments Arguments // KindAction
	Input     string    // KindRoll
	Sharing   Sharing   // KindAccess
	Setting   Setting   // KindSetting
}

// A Setting is a write with its arguments bound, which can be made on any Service.
type Setting struct {
	Name string // for people
	Make func(context.Context, *Service, *Caller) (any, error)
}

// An Observer is called before a move is made, and the function that it returns is called
// after, with what the caller gets. No lock is held at either time.
type Observer func(*Caller, Move) (ended func(answer any, err error))

type observerKey struct{}

// WithObserver returns a context whose moves are shown to the observer.
func WithObserver(ctx context.Context, observer Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

// Observe shows a move to the context's Observer, if there is one. The function that makes the move
// passes its own results, and defers end.
func Observe[T any](ctx context.Context, c *Caller, m Move, answer *T, err *error) (end func()) {
	observer, ok := ctx.Value(observerKey{}).(Observer)
	if !ok {
		return func() {}
	}
	ended := observer(c, m)
	return func() { ended(*answer, *err) }
}

// Make calls the method that a move stands for, and returns its answer.
func (c *Caller) Make(ctx context.Context, m Move) (any, error) {
	switch m.Kind {
	case KindCreate:
		return c.Create(ctx, m.Creation)
	case KindAction:
		return c.Act(ctx, m.Element, m.Action, m.Arguments)
	case KindRoll:
		if m.Element == "" {
			return c.RollParameter(ctx, m.Creation.Framework, m.Input)
		}
		return c.Roll(ctx, m.Element, m.Action, m.Input)
	case KindUndo:
		return c.Undo(ctx, m.Element, 0)
	case KindAccess:
		return c.Share(ctx, m.Element, m.Sharing)
	case KindRemove:
		return c.Remove(ctx, m.Element)
	case KindRestore:
		return c.Restore(ctx, m.Element)
	case KindSetting:
		return m.Setting.Make(ctx, c.service, c)
	}
	return nil, fmt.Errorf("there is no move of the kind %q", m.Kind)
}
