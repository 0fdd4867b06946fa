package dice

import (
	"errors"
	"slices"
)

// Totals lists, in rising order, every total that a roll can give. It fails if
// there are millions of them.
func (e *Expr) Totals() ([]int64, error) {
	b := budget{limit: totalsBudget, depth: e.depth}
	values := b.list(b.values(e.root))
	if b.exceeded() {
		return nil, errors.New("the expression has too many possible totals to list")
	}
	totals := make([]int64, len(values))
	for i, v := range values {
		totals[i] = v.floor()
	}
	slices.Sort(totals)
	return slices.Compact(totals), nil
}

// A valueSet holds the values that a node can take.
type valueSet struct {
	wholes    spans
	fractions []number
}

func setOf(values []number) valueSet {
	var set valueSet
	slices.SortFunc(values, number.compare)
	for _, v := range slices.Compact(values) {
		if v.d == 1 {
			set.wholes = append(set.wholes, span{v.n, v.n})
		} else {
			set.fractions = append(set.fractions, v)
		}
	}
	set.wholes = set.wholes.merged()
	return set
}

func (b *budget) list(set valueSet) []number {
	size := int64(len(set.fractions))
	for _, s := range set.wholes {
		size += s.size()
	}
	if !b.afford(float64(size * stepCost)) {
		return nil
	}
	values := append(make([]number, 0, size), set.fractions...)
	for _, s := range set.wholes {
		for v := s.lo; v <= s.hi; v++ {
			values = append(values, whole(v))
		}
	}
	return values
}

func (b *budget) values(n *node) valueSet {
	switch {
	case b.exceeded():
		return valueSet{}
	case n.lo == n.hi && n.op != opPool && n.op != opGroup:
		return setOf([]number{n.lo})
	case n.op == opGroup, n.op == opPool && n.pool.grows() && n.pool.cuts != nil:
		return b.valuesByOdds(n)
	case n.op == opPool:
		return valueSet{wholes: b.poolValues(n.pool)}
	}
	left, right := b.values(n.left), valueSet{wholes: spans{{0, 0}}}
	if n.right != nil {
		right = b.values(n.right)
	}
	if left.fractions == nil && right.fractions == nil {
		if out, ok := b.applyToSpans(n.op, left.wholes, right.wholes); ok {
			return valueSet{wholes: out}
		}
	}
	xs, ys := b.list(left), b.list(right)
	if !b.afford(float64(len(xs)) * float64(len(ys)) * 2 * stepCost) {
		return valueSet{}
	}
	out := make([]number, 0, len(xs)*len(ys))
	for _, x := range xs {
		for _, y := range ys {
			out = append(out, n.op.apply(x, y))
		}
	}
	return setOf(out)
}

// applyToSpans applies the operators that turn spans into spans.
func (b *budget) applyToSpans(op operator, xs, ys spans) (spans, bool) {
	if op == opMultiply || op == opDivide {
		return nil, false
	}
	if !b.afford(float64(len(xs)) * float64(len(ys)) * stepCost) {
		return nil, true
	}
	out := make(spans, 0, len(xs)*len(ys))
	for _, x := range xs {
		for _, y := range ys {
			lo, hi := op.apply(whole(x.lo), whole(y.lo)).n, op.apply(whole(x.hi), whole(y.hi)).n
			s := span{min(lo, hi), max(lo, hi)}
			if op == opAbs && x.has(0) {
				s.lo = 0
			}
			out = append(out, s)
		}
	}
	return out.merged(), true
}

func (b *budget) plus(xs, ys spans) spans {
	out, _ := b.applyToSpans(opAdd, xs, ys)
	return out
}

// times gives every sum of n numbers from s.
func (b *budget) times(s spans, n int) spans {
	if n == 0 {
		return spans{{0, 0}}
	}
	half := b.times(s, n/2)
	out := b.plus(half, half)
	if n%2 == 1 {
		out = b.plus(out, s)
	}
	return out
}

// poolValues does not serve a pool that both grows and is cut. In any other,
// the kept dice can show anything, since the dropped ones can tie with them.
func (b *budget) poolValues(p *pool) spans {
	die := b.dieScores(p)
	var out spans
	sums, kept := spans{{0, 0}}, 0
	for _, count := range b.list(b.values(p.count)) {
		next := p.kept(int(count.n))
		sums, kept = b.plus(sums, b.times(die, next-kept)), next
		out = append(out, sums...)
	}
	return out.merged()
}

// dieScores gives what one die and its explosions can add to a total.
func (b *budget) dieScores(p *pool) spans {
	kinds := p.kinds(new(kindRoom))
	if p.explode == explodeNever {
		return p.scores(kinds[firstStop])
	}
	if p.explode == explodeCompound {
		return p.scores(b.chain(kinds).lowered(0, p.clamp))
	}
	for i, values := range kinds {
		kinds[i] = p.scores(values)
	}
	return b.chain(kinds)
}

// The kinds of die in an exploding pool: the first of a chain or an extra one,
// showing a face that stops the chain or one that triggers.
const (
	firstStop = iota
	firstTrigger
	extraStop
	extraTrigger
	kindCount
)

// kindRoom lets a caller keep the results of kinds off the heap.
type kindRoom [3][3]span

// kinds gives the values that each kind of die can have. The parts of a
// compounded die are not clamped, as their sum will be.
func (p *pool) kinds(room *kindRoom) [kindCount]spans {
	faces, clamp := append(room[0][:0], p.faces), p.clamp
	if p.reroll == rerollUntilClear {
		faces = p.faces.appendOutside(faces[:0], p.rerollOn)
	}
	if p.explode == explodeCompound {
		clamp = everything
	}
	trigger, stop := spans(room[1][:0]), spans(room[2][:0])
	for _, part := range faces {
		if in := part.within(p.explodeOn); in.size() > 0 {
			trigger = append(trigger, in)
		}
		stop = part.appendOutside(stop, p.explodeOn)
	}
	return [...]spans{
		firstStop:    stop.lowered(0, clamp),
		firstTrigger: trigger.lowered(0, clamp),
		extraStop:    stop.lowered(p.penalty(), clamp),
		extraTrigger: trigger.lowered(p.penalty(), clamp),
	}
}

// chain sums a die and its explosions.
func (b *budget) chain(kinds [kindCount]spans) spans {
	tail := kinds[extraStop].union(kinds[extraTrigger])
	for range b.depth - 1 {
		tail = kinds[extraStop].union(b.plus(kinds[extraTrigger], tail))
	}
	return kinds[firstStop].union(b.plus(kinds[firstTrigger], tail))
}
