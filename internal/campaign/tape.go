package campaign

import "fabled.example/fabledc/dice"

// A tape draws each die once, however often an action has to be attempted, so that
// what a seeded or scripted source gives does not depend on which sheets were busy.
type tape struct {
	source dice.Source
	drawn  []draw
	played int // in this attempt
}

type draw struct{ low, high, face int }

// Face implements dice.Source. From the first die that is not the one which the last attempt rolled, it draws anew.
func (t *tape) Face(low, high int) (int, error) {
	if t.played == len(t.drawn) || t.drawn[t.played].low != low || t.drawn[t.played].high != high {
		face, err := t.source.Face(low, high)
		if err != nil {
			return 0, err
		}
		t.drawn = append(t.drawn[:t.played], draw{low, high, face})
	}
	t.played++
	return t.drawn[t.played-1].face, nil
}
