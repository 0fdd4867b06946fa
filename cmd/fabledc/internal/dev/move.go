package dev

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
)

// kindSetting is the kind of a write that changes no sheet: the dice tray, a skin, a score game and so on.
const kindSetting campaign.Kind = "setting"

// A move is one write of the author's, with all that chance and the clock gave it.
type move struct {
	campaign.Move
	role    campaign.Role
	key     string // the Idempotency-Key
	request []byte // what a repeat of that key must match
	setting *setting

	time  time.Time
	ids   []string // that the campaign asked for
	faces []int    // as they first fell
	seed  uint64   // for the dice that faces lacks

	root    string // the sheet that it is about, or ""
	name    string // of the element, at the time
	refused bool
	undoes  *move
	origin

	// These three are of the latest replay.
	script   []int // every face, as a scenario lists them
	rerolled bool  // a die was rolled that faces had no face for
	allowed  bool  // it was refused, and the present rules would let it through
}

// A setting is the request of a move of kindSetting. No edit changes what it means, so it is sent again as it came.
type setting struct {
	request *http.Request
	body    []byte
}

func newMove(role campaign.Role, key string) *move {
	return &move{role: role, key: key, time: time.Now(), seed: rand.Uint64()}
}

// repeats reports whether the campaign will give the move an earlier one's answer, without acting.
// It remembers no answer to a refusal that rolled no dice.
func (m *move) repeats(earlier *move) bool {
	remembered := !earlier.refused || len(earlier.faces) > 0
	return m.key != "" && m.key == earlier.key && m.role == earlier.role && remembered
}

// changesSheet reports whether the sheet is in another state after the move.
func (m *move) changesSheet() bool {
	return m.root != "" && !m.refused && m.Kind != campaign.KindRoll && m.Kind != campaign.KindAccess
}

// needs reports whether the move means nothing once an earlier one is dropped.
func (m *move) needs(earlier *move) bool {
	switch earlier.Kind {
	case campaign.KindCreate:
		return m.root == earlier.root
	case campaign.KindUndo:
		return m.root == earlier.root && m.Kind == campaign.KindUndo
	case campaign.KindRemove:
		return m.root == earlier.root && m.Kind == campaign.KindRestore
	}
	return m.undoes == earlier
}

// String describes the move for the terminal.
func (m *move) String() string {
	switch m.Kind {
	case campaign.KindCreate:
		return "creating " + m.name
	case campaign.KindAction:
		return m.Action + " on " + m.name
	case campaign.KindUndo:
		return "an undo on " + m.name
	case kindSetting:
		return m.setting.request.URL.Path
	}
	return "a change to " + m.name
}

// countSteps counts moves as the author does, to whom a roll is part of its action.
func countSteps(moves []*move) (n int) {
	for _, m := range moves {
		if m.Kind != campaign.KindRoll {
			n++
		}
	}
	return n
}

// effective lists a sheet's creation, and its actions that were not undone.
func effective(moves []*move, root string) (kept []*move) {
	for _, m := range moves {
		if m.root != root {
			continue
		}
		switch m.Kind {
		case campaign.KindCreate, campaign.KindAction:
			kept = append(kept, m)
		case campaign.KindUndo:
			// The refusals that followed the action go with it, as they came of its result.
			if i := slices.Index(kept, m.undoes); i > 0 {
				kept = kept[:i]
			}
		}
	}
	return kept
}

// An attempt supplies the dice and ids each time that a move is made.
type attempt struct {
	move     *move
	recorded []int
	fresh    dice.Source
	drawn    []int
	rerolled bool
	idsUsed  int
}

func newAttempt(m *move, recorded []int) *attempt {
	return &attempt{move: m, recorded: recorded, fresh: dice.Seeded(m.seed)}
}

// Face gives the recorded face where the die has it, so that an edit to a rule's dice does not end the play.
func (a *attempt) Face(low, high int) (int, error) {
	face, err := a.fresh.Face(low, high)
	next := len(a.drawn)
	if next < len(a.recorded) && low <= a.recorded[next] && a.recorded[next] <= high {
		face = a.recorded[next]
	} else {
		a.rerolled = true
	}
	a.drawn = append(a.drawn, face)
	return face, err
}
