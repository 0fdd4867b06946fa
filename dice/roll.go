package dice

import (
	"fmt"
	"slices"
)

// Roll rolls the expression from left to right, finishing each die's rerolls
// and explosions before the next die. It fails only if the source does.
func (e *Expr) Roll(source Source) (Roll, error) { return e.roll(source, MaxDepth) }

func (e *Expr) roll(source Source, depth int) (Roll, error) {
	r := roller{source: source, depth: depth, pools: make([]Pool, 0, e.pools), spare: make([]Die, 0, e.draws)}
	total := r.value(e.root)
	if r.err != nil {
		return Roll{}, r.err
	}
	return Roll{Expr: e.text, Total: total.floor(), Pools: r.pools}, nil
}

// After an error a roller draws no more, and its values mean nothing.
type roller struct {
	source Source
	depth  int
	pools  []Pool
	spare  []Die // empty, with room for the next pool
	err    error
}

func (r *roller) value(n *node) number {
	switch n.op {
	case opNumber:
		return n.lo
	case opPool:
		return r.pool(n.pool)
	case opGroup:
		return r.group(n.group)
	}
	left, right := r.value(n.left), number{}
	if n.right != nil {
		right = r.value(n.right)
	}
	if r.err != nil {
		return whole(0)
	}
	return n.op.apply(left, right)
}

func (r *roller) pool(p *pool) number {
	first := len(r.pools)
	count := r.value(p.count).n
	for i := first; i < len(r.pools); i++ {
		r.pools[i].Count = true
	}
	dice := r.spare
	for ; count > 0 && r.err == nil; count-- {
		dice = r.appendChain(dice, p)
	}
	if r.err != nil {
		return whole(0)
	}
	r.spare = dice[len(dice):]
	r.pools = append(r.pools, Pool{
		Expr: p.text, Label: p.label, Sides: int(p.faces.size()), Fate: p.faces.lo < 0, Dice: slices.Clip(dice),
	})
	if p.cuts != nil {
		p.drop(dice)
	}
	var total int64
	for i := range dice {
		die := &dice[i]
		if !die.Kept() {
			continue
		}
		value := whole(int64(die.Value))
		if p.counts {
			die.Success, die.Failure = p.success.holds(value), p.failure.holds(value)
			value = p.score(value)
		}
		total += value.n
	}
	return whole(total)
}

// appendChain rolls one die, with its rerolls and explosions.
func (r *roller) appendChain(dice []Die, p *pool) []Die {
	var head int
	var sum int64
	for depth, rerolled := 0, false; ; {
		face, err := r.source.Face(int(p.faces.lo), int(p.faces.hi))
		value := int64(face)
		if err == nil && !p.faces.has(value) {
			err = fmt.Errorf("the source of dice gave %d for a %s", face, dieName(int(p.faces.lo), int(p.faces.hi)))
		}
		if err != nil {
			r.err = err
			return dice
		}
		dice = append(dice, Die{Face: face, Value: face})
		die := &dice[len(dice)-1]
		if p.rerollOn.has(value) && (!rerolled || p.reroll == rerollUntilClear) {
			die.Rerolled, rerolled = true, true
			continue
		}
		die.Exploded = p.explodeOn.has(value) && depth < r.depth
		switch {
		case depth == 0:
			head, sum = len(dice)-1, value
			die.Value = int(p.clamp.limit(value))
		case p.explode == explodeCompound:
			die.Compounded, sum = true, sum+value
			dice[head].Value = int(p.clamp.limit(sum))
		default:
			die.Value = int(p.clamp.limit(value - p.penalty()))
		}
		if !die.Exploded {
			return dice
		}
		depth, rerolled = depth+1, false
	}
}

// drop marks the dice that the cuts leave out.
func (t *tally) drop(dice []Die) {
	// A rank packs a value above an index, so that plain integers are sorted.
	ranks := make([]int64, 0, 32)
	for i, die := range dice {
		if die.Kept() {
			ranks = append(ranks, int64(die.Value)<<32|int64(i))
		}
	}
	slices.Sort(ranks)
	from, to := t.window(len(ranks))
	for i, rank := range ranks {
		dice[uint32(rank)].Dropped = i < from || i >= to
	}
}

func (r *roller) group(g *group) number {
	values, starts := make([]number, len(g.members)), make([]int, len(g.members)+1)
	starts[0] = len(r.pools)
	for i, member := range g.members {
		values[i] = r.value(member)
		starts[i+1] = len(r.pools)
	}
	total, dropped := g.total(values)
	for _, member := range dropped {
		for _, pool := range r.pools[starts[member]:starts[member+1]] {
			for i := range pool.Dice {
				die := &pool.Dice[i]
				die.Dropped = die.Dropped || die.Kept()
			}
		}
	}
	return total
}

// total tallies the values of a group's members, and says which it dropped.
func (g *group) total(values []number) (total number, dropped []int) {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return values[a].compare(values[b]) })
	from, to := g.window(len(order))
	total = whole(0)
	for _, member := range order[from:to] {
		total = total.add(g.score(values[member]))
	}
	return total, slices.Delete(order, from, to)
}
