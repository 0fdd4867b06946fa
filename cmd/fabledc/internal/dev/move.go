package dev

import (
	"math/rand/v2"
	"time"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/ledger"
)

// A move is one write of the author's, with all that chance and the clock gave it.
type move struct {
	campaign.Move
	seat    seat
	key     string // the Idempotency-Key
	request []byte // what a repeat of that key must match

	time  time.Time
	ids   []string // that the campaign asked for
	faces []int    // as they first fell
	seed  uint64   // for the dice that faces lacks

	root    string // the sheet that it is about, or ""
	name    string // of the element, at the time
	refused bool
	undoes  *move
	origin

	// These are of the latest replay that reached it.
	written  []ledger.Part  // the sheets that it changed, without their changes
	script   []int          // every face, as a scenario lists them
	totals   map[string]any // of the rolls that a creation spent, which a scenario gives as parameters
	migrated ledger.Object  // what the functions of migrations make of stored, if there are any
	rerolled bool           // a die was rolled that faces had no face for
	allowed  bool           // it was refused, and the present rules would let it through
}

func newMove(seat seat, key string) *move {
	return &move{seat: seat, key: key, time: time.Now(), seed: rand.Uint64()}
}

// repeats reports whether the campaign will give the move an earlier one's answer, without acting.
// It remembers no answer to a refusal that rolled no dice.
func (m *move) repeats(earlier *move) bool {
	remembered := !earlier.refused || len(earlier.faces) > 0
	return m.key != "" && m.key == earlier.key && m.seat == earlier.seat && remembered
}

// changesSheet reports whether any sheet is in another state after the move.
func (m *move) changesSheet() bool { return len(m.written) > 0 }

// String describes the move for the terminal.
func (m *move) String() string {
	switch m.Kind {
	case campaign.KindCreate:
		return "creating " + m.name
	case campaign.KindAction:
		return m.Action + " on " + m.name
	case campaign.KindUndo:
		return "an undo on " + m.name
	case campaign.KindSetting:
		return m.Setting.Name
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
