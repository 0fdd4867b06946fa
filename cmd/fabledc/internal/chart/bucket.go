package chart

import (
	"math"
	"slices"
	"sort"
)

// tailChance is the most that a series may have in each tail that is folded.
const tailChance = 0.0005

// A layout puts the values of several series into shared rows. It works on
// whole numbers: the values, times a power of ten.
type layout struct {
	scale  float64
	step   int64 // between neighbouring possible values
	rows   []row
	shares [][]share // by series, then by row
}

// A row holds the values from lo to hi. A tail holds all beyond the other rows.
type row struct {
	lo, hi int64
	tail   bool
}

// A share is what one series has in a row.
type share struct {
	chance, atLeast   float64
	possible          bool
	anyBelow, anyOver bool
}

// arrange makes about limit rows. If uneven, they may skip impossible values.
func arrange(series []Series, limit int, uneven bool) layout {
	l := layout{scale: scaleOf(series)}
	var values []int64
	for _, s := range series {
		for _, p := range s.Points {
			values = append(values, l.scaled(p.Value))
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	lo, hi := values[0], values[len(values)-1]
	for _, v := range values {
		for rest := v - lo; rest != 0; { // the greatest common divisor
			l.step, rest = rest, l.step%rest
		}
	}
	l.step = max(l.step, 1)
	switch {
	case (hi-lo)/l.step < int64(limit):
		l.divide(lo, hi, lo, hi, limit)
	case uneven && len(values) <= limit:
		for _, v := range values {
			l.rows = append(l.rows, row{lo: v, hi: v})
		}
	default:
		from, to := l.body(series, values)
		l.divide(lo, hi, from, to, limit)
	}
	for _, s := range series {
		l.shares = append(l.shares, l.share(s))
	}
	return l
}

// scaleOf finds the power of ten that makes the values whole, or as near as
// six decimals and an int64 allow.
func scaleOf(series []Series) float64 {
	const mostDecimals, largest = 6, 1e18
	exponent, reach := 0, 1.0
	for _, s := range series {
		for _, p := range s.Points {
			reach = max(reach, math.Abs(p.Value))
			for exponent < mostDecimals && math.Round(p.Value*math.Pow10(exponent))/math.Pow10(exponent) != p.Value {
				exponent++
			}
		}
	}
	for reach*math.Pow10(exponent) > largest {
		exponent--
	}
	return math.Pow10(exponent)
}

func (l *layout) scaled(v float64) int64 { return int64(math.Round(v * l.scale)) }

func (l *layout) text(v int64) string { return decimal(float64(v) / l.scale) }

// body finds the range outside which every series is too unlikely to be seen.
func (l *layout) body(series []Series, values []int64) (from, to int64) {
	from, to = values[len(values)-1], values[0]
	chances := make([]float64, len(values))
	for _, s := range series {
		clear(chances)
		for _, p := range s.Points {
			i, _ := slices.BinarySearch(values, l.scaled(p.Value))
			chances[i] += p.Chance
		}
		var below float64
		for i, chance := range chances {
			if below+chance > tailChance && below < 1-tailChance {
				from, to = min(from, values[i]), max(to, values[i])
			}
			below += chance
		}
	}
	return from, to
}

// divide covers from..to with rows of a round size, and the rest of lo..hi with tails.
func (l *layout) divide(lo, hi, from, to int64, limit int) {
	size := l.step
	if steps := (to - from) / l.step; steps >= int64(limit) {
		// Once values must share rows, fewer rows show the shape as well.
		size *= roundUp(steps/int64(limit*2/3) + 1)
	}
	// Rows start at round numbers, or just after them when a die starts at 1.
	origin := modulo(lo, l.step)
	if lo == 1 {
		origin = 1
	}
	start := from - modulo(from-origin, size)
	if start > lo {
		l.rows = append(l.rows, row{lo, start - l.step, true})
	}
	for ; start <= to; start += size {
		l.rows = append(l.rows, row{lo: max(start, lo), hi: min(start+size-l.step, hi)})
	}
	if start <= hi {
		l.rows = append(l.rows, row{start, hi, true})
	}
}

func modulo(a, b int64) int64 { return (a%b + b) % b }

// roundUp gives the first of 1, 2, 5, 10, 20… that is at least n.
func roundUp(n int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, digit := range [...]int64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

func (l *layout) share(s Series) []share {
	shares := make([]share, len(l.rows))
	first := len(shares)
	for _, p := range s.Points {
		v := l.scaled(p.Value)
		i := sort.Search(len(l.rows), func(i int) bool { return l.rows[i].hi >= v })
		shares[i].chance += p.Chance
		shares[i].possible = true
		first = min(first, i)
	}
	var over share
	for i := len(shares) - 1; i >= 0; i-- {
		s := &shares[i]
		s.atLeast = over.atLeast + s.chance
		s.anyOver = over.anyOver || over.possible
		s.anyBelow = i > first
		over = *s
	}
	return shares
}

// peak is the greatest chance in any row.
func (l *layout) peak() (peak float64) {
	for _, shares := range l.shares {
		for _, s := range shares {
			peak = max(peak, s.chance)
		}
	}
	return peak
}

func (l *layout) label(r row) string {
	switch {
	case r.lo == r.hi:
		return l.text(r.lo)
	case r.lo < 0:
		return l.text(r.lo) + " to " + l.text(r.hi)
	}
	return l.text(r.lo) + "–" + l.text(r.hi)
}
