package fuzz

import "fabled.example/fabledc/dice"

// A bias is how dice are made to fall.
type bias int

const (
	fair bias = iota
	lowest
	highest
	extreme // each die on its lowest or highest face
	mixed   // any of those, chosen for each move
)

// maxBiasedDice is how many of a move's dice are biased, so that a rule may roll until it gets another face.
const maxBiasedDice = 24

// roll starts the dice for one move. Their faces gather in p.faces.
func (p *picker) roll() dice.Source {
	p.faces, p.moveBias = nil, p.bias
	if p.bias == mixed || p.bias != fair && p.oneIn(4) {
		p.moveBias = bias(p.random.IntN(int(mixed)))
	}
	return p
}

// Face implements dice.Source.
func (p *picker) Face(low, high int) (int, error) {
	face := low
	switch {
	case p.moveBias == fair || len(p.faces) >= maxBiasedDice:
		face += p.random.IntN(high - low + 1)
	case p.moveBias == highest || p.moveBias == extreme && p.oneIn(2):
		face = high
	}
	p.faces = append(p.faces, face)
	return face, nil
}

// A looseScript gives scripted faces that may no longer suit the dice after shrinking.
// It clamps each to its die, and rolls when they run out.
type looseScript struct {
	script, faces []int
	rest          dice.Source
}

func (t *looseScript) Face(low, high int) (face int, err error) {
	if i := len(t.faces); i < len(t.script) {
		face = min(max(t.script[i], low), high)
	} else {
		face, err = t.rest.Face(low, high)
	}
	t.faces = append(t.faces, face)
	return face, err
}
