package fuzz_test

import (
	"slices"
	"testing"

	"fabled.example/fabledc/scenario/fuzz"
)

// A hero of Delver has no foe and no turn until another sheet has gathered the party and brought in a monster.
func TestActionsThatNeedRefsArePlayed(t *testing.T) {
	result := must(fuzz.Run(t.Context(), compile(t, "../../examples/delver"), fuzz.Options{Runs: 300}))
	for _, action := range []string{"hero.attack", "hero.end-turn", "hero.search"} {
		if slices.Contains(result.Unplayed, action) {
			t.Errorf("%s never went through", action)
		}
	}
}
