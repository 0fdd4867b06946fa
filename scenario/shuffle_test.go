package scenario

import (
	"errors"
	"testing"
)

// drawOnce is a move of a sheet that draws one number below n.
func drawOnce(s *shuffler, sheet string, n int, failure error, draws ...int) int {
	draw, _ := s.begin(sheet, draws).Face(0, n-1)
	s.end(failure)
	return draw
}

func TestNeighbouringSeedsShuffleFairly(t *testing.T) {
	const sides, each, tolerance = 6, 2000, 150
	var counts [sides]int
	for seed := range uint64(sides * each) {
		counts[drawOnce(&shuffler{seed: seed}, Self, sides, nil)]++
	}
	for _, count := range counts {
		if count < each-tolerance || count > each+tolerance {
			t.Fatal(counts)
		}
	}
}

func TestOnlyASheetsOwnShufflesChangeItsNext(t *testing.T) {
	const many = 1 << 30
	alone, busy := &shuffler{}, &shuffler{}
	drawOnce(busy, "other", many, nil)
	drawOnce(busy, Self, many, errors.New("refused"))
	first := drawOnce(alone, Self, many, nil)
	if drawOnce(busy, Self, many, nil) != first {
		t.Error("another sheet's shuffle, or a refused one, changed the draw")
	}
	if drawOnce(alone, Self, many, nil) == first {
		t.Error("the second shuffle repeats the first")
	}
	if drawOnce(alone, Self, many, nil, 7) != 7 || drawOnce(alone, Self, 3, nil, 7) >= 3 {
		t.Error("a scripted draw must be taken if it fits, and only then")
	}
}
