package dice

import (
	"math/big"
	"slices"
)

func (p *planner) pool(pool *pool) *plan {
	count := p.node(pool.count)
	if !p.known(count) {
		return count
	}
	var roll func(n int) *plan
	switch {
	case pool.cuts == nil:
		die := p.die(pool, pool.score)
		roll = func(n int) *plan { return p.power(die, n) }
	case pool.grows():
		var kinds []*plan
		for kind := range kindCount {
			kinds = append(kinds, p.kind(pool, kind, unchanged))
		}
		roll = func(n int) *plan { return p.grownPool(pool, kinds, n) }
	default:
		die := p.die(pool, unchanged)
		roll = func(n int) *plan {
			if pool.kept(n) == n {
				return p.power(p.scored(die, pool.tally), n)
			}
			return p.ranked(pool.tally, []*plan{die}, []int{n})
		}
	}
	if count.total.BitLen() == 1 {
		return roll(int(count.lo))
	}
	parts, weights := make([]*plan, len(count.entries)), make([]*big.Int, len(count.entries))
	for i, e := range count.entries {
		parts[i] = roll(int(e.value.n))
		if p.exceeded() {
			return parts[i]
		}
	}
	// The largest pool's denominator is a multiple of the others'.
	most := parts[len(parts)-1]
	if !p.afford(float64(len(parts)) * divisionRate.of(most.words())) {
		return most
	}
	for i, e := range count.entries {
		weights[i] = new(big.Int).Quo(most.total, parts[i].total)
		weights[i].Mul(weights[i], e.count)
	}
	return p.mix(parts, weights)
}

func unchanged(v number) number { return v }

func (p *planner) scored(in *plan, t *tally) *plan {
	if !t.counts {
		return in
	}
	return p.remap(in, plan{lo: -1, hi: 1, whole: true}, t.score)
}

// kind weighs the scores of one kind of die, as pool.kinds lists their values.
func (p *planner) kind(pool *pool, kind int, score func(number) number) *plan {
	triggers, penalty := kind == firstTrigger || kind == extraTrigger, int64(0)
	if kind == extraStop || kind == extraTrigger {
		penalty = pool.penalty()
	}
	ways := pool.weightOf(pool.explodeOn)
	if !triggers {
		ways = pool.outcomes() - ways
	}
	out := &plan{total: big.NewInt(ways), size: float64(pool.faces.size())}
	out.compute = func() []entry {
		entries, count := make([]entry, 0, pool.faces.size()), new(big.Int)
		for face := pool.faces.lo; face <= pool.faces.hi; face++ {
			weight, value := pool.weightOf(span{face, face}), whole(face)
			if weight == 0 || pool.explodeOn.has(face) != triggers {
				continue
			}
			if pool.explode != explodeCompound {
				value = score(whole(pool.clamp.limit(face - penalty)))
			}
			if count.Int64() != weight {
				count = big.NewInt(weight)
			}
			entries = append(entries, entry{value, count})
		}
		return gather(entries)
	}
	out = p.accept(out, stepCost*out.size, 0)
	out.run()
	return out
}

// die gives what one die and its explosions add to a total.
func (p *planner) die(pool *pool, score func(number) number) *plan {
	if pool.explode == explodeNever {
		return p.kind(pool, firstStop, score)
	}
	one := big.NewInt(1)
	stop, trigger := p.kind(pool, extraStop, score), p.kind(pool, extraTrigger, score)
	tail := p.mix([]*plan{stop, trigger}, []*big.Int{one, one})
	for left := p.depth; left > 0; left-- {
		if left == 1 {
			stop, trigger = p.kind(pool, firstStop, score), p.kind(pool, firstTrigger, score)
		}
		tail = p.mix([]*plan{stop, p.combine(opAdd, trigger, tail)}, []*big.Int{tail.total, one})
	}
	if pool.explode != explodeCompound {
		return tail
	}
	bounds := plan{lo: -maxExact, hi: maxExact, whole: true}
	return p.remap(tail, bounds, func(v number) number { return score(whole(pool.clamp.limit(v.n))) })
}

// grownPool cuts a pool whose size depends on its explosions. Given a makeup,
// the dice of each kind are independent, so one walk can serve all makeups.
func (p *planner) grownPool(pool *pool, kinds []*plan, n int) *plan {
	outcomes, slots := big.NewInt(pool.outcomes()), n*(p.depth+1)
	words := wordsFor(slots * outcomes.BitLen())
	makeups := pool.makeupCount(n, p.depth)
	if !p.charge(makeups*makeupRate.of(words), makeups*makeupBytes.of(words)) {
		return certain(whole(0))
	}
	var possible [kindCount]bool
	for kind, plan := range kinds {
		possible[kind] = plan.size > 0
	}
	w := p.newWalk(pool.tally, kinds, []int{n, n, n, slots}, raise(outcomes, slots))
	for m := range pool.makeups(n, p.depth) {
		if m.possible(possible) {
			w.starts = append(w.starts, start{dice: m[:]})
		}
	}
	w.weigh = func() {
		arranger := newArranger(pool, n, p.depth)
		for i, s := range w.starts {
			m := makeup(s.dice)
			ways := arranger.ways(m)
			w.starts[i].weight = ways.Mul(ways, raise(outcomes, slots-m.size()))
		}
	}
	return p.walk(w)
}

func (p *planner) group(g *group) *plan {
	size := len(g.members)
	from, to := g.window(size)
	if to-from == size || to-from == 1 && (from == 0 || to == size) {
		return p.foldGroup(g, from, to)
	}
	var members []*plan
	var counts []int
	for _, member := range g.members {
		plan := p.node(member)
		if !p.known(plan) || !p.afford(float64(len(members))*(compareCost+plan.bytes()/wordBytes)) {
			return plan
		}
		i := 0
		for i < len(members) && !sameEntries(members[i].entries, plan.entries) {
			i++
		}
		if i == len(members) {
			members, counts = append(members, plan), append(counts, 0)
		}
		counts[i]++
	}
	return p.ranked(g.tally, members, counts)
}

// foldGroup serves a group that keeps all members, or one at an end.
func (p *planner) foldGroup(g *group, from, to int) *plan {
	op := opAdd
	if to < len(g.members) {
		op = opMin
	} else if from > 0 {
		op = opMax
	}
	var out *plan
	for _, member := range g.members {
		next := p.node(member)
		if op == opAdd {
			next = p.scored(next, g.tally)
		}
		if out != nil {
			next = p.combine(op, out, next)
		}
		out = next
	}
	if op == opAdd {
		return out
	}
	return p.scored(out, g.tally)
}

func sameEntries(a, b []entry) bool {
	return slices.EqualFunc(a, b, func(x, y entry) bool { return x.value == y.value && x.count.Cmp(y.count) == 0 })
}

// ranked cuts a fixed number of dice of each kind.
func (p *planner) ranked(t *tally, kinds []*plan, counts []int) *plan {
	total := big.NewInt(1)
	for i, kind := range kinds {
		if !p.known(kind) {
			return kind
		}
		total.Mul(total, raise(kind.total, counts[i]))
	}
	w := p.newWalk(t, kinds, counts, total)
	w.starts = []start{{counts, big.NewInt(1)}}
	return p.walk(w)
}
