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
func (s span) has(v int64) bool    { return s.lo <= v && v <= s.hi }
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

// split separates the numbers inside t from those outside it.
func (s spans) split(t span) (inside, outside spans) {
	if t.size() == 0 {
		return nil, s
	}
	for _, part := range s {
		if in := part.within(t); in.size() > 0 {
			inside = append(inside, in)
		}
		for _, out := range [...]span{{part.lo, min(part.hi, t.lo-1)}, {max(part.lo, t.hi+1), part.hi}} {
			if out.size() > 0 {
				outside = append(outside, out)
			}
		}
	}
	return inside, outside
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
	// A score changes only at a target, so these few values stand for all.
	s, f := t.success.target, t.failure.target
	var seen [3]bool
	for _, part := range values {
		for _, v := range [...]int64{part.lo, s, s + 1, f, f + 1} {
			if part.has(v) {
				seen[t.score(whole(v)).n+1] = true
			}
		}
	}
	out := make(spans, 0, len(seen))
	for i, ok := range seen {
		if ok {
			out = append(out, span{int64(i - 1), int64(i - 1)})
		}
	}
	return out.merged()
}
