package dice

import (
	"cmp"
	"slices"
)

// A span is the whole numbers from lo to hi. It is empty if lo > hi.
type span struct{ lo, hi int64 }

var (
	nothing    = span{1, 0}
	everything = span{-maxExact - 1, maxExact + 1}
)

func (s span) size() int64         { return max(0, s.hi-s.lo+1) }
func (s span) has(v int64) bool    { return bit(s.lo <= v)&bit(v <= s.hi) != 0 }
func (s span) within(t span) span  { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }
func (s span) limit(v int64) int64 { return min(max(v, s.lo), s.hi) }

// hull gives the least span that holds s and t.
func (s span) hull(t span) span {
	switch {
	case s.lo > s.hi:
		return t
	case t.lo > t.hi:
		return s
	}
	return span{min(s.lo, t.lo), max(s.hi, t.hi)}
}

// plus gives every sum of a number from s and one from t.
func (s span) plus(t span) span {
	if s.lo > s.hi || t.lo > t.hi {
		return nothing
	}
	return span{s.lo + t.lo, s.hi + t.hi}
}

// spans is a set of whole numbers, as spans that rise and do not touch.
type spans []span

// merged puts any list of spans into that form, in place.
func (s spans) merged() spans {
	slices.SortFunc(s, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	out := s[:0]
	for _, next := range s {
		switch last := len(out) - 1; {
		case next.size() == 0:
		case last >= 0 && next.lo <= out[last].hi+1:
			out[last].hi = max(out[last].hi, next.hi)
		default:
			out = append(out, next)
		}
	}
	return out
}

func (s spans) union(t spans) spans { return slices.Concat(s, t).merged() }

func (s spans) hull() span {
	if len(s) == 0 {
		return nothing
	}
	return span{s[0].lo, s[len(s)-1].hi}
}

// appendOutside appends the parts of s that lie outside t.
func (s span) appendOutside(to spans, t span) spans {
	if t.size() == 0 {
		return append(to, s)
	}
	for _, part := range [...]span{{s.lo, min(s.hi, t.lo-1)}, {max(s.lo, t.hi+1), s.hi}} {
		if part.size() > 0 {
			to = append(to, part)
		}
	}
	return to
}

// lowered takes penalty from each number, and then clamps it.
func (s spans) lowered(penalty int64, clamp span) spans {
	if penalty == 0 && clamp == everything {
		return s
	}
	out := make(spans, len(s))
	for i, part := range s {
		out[i] = span{clamp.limit(part.lo - penalty), clamp.limit(part.hi - penalty)}
	}
	return out.merged()
}

// scores gives every score that one of the values can have.
func (t *tally) scores(values spans) spans {
	if !t.counts {
		return values
	}
	var out spans
	t.eachScore(values, func(score span) { out = append(out, score) })
	return out.merged()
}

func (t *tally) scoreHull(values spans) span {
	if !t.counts {
		return values.hull()
	}
	hull := nothing
	t.eachScore(values, func(score span) { hull = hull.hull(score) })
	return hull
}

// eachScore tries a few values that stand for all, as a count changes only at a target.
func (t *tally) eachScore(values spans, visit func(span)) {
	s, f := int64(t.success.target), int64(t.failure.target)
	success, failure := t.success.span(), t.failure.span()
	for _, part := range values {
		for _, v := range [...]int64{part.lo, s, s + 1, f, f + 1} {
			if part.has(v) {
				score := points(success.has(v), failure.has(v))
				visit(span{score, score})
			}
		}
	}
}
