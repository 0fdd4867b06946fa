package chart

import (
	"strings"

	"fabled.example/fabledc/dice"
)

// The size of a sketch.
const (
	sketchRows  = 12
	sketchWidth = 40
)

// Sketch is a histogram that is small enough for an editor's tooltip.
func Sketch(series Series) string {
	var out strings.Builder
	_ = writeHistogram(&out, sketchRows, sketchWidth, []Series{series}) // a Builder never fails
	return out.String()
}

// OfOdds is the series of an expression's totals.
func OfOdds(odds *dice.Odds) Series {
	series := Series{Name: odds.Expr, Points: make([]Point, len(odds.Outcomes))}
	for i, outcome := range odds.Outcomes {
		series.Points[i] = Point{Value: float64(outcome.Total), Chance: odds.Chance(outcome)}
	}
	return series
}
