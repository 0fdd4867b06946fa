// Package chart draws distributions, as a terminal histogram or an SVG figure.
package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"fabled.example/fabledc/dice"
)

// A Series is a named distribution, with at least one point.
type Series struct {
	Name    string
	Points  []Point // in any order; the chances add up to 1
	Samples int     // how many trials the chances come from, or 0 if they are exact
}

// A Point is a value that can occur, and its chance from 0 to 1.
type Point struct{ Value, Chance float64 }

// OfOdds gives the series of each expression's totals.
func OfOdds(all ...*dice.Odds) (series []Series) {
	for _, odds := range all {
		points := make([]Point, len(odds.Outcomes))
		for i, outcome := range odds.Outcomes {
			points[i] = Point{Value: float64(outcome.Total), Chance: odds.Chance(outcome)}
		}
		series = append(series, Series{Name: odds.Expr, Points: points})
	}
	return series
}

// confidence is the number of standard errors in a 95% margin.
const confidence = 1.96

// title is the name, without characters that would act on a terminal or spoil XML.
func (s Series) title() string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && r != '\u200d' {
			return ' '
		}
		return r
	}, s.Name)
}

// summary gives the mean, the deviation and the range.
func (s Series) summary() string {
	var mean, variance float64
	lo, hi := math.Inf(1), math.Inf(-1)
	// The conversions forbid fused operations, which round differently.
	for _, p := range s.Points {
		mean += float64(p.Value * p.Chance)
		lo, hi = min(lo, p.Value), max(hi, p.Value)
	}
	for _, p := range s.Points {
		variance += float64((p.Value - mean) * (p.Value - mean) * p.Chance)
	}
	margin := ""
	if s.Samples > 0 {
		margin = " ± " + hundredths(confidence*math.Sqrt(variance/float64(s.Samples)))
	}
	return fmt.Sprintf("mean %s%s, deviation %s, from %s to %s",
		hundredths(mean), margin, hundredths(math.Sqrt(variance)), decimal(lo), decimal(hi))
}

// margin is the 95% margin of a sampled chance, by Agresti and Coull's rule,
// which does not claim certainty for what was seen always or never.
func (s Series) margin(chance float64) float64 {
	n := float64(s.Samples) + 4
	p := (float64(chance*float64(s.Samples)) + 2) / n
	return confidence * math.Sqrt(p*(1-p)/n)
}

// hundredths rounds halves away from zero, as people do, even where a sum has
// fallen just short of the half.
func hundredths(v float64) string {
	rounded := math.Round(v * 100 * (1 + 1e-14))
	if math.Abs(v) > 1e9 {
		rounded = v * 100
	}
	if rounded == 0 {
		return "0.00"
	}
	return strconv.FormatFloat(rounded/100, 'f', 2, 64)
}

func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
