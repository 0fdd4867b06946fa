package fuzz

import "fabled.example/fabledc/dice"

// A luck is a way for dice to fall.
type luck int

const (
	fair luck = iota
	lowest
	highest
	extreme // each die on its lowest or highest face
	mixed   // any of those, chosen for each move
)

// longestStreak ends a run of luck, so that a rule may roll until it gets another face.
const longestStreak = 24

// roll starts the dice for one move. Their faces gather in p.faces.
func (p *picker) roll() dice.Source {
	p.faces, p.streak = nil, p.luck
	if p.luck == mixed || p.luck != fair && p.oneIn(4) {
		p.streak = luck(p.random.IntN(int(mixed)))
	}
	return p
}

// Face implements dice.Source.
func (p *picker) Face(low, high int) (int, error) {
	face := low
	switch {
	case p.streak == fair || len(p.faces) >= longestStreak:
		face += p.random.IntN(high - low + 1)
	case p.streak == highest || p.streak == extreme && p.oneIn(2):
		face = high
	}
	p.faces = append(p.faces, face)
	return face, nil
}

// A tape gives the faces of a script that a shrink may have put out of step with
// the rules: as near to them as each die allows, and then any.
type tape struct {
	script, faces []int
	rest          dice.Source
}

func (t *tape) Face(low, high int) (face int, err error) {
	if i := len(t.faces); i < len(t.script) {
		face = min(max(t.script[i], low), high)
	} else {
		face, err = t.rest.Face(low, high)
	}
	t.faces = append(t.faces, face)
	return face, err
}
