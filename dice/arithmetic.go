package dice

import (
	"math/big"
	"slices"
)

// transform applies a unary operator.
func (p *planner) transform(in *plan, op operator) *plan {
	rounds := op == opFloor || op == opCeil || op == opRound
	if rounds && in.whole {
		return in
	}
	reach := max(in.hi, -in.lo) + 1
	bounds := plan{lo: -reach, hi: reach, whole: in.whole || rounds}
	return p.remap(in, bounds, func(v number) number { return op.apply(v, v) })
}

// remap replaces each value with f of it, which lies within bounds.
func (p *planner) remap(in *plan, bounds plan, f func(number) number) *plan {
	bounds.total, bounds.size = in.total, in.size
	bounds.compute = func() []entry {
		entries := slices.Clone(in.run())
		for i := range entries {
			entries[i].value = f(entries[i].value)
		}
		return gather(entries)
	}
	return p.accept(&bounds, in.size*remapRate.of(in.words()), in.size*sliceBytes, in)
}

// gather sorts entries in place, and merges those of one value.
func gather(entries []entry) []entry {
	slices.SortFunc(entries, func(a, b entry) int { return a.value.compare(b.value) })
	out, owned := entries[:0], false
	for _, e := range entries {
		last := len(out) - 1
		switch {
		case last < 0 || out[last].value != e.value:
			out, owned = append(out, e), false
		case owned:
			out[last].count.Add(out[last].count, e.count)
		default:
			out[last].count, owned = new(big.Int).Add(out[last].count, e.count), true
		}
	}
	return out
}

// combine applies a binary operator to independent operands.
func (p *planner) combine(op operator, a, b *plan) *plan {
	out := &plan{size: a.size * b.size, lo: -maxExact, hi: maxExact, whole: a.whole && b.whole && op != opDivide}
	if op == opAdd {
		out.lo, out.hi = a.lo+b.lo, a.hi+b.hi
	}
	if b.total.BitLen() == 1 && !b.pending() {
		return p.remap(a, *out, func(v number) number { return op.apply(v, b.entries[0].value) })
	}
	if !p.afford(planCost + a.words()*b.words()) {
		return certain(whole(0))
	}
	out.total = new(big.Int).Mul(a.total, b.total)
	product := productRate.of(a.words()*b.words() + out.words())
	if op == opMin || op == opMax {
		out.size, out.lo, out.hi = a.size+b.size, min(a.lo, b.lo), max(a.hi, b.hi)
		out.compute = func() []entry { return extreme(op, a.run(), b.run()) }
		return p.accept(out, out.size*(sortCost+product), 0, a, b)
	}
	out.tighten()
	cost := out.size*newEntryCost + a.size*b.size*(product+lookUpCost(out.size))
	if op == opAdd && out.whole {
		if packed := convolutionCost(a.width()*out.words(), b.width()*out.words()) + stepCost*out.width(); packed < cost {
			out.compute = func() []entry { return convolve(a.run(), b.run(), out.total) }
			return p.accept(out, packed, packedBytes*out.width()*out.words(), a, b)
		}
	}
	out.compute = func() []entry { return pairUp(op, a.run(), b.run()) }
	return p.accept(out, cost, out.size*mapEntryBytes, a, b)
}

func pairUp(op operator, xs, ys []entry) []entry {
	var sums accumulator
	for _, x := range xs {
		for _, y := range ys {
			sums.add(op.apply(x.value, y.value), x.count, y.count)
		}
	}
	return gather(sums.entries)
}

// An accumulator sums products of counts by value.
type accumulator struct {
	entries []entry
	counts  map[number]*big.Int
	product big.Int
}

func (a *accumulator) add(v number, x, y *big.Int) {
	if count, ok := a.counts[v]; ok {
		count.Add(count, a.product.Mul(x, y))
		return
	}
	if a.counts == nil {
		a.counts = map[number]*big.Int{}
	}
	count := new(big.Int).Mul(x, y)
	a.counts[v], a.entries = count, append(a.entries, entry{v, count})
}

// extreme gives the lesser or the greater of two values in one pass: the ways
// for both to be on one side of v are a product of two running sums.
func extreme(op operator, xs, ys []entry) []entry {
	sides, direction := [2][]entry{slices.Clone(xs), slices.Clone(ys)}, 1
	if op == opMin {
		slices.Reverse(sides[0])
		slices.Reverse(sides[1])
		direction = -1
	}
	var out []entry
	var passed [2]big.Int
	for len(sides[0])+len(sides[1]) > 0 {
		side := 0
		if len(sides[0]) == 0 || len(sides[1]) > 0 && sides[1][0].value.compare(sides[0][0].value)*direction < 0 {
			side = 1
		}
		e := sides[side][0]
		sides[side] = sides[side][1:]
		passed[side].Add(&passed[side], e.count)
		if other := &passed[1-side]; other.Sign() > 0 {
			out = append(out, entry{e.value, new(big.Int).Mul(e.count, other)})
		}
	}
	return gather(out)
}

// mix gives the distribution in which each part occurs in as many ways as its weight.
func (p *planner) mix(parts []*plan, weights []*big.Int) *plan {
	out := &plan{total: new(big.Int), lo: maxExact, hi: -maxExact, whole: true}
	var cost float64
	for i, part := range parts {
		out.total.Add(out.total, new(big.Int).Mul(part.total, weights[i]))
		out.size, out.whole = out.size+part.size, out.whole && part.whole
		out.lo, out.hi = min(out.lo, part.lo), max(out.hi, part.hi)
		cost += part.size * mixRate.of(part.words()*(1+wordsOf(weights[i])))
	}
	out.compute = func() []entry {
		var sums accumulator
		for i, part := range parts {
			for _, e := range part.run() {
				sums.add(e.value, e.count, weights[i])
			}
		}
		return gather(sums.entries)
	}
	return p.accept(out, cost, min(out.size, out.width())*mapEntryBytes, parts...)
}
