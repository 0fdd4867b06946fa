package fuzz

import (
	"math"

	"fabled.example/fabledc/internal/rulebook"
)

// reach is how far an input with no bound goes: past what anyone means to type,
// yet far from where a sum of them would overflow.
const reach = 1e6

func (p *picker) number(in *rulebook.Input, who actor) float64 {
	low, high := bounds(in, math.Inf(-1), math.Inf(1))
	if in.Integer {
		low, high = math.Ceil(low), math.Floor(high)
	}
	// Everyday values lie near zero, or else near the bound that keeps them from it.
	centre := min(max(0, low), high)
	from, to := max(low, centre-reach), min(high, centre+reach)
	var n float64
	switch p.random.IntN(12) {
	case 0: // the edges
		n = edge(low, from)
	case 1:
		n = edge(high, to)
	case 2:
		n = pick(p, []float64{from + 1, to - 1, 0, 0, 1, -1})
	case 3: // a small number with decimals
		n = p.between(max(from, centre-3), min(to, centre+20)) + pick(p, []float64{0.5, 0.5, -0.5, 0.1, 0.25, 0.01, -0.01})
	case 4, 5: // one of the actor's own numbers, or next to it
		field, _ := p.field(who, rulebook.Number).(float64)
		n = min(max(field, from), to) + pick(p, []float64{0, 0, 0, 1, -1})
	case 6, 7, 8: // a small number
		n = p.between(max(from, centre-3), min(to, centre+12))
	case 9: // a large one
		n = p.between(max(from, centre-1000), min(to, centre+1000))
		if in.Min != nil && in.Max != nil {
			n = p.between(from, to)
		}
	default:
		n = p.between(max(from, centre-20), min(to, centre+100))
	}
	if in.Integer {
		n = math.Round(n)
	}
	n = min(max(n, low), high)
	if n == 0 {
		return 0 // and not minus zero
	}
	return n
}

func edge(bound, otherwise float64) float64 {
	if math.IsInf(bound, 0) {
		return otherwise
	}
	return bound
}

// between gives a whole number where the range holds several, and else one in hundredths.
func (p *picker) between(from, to float64) float64 {
	if from == to {
		return from
	}
	scale := 1.0
	if to-from <= 1 {
		scale = 100
	}
	return (math.Ceil(from*scale) + float64(p.random.IntN(int((to-from)*scale)+1))) / scale
}
