package dice

// A pool is a number of like dice, with their modifiers.
type pool struct {
	text, label string
	count       *node
	faces       span
	*drawing
	*tally
}

// Pools without modifiers share these, which are never written to.
var (
	plainDrawing = drawing{rerollOn: nothing, explodeOn: nothing, clamp: everything}
	plainTally   tally
)

// A drawing holds the modifiers that act on each die as it is drawn.
type drawing struct {
	reroll    rerollKind
	explode   explodeKind
	rerollOn  span
	explodeOn span
	clamp     span

	rerollTest, explodeTest comparison // as written
}

type rerollKind uint8

const (
	rerollNever rerollKind = iota
	rerollOnce
	rerollUntilClear
)

type explodeKind uint8

const (
	explodeNever explodeKind = iota
	explodeMore
	explodePenetrate
	explodeCompound
)

// grows reports whether an explosion adds a die of its own to the pool.
func (p *pool) grows() bool { return p.explode == explodeMore || p.explode == explodePenetrate }

// penalty is what each extra die loses.
func (p *pool) penalty() int64 {
	if p.explode == explodePenetrate {
		return 1
	}
	return 0
}

// values spans what one die can be worth, unless it compounds.
func (p *pool) values() span {
	return span{p.clamp.limit(p.faces.lo - p.penalty()), p.clamp.limit(p.faces.hi)}
}

// weightOf gives the ways, out of outcomes(), for one of some faces to stand after rerolls.
func (p *pool) weightOf(faces span) int64 {
	faces = faces.within(p.faces)
	stay := faces.size() - faces.within(p.rerollOn).size()
	if p.reroll == rerollOnce {
		return stay*p.faces.size() + faces.size()*p.rerollOn.within(p.faces).size()
	}
	return stay
}

func (p *pool) outcomes() int64 { return p.weightOf(p.faces) }

// drawsPerDie is the mean number of faces that one die draws. The conversions
// forbid fused operations, whose rounding differs between processors.
func (p *pool) drawsPerDie() float64 {
	if p.reroll == rerollNever && p.explode == explodeNever {
		return 1
	}
	rerolled := float64(p.rerollOn.within(p.faces).size()) / float64(p.faces.size())
	each := 1 + rerolled
	if p.reroll == rerollUntilClear {
		each = 1 / (1 - rerolled)
	}
	chain, explodes := 1.0, float64(p.weightOf(p.explodeOn))/float64(p.outcomes())
	for range MaxDepth {
		chain = 1 + float64(explodes*chain)
	}
	return float64(each * chain)
}

// A tally turns the values of a pool or a group into one total: it keeps some,
// and then adds them or counts them.
type tally struct {
	cuts             []cut
	firstCut         [1]cut // backs cuts, as few terms have more
	success, failure comparison
	counts           bool
	spellsCount      bool   // with cs
	summed           uint16 // if it counts, the bytes of the term's text before the count
}

// A cut is one of kh, kl, dh and dl.
type cut struct {
	keep, highest bool
	n             int32
}

// window gives the ranks [from, to) that are kept of n values in rising order.
func (t *tally) window(n int) (from, to int) {
	to = n
	for _, c := range t.cuts {
		k := min(int(c.n), to-from)
		switch {
		case c.keep && c.highest:
			from = to - k
		case c.keep:
			to = from + k
		case c.highest:
			to -= k
		default:
			from += k
		}
	}
	return from, to
}

func (t *tally) kept(n int) int {
	from, to := t.window(n)
	return to - from
}

// score gives what a kept value adds to the total.
func (t *tally) score(v number) number {
	if !t.counts {
		return v
	}
	return whole(points(t.success.holds(v), t.failure.holds(v)))
}

func points(success, failure bool) int64 { return bit(success) - bit(failure) }

// bit compiles without a branch, which random dice would often mispredict.
func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// monotone reports whether scores never both rise and fall as values rise from
// lo to hi. Values next to a target lie gap away from it.
func (t *tally) monotone(lo, hi, gap number) bool {
	if !t.counts {
		return true
	}
	var rises, falls bool
	for _, c := range [...]comparison{t.success, t.failure} {
		target := whole(int64(c.target))
		for _, step := range [...][2]number{{target.add(gap.negate()), target}, {target, target.add(gap)}} {
			if step[0].compare(hi) < 0 && step[1].compare(lo) > 0 {
				change := t.score(step[1]).n - t.score(step[0]).n
				rises, falls = rises || change > 0, falls || change < 0
			}
		}
	}
	return !rises || !falls
}

// A comparison tests a value against a target. The zero value never holds.
type comparison struct {
	below, equal, above bool
	target              int32
}

func (c comparison) holds(v number) bool {
	order := v.compare(whole(int64(c.target)))
	return order < 0 && c.below || order == 0 && c.equal || order > 0 && c.above
}

// span gives the whole numbers for which the comparison holds.
func (c comparison) span() span {
	target := int64(c.target)
	s := span{target + 1, target - 1}
	if c.equal {
		s = span{target, target}
	}
	if c.below {
		s.lo = everything.lo
	}
	if c.above {
		s.hi = everything.hi
	}
	return s
}
