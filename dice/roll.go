package dice

import (
	"fmt"
	"math"
	"slices"
)

// Roll rolls the expression from left to right, finishing each die's rerolls
// and explosions before the next die. It fails only if the source does.
func (e *Expr) Roll(source Source) (Roll, error) {
	if _, ok := source.(cryptoSource); ok {
		c := ciphers.Get().(*cipher)
		defer ciphers.Put(c)
		source = c
	}
	var r roller
	r.source, r.depth = source, e.depth
	r.pools, r.spare = e.storage()
	total := r.value(e.root)
	if r.err != nil {
		return Roll{}, r.err
	}
	return Roll{Expr: e.text, Total: total.floor(), Pools: r.pools}, nil
}

// storage gives empty room for a roll, in one allocation if the roll is small.
func (e *Expr) storage() ([]Pool, []Die) {
	switch {
	case e.pools != 1:
	case e.room <= 1:
		room := new(onePool[[1]Die])
		return room.pools[:0], room.dice[:0]
	case e.room <= 4:
		room := new(onePool[[4]Die])
		return room.pools[:0], room.dice[:0]
	case e.room <= 8:
		room := new(onePool[[8]Die])
		return room.pools[:0], room.dice[:0]
	}
	return make([]Pool, 0, e.pools), make([]Die, 0, e.room)
}

type onePool[Dice any] struct {
	pools [1]Pool
	dice  Dice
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
	dice, total := r.spare, int64(0)
	filler, fills := r.source.(filler)
	fills = fills && p.drawing == &plainDrawing
	if fills {
		dice = slices.Grow(dice, int(count))[:count]
		total = filler.fill(dice, p.faces)
	} else {
		for ; count > 0 && r.err == nil; count-- {
			dice = r.appendChain(dice, p)
		}
	}
	if r.err != nil {
		return whole(0)
	}
	r.spare = dice[len(dice):]
	r.pools = r.pools[:len(r.pools)+1]
	out := &r.pools[len(r.pools)-1]
	out.Expr, out.Label, out.Dice = p.text, p.label, slices.Clip(dice)
	out.Sides, out.Fate = int32(p.faces.size()), p.faces.lo < 0
	if fills && p.tally == &plainTally {
		return whole(total)
	}
	if p.cuts != nil {
		p.drop(dice)
	}
	return whole(p.add(dice))
}

// add sums the kept dice, or marks and counts their successes and failures.
func (t *tally) add(dice []Die) (total int64) {
	if t.counts {
		return t.count(dice)
	}
	for i := range dice {
		total += int64(dice[i].Value) * bit(isKept(&dice[i]))
	}
	return total
}

func (t *tally) count(dice []Die) (total int64) {
	success, failure := t.success.span(), t.failure.span()
	for i := range dice {
		if die := &dice[i]; isKept(die) {
			die.Success, die.Failure = success.has(int64(die.Value)), failure.has(int64(die.Value))
			total += points(die.Success, die.Failure)
		}
	}
	return total
}

// fail records that the source failed, or gave an impossible face.
func (r *roller) fail(p *pool, face int, err error) {
	r.err = err
	if err == nil {
		r.err = fmt.Errorf("the source of dice gave %d for a %s", face, dieName(int(p.faces.lo), int(p.faces.hi)))
	}
}

// appendChain rolls one die, with its rerolls and explosions.
func (r *roller) appendChain(dice []Die, p *pool) []Die {
	var head int
	var sum int64
	for depth, rerolled := 0, false; ; {
		face, err := r.source.Face(int(p.faces.lo), int(p.faces.hi))
		value := int64(face)
		if err != nil || !p.faces.has(value) {
			r.fail(p, face, err)
			return dice
		}
		dice = append(dice, Die{})
		die := &dice[len(dice)-1]
		show(die, value)
		if p.rerollOn.has(value) && (!rerolled || p.reroll == rerollUntilClear) {
			die.Rerolled, rerolled = true, true
			continue
		}
		die.Exploded = p.explodeOn.has(value) && depth < r.depth
		switch {
		case depth == 0:
			head, sum = len(dice)-1, value
			die.Value = int32(p.clamp.limit(value))
		case p.explode == explodeCompound:
			die.Compounded, sum = true, sum+value
			dice[head].Value = int32(p.clamp.limit(sum))
		default:
			die.Value = int32(p.clamp.limit(value - p.penalty()))
		}
		if !die.Exploded {
			return dice
		}
		depth, rerolled = depth+1, false
	}
}

// drop marks the dice that the cuts leave out. Of equal dice, the later ranks higher.
func (t *tally) drop(dice []Die) {
	n, lo, hi := 0, math.MaxInt, math.MinInt
	for i := range dice {
		if die := &dice[i]; isKept(die) {
			n, lo, hi = n+1, min(lo, int(die.Value)), max(hi, int(die.Value))
		}
	}
	from, to := t.window(n)
	const smallRange = 128
	if n > 0 && hi-lo < smallRange {
		// A counting sort, which needs only each value's next rank.
		var next [smallRange + 1]uint16
		for i := range dice {
			if die := &dice[i]; isKept(die) {
				next[int(die.Value)-lo+1]++
			}
		}
		for i := range hi - lo {
			next[i+1] += next[i]
		}
		for i := range dice {
			if die := &dice[i]; isKept(die) {
				die.Dropped = uint(int(next[int(die.Value)-lo])-from) >= uint(to-from)
				next[int(die.Value)-lo]++
			}
		}
		return
	}
	// A key packs a value above an index, so that plain integers are sorted.
	keys := make([]int64, 0, n)
	for i := range dice {
		if die := &dice[i]; isKept(die) {
			keys = append(keys, int64(die.Value)<<32|int64(i))
		}
	}
	slices.Sort(keys)
	for rank, key := range keys {
		dice[uint32(key)].Dropped = rank < from || rank >= to
	}
}

func (r *roller) group(g *group) number {
	values, starts := make([]number, 0, usualGroup), make([]int, 0, usualGroup+1)
	for _, member := range g.members {
		starts = append(starts, len(r.pools))
		values = append(values, r.value(member))
	}
	starts = append(starts, len(r.pools))
	total, dropped := g.total(values, make([]int, 0, usualGroup))
	for _, member := range dropped {
		for _, pool := range r.pools[starts[member]:starts[member+1]] {
			for i := range pool.Dice {
				die := &pool.Dice[i]
				die.Dropped = die.Dropped || isKept(die)
			}
		}
	}
	return total
}

// total tallies the values of a group's members, and says which it dropped.
// order is empty room for it to work in.
func (g *group) total(values []number, order []int) (total number, dropped []int) {
	for i := range values {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return values[a].compare(values[b]) })
	from, to := g.window(len(order))
	total = whole(0)
	for _, member := range order[from:to] {
		total = total.add(g.score(values[member]))
	}
	return total, slices.Delete(order, from, to)
}
