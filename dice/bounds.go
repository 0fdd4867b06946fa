package dice

import "slices"

// bound finds the exact least and greatest value of an arithmetic node, and
// refuses one that could divide by zero or outgrow exact arithmetic.
func (p *parser) bound(n *node, at int) {
	a, b := n.left, n.right
	if b == nil {
		b = constant(whole(0))
	}
	n.grain = a.grain * b.grain
	if n.op == opAdd {
		p.checkExact((a.magnitude()+b.magnitude())*n.grain, at)
		n.lo, n.hi = a.lo.add(b.lo), a.hi.add(b.hi)
	} else {
		p.boundByCorners(n, a, b, at)
	}
	if n.lo == n.hi {
		n.grain = float64(n.lo.d)
	}
}

// boundByCorners tries each pair of values at which the operator can peak.
func (p *parser) boundByCorners(n, a, b *node, at int) {
	size := a.magnitude() * b.magnitude()
	var room [2][4]number
	xs, ys := append(room[0][:0], a.lo, a.hi), append(room[1][:0], b.lo, b.hi)
	switch n.op {
	case opFloor, opCeil, opRound:
		n.grain = 1
	case opMin, opMax:
		size, n.grain = 1, max(a.grain, b.grain)
	case opAbs:
		xs = p.appendNearZero(xs, a, at)
	case opDivide:
		ys = p.appendNearZero(ys, b, at)
		if slices.Contains(ys, whole(0)) {
			p.fail(at, "this divisor can be zero; keep it above zero, as in max(1, 1d4-1)")
		}
	}
	p.checkExact(size*n.grain, at)
	if n.op == opDivide {
		n.grain *= b.magnitude()
	}
	n.lo = n.op.apply(a.lo, b.lo)
	n.hi = n.lo
	for _, x := range xs {
		for _, y := range ys {
			n.include(n.op.apply(x, y))
		}
	}
}

func (n *node) include(v number) {
	if v.compare(n.lo) < 0 {
		n.lo = v
	} else if v.compare(n.hi) > 0 {
		n.hi = v
	}
}

func (p *parser) checkExact(size float64, at int) {
	if size > maxExact {
		p.fail(at, "the numbers here grow too large to stay exact; use smaller ones")
	}
}

// appendNearZero adds the values of n that lie nearest to zero on each side,
// where abs and division turn.
func (p *parser) appendNearZero(to []number, n *node, at int) []number {
	if n.lo.n >= 0 || n.hi.n <= 0 {
		return to
	}
	set := p.budget.values(n)
	p.checkBudget(at)
	candidates := set.fractions
	for _, s := range set.wholes {
		candidates = append(candidates, whole(s.limit(0)))
	}
	below, above := n.lo, n.hi
	for _, v := range candidates {
		if v.n < 0 {
			below = opMax.apply(below, v)
		} else {
			above = opMin.apply(above, v)
		}
	}
	return append(to, below, above)
}

func (p *parser) checkBudget(at int) {
	if p.budget.exceeded() {
		p.fail(at, "this term is too intricate to find its least and greatest value; use fewer or smaller dice")
	}
}

func (p *parser) boundByValues(n *node, at int) {
	set := p.budget.values(n)
	p.checkBudget(at)
	hull := set.wholes.hull()
	n.lo, n.hi = whole(hull.lo), whole(hull.hi)
}

func (p *parser) boundGroup(n *node, at int) {
	g := n.group
	lows, highs := make([]number, 0, usualGroup), make([]number, 0, usualGroup)
	size, grain := 0.0, 1.0
	for _, m := range g.members {
		lows, highs = append(lows, m.lo), append(highs, m.hi)
		size += m.magnitude()
		grain *= m.grain
	}
	if !g.counts {
		p.checkExact(size*grain, at)
		n.grain = grain
	}
	if !g.monotone(slices.MinFunc(lows, number.compare), slices.MaxFunc(highs, number.compare), number{1, 2}) {
		p.boundByValues(n, at)
		return
	}
	order := make([]int, 0, usualGroup)
	n.lo, _ = g.total(lows, order)
	n.hi = n.lo
	high, _ := g.total(highs, order)
	n.include(high)
}

func (p *parser) boundPool(n *node, at int) {
	pool := n.pool
	var hull span
	switch {
	case !pool.grows() || pool.cuts == nil:
		die := p.budget.dieHull(pool)
		few, many := int64(pool.kept(int(pool.count.lo.n))), int64(pool.kept(int(pool.count.hi.n)))
		hull = span{min(few*die.lo, many*die.lo), max(few*die.hi, many*die.hi)}
	case pool.monotone(whole(pool.values().lo), whole(pool.values().hi), whole(1)):
		hull = p.budget.grownHull(pool)
	default:
		p.boundByValues(n, at)
		return
	}
	p.checkBudget(at)
	n.lo, n.hi = whole(hull.lo), whole(hull.hi)
}

// dieHull is the hull of dieScores, found without listing them where it can be.
func (b *budget) dieHull(p *pool) span {
	switch {
	case p.explode == explodeNever && p.reroll != rerollUntilClear:
		return p.scoreHull(spans{p.values()})
	case p.explode == explodeNever:
		return p.scoreHull(p.kinds(new(kindRoom))[firstStop])
	case p.explode == explodeCompound && p.counts:
		return b.dieScores(p).hull()
	}
	var hulls [kindCount]span
	for i, values := range p.kinds(new(kindRoom)) {
		hulls[i] = p.scoreHull(values)
	}
	// A chain's total is linear in its length, so only the shortest and longest matter.
	stop, trigger, more := hulls[extraStop], hulls[extraTrigger], int64(b.depth-1)
	longest := span{more * trigger.lo, more * trigger.hi}.plus(stop.hull(trigger))
	hull := hulls[firstStop].hull(hulls[firstTrigger].plus(stop.hull(longest)))
	if p.explode == explodeCompound {
		return span{p.clamp.limit(hull.lo), p.clamp.limit(hull.hi)}
	}
	return hull
}

// grownHull bounds a pool that grows and is cut. With monotone scores, a given
// make-up of the pool is at its extremes when all dice are low or all are high.
func (b *budget) grownHull(p *pool) span {
	type face struct {
		kind         int
		value, score int64
	}
	var extremes [2][kindCount]face
	var possible [kindCount]bool
	for kind, values := range p.kinds(new(kindRoom)) {
		hull := values.hull()
		possible[kind] = len(values) > 0
		for side, v := range [...]int64{hull.lo, hull.hi} {
			extremes[side][kind] = face{kind, v, p.score(whole(v)).n}
		}
	}
	for side := range extremes {
		slices.SortFunc(extremes[side][:], func(a, b face) int { return int(a.value - b.value) })
	}
	hull, previous := nothing, -1
	for _, count := range b.list(b.values(p.count)) {
		n := int(count.n)
		if first := p.cuts[0]; first.keep {
			// Dice beyond those kept can copy the least of the others, unseen.
			n = min(n, int(first.n))
		}
		if n == previous {
			continue
		}
		previous = n
		for m := range b.extremeMakeups(p, n) {
			if !m.possible(possible) {
				continue
			}
			from, to := p.window(m.size())
			for side := range extremes {
				var total int64
				rank := 0
				for _, f := range &extremes[side] {
					total += f.score * int64(max(0, min(to, rank+m[f.kind])-max(from, rank)))
					rank += m[f.kind]
				}
				hull = hull.hull(span{total, total})
			}
		}
	}
	return hull
}
