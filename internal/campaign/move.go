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

// Observed performs a move, and shows it to the context's Observer if there is one.
func Observed[T any](ctx context.Context, c *Caller, m Move, perform func() (T, error)) (T, error) {
	observer, ok := ctx.Value(observerKey{}).(Observer)
	if !ok {
		return perform()
	}
	ended := observer(c, m)
	answer, err := perform()
	ended(answer, err)
	return answer, err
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

// Create makes an element that the caller owns.
func (c *Caller) Create(ctx context.Context, creation Creation) (*Sheet, error) {
	m := Move{Kind: KindCreate, Creation: creation}
	return Observed(ctx, c, m, func() (*Sheet, error) { return c.create(ctx, creation) })
}

// Act runs an action of an element that the caller owns, or of any for a GM.
func (c *Caller) Act(ctx context.Context, element, action string, args Arguments) (Outcome, error) {
	m := Move{Kind: KindAction, Element: element, Action: action, Arguments: args}
	return Observed(ctx, c, m, func() (Outcome, error) { return c.act(ctx, element, action, args) })
}

// Roll rolls an input of an action, and cancels whatever roll that input had.
func (c *Caller) Roll(ctx context.Context, element, action, input string) (Rolled, error) {
	m := Move{Kind: KindRoll, Element: element, Action: action, Input: input}
	return Observed(ctx, c, m, func() (Rolled, error) { return c.rollInput(ctx, element, action, input) })
}

// RollParameter rolls an input of a Framework's constructor, and cancels whatever roll the caller had for it.
func (c *Caller) RollParameter(ctx context.Context, framework, input string) (Rolled, error) {
	m := Move{Kind: KindRoll, Creation: Creation{Framework: framework}, Input: input}
	return Observed(ctx, c, m, func() (Rolled, error) { return c.rollParameter(ctx, framework, input) })
}

// Undo reverts the last action of an element's tree that is not yet undone.
// If seq is not 0, that action must be the one that has this seq in the history.
func (c *Caller) Undo(ctx context.Context, element string, seq int64) (Outcome, error) {
	m := Move{Kind: KindUndo, Element: element}
	return Observed(ctx, c, m, func() (Outcome, error) { return c.undo(ctx, element, seq) })
}

// Share changes the owners or readers of a root element, and so of all that it holds.
func (c *Caller) Share(ctx context.Context, element string, sharing Sharing) (*Sheet, error) {
	m := Move{Kind: KindAccess, Element: element, Sharing: sharing}
	return Observed(ctx, c, m, func() (*Sheet, error) { return c.share(ctx, element, sharing) })
}

// Remove takes a root element out of play, for an owner or a GM. Its share links end, and its entries stay.
func (c *Caller) Remove(ctx context.Context, element string) (Named, error) {
	m := Move{Kind: KindRemove, Element: element}
	return Observed(ctx, c, m, func() (Named, error) { return c.remove(ctx, element) })
}

// Restore brings a removed element back as it was, for a GM.
func (c *Caller) Restore(ctx context.Context, element string) (*Sheet, error) {
	m := Move{Kind: KindRestore, Element: element}
	return Observed(ctx, c, m, func() (*Sheet, error) { return c.bringBack(ctx, element) })
}
