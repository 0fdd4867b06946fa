package dice

import (
	"fmt"
	"math/big"
	"slices"
)

// An entry is a value and the number of ways to roll it. A distribution is a
// list of entries, in rising order. Counts are shared, and never changed.
type entry struct {
	value number
	count *big.Int
}

// A plan is a distribution whose cost has been charged, but which may not be
// computed yet. Until it is, the fields that describe it are upper bounds.
type plan struct {
	total   *big.Int // the sum of the counts; always exact
	size    float64
	lo, hi  float64
	whole   bool
	entries []entry
	compute func() []entry // nil once entries is set
}

func (p *plan) run() []entry {
	if p.compute == nil {
		return p.entries
	}
	p.entries, p.compute = p.compute(), nil
	p.size, p.whole = float64(len(p.entries)), true
	if len(p.entries) > 0 {
		p.lo, p.hi = p.entries[0].value.float(), p.entries[len(p.entries)-1].value.float()
	}
	for _, e := range p.entries {
		p.whole = p.whole && e.value.d == 1
	}
	return p.entries
}

func (p *plan) pending() bool { return p.compute != nil }

func (p *plan) words() float64 { return wordsOf(p.total) }

func (p *plan) width() float64 { return p.hi - p.lo + 1 }

// tighten lowers the bound of the size to the number of whole values that there is room for.
func (p *plan) tighten() {
	if p.whole {
		p.size = min(p.size, p.width())
	}
}

// bytes estimates the memory that the entries take.
func (p *plan) bytes() float64 { return p.size * entryBytes.of(p.words()) }

func wordsOf(x *big.Int) float64 { return wordsFor(x.BitLen()) }

// A planner turns nodes into plans. It computes cheap plans at once, which
// makes later estimates sharp, and leaves costly ones until all are accepted.
type planner struct {
	budget
	eager   float64 // the cost of the plans computed so far
	memory  float64
	refusal string
}

func (p *planner) charge(cost, bytes float64) bool {
	p.memory += bytes
	if p.memory > memoryBudget {
		p.refuse(fmt.Sprintf("they are estimated to need more than %g MB of memory", memoryBudget/1e6))
	}
	return p.afford(cost + bytes)
}

// refuse ends the planning. An empty reason stands for lack of time.
func (p *planner) refuse(reason string) *plan {
	if !p.exceeded() {
		p.refusal = reason
		p.afford(p.limit + 1)
	}
	return certain(whole(0))
}

func (p *planner) reason(shared bool) string {
	reason := p.refusal
	if reason == "" {
		reason = fmt.Sprintf("they are estimated to take more than %g seconds", p.limit/1e9)
	}
	const advice = "use fewer dice, fewer faces or a lower explosion depth"
	if shared {
		return reason + ", counting the expressions before it; ask for fewer at once, or " + advice
	}
	return reason + "; " + advice
}

// accept charges for a plan that reads inputs and needs scratch bytes.
func (p *planner) accept(out *plan, cost, scratch float64, inputs ...*plan) *plan {
	out.tighten()
	bytes := scratch + out.bytes()
	if !p.charge(cost, bytes) {
		return certain(whole(0))
	}
	if p.eager+cost+bytes <= eagerBudget && !slices.ContainsFunc(inputs, (*plan).pending) {
		p.eager += cost + bytes
		out.run()
	}
	return out
}

// known reports whether a plan is computed, as the next estimate needs its values.
func (p *planner) known(in *plan) bool {
	if in.pending() {
		p.refuse("one die, count or member of a group has too many outcomes of its own")
	}
	return !p.exceeded()
}

func certain(v number) *plan {
	one := big.NewInt(1)
	return &plan{total: one, size: 1, lo: v.float(), hi: v.float(), whole: v.d == 1, entries: []entry{{v, one}}}
}

func (p *planner) node(n *node) *plan {
	if n.op == opNumber || p.exceeded() {
		return certain(n.lo)
	}
	var out *plan
	switch {
	case n.op == opPool:
		return p.pool(n.pool)
	case n.op == opGroup:
		return p.group(n.group)
	case n.right == nil:
		out = p.transform(p.node(n.left), n.op)
	default:
		out = p.combine(n.op, p.node(n.left), p.node(n.right))
	}
	if out.pending() {
		out.lo, out.hi = max(out.lo, n.lo.float()), min(out.hi, n.hi.float())
		out.tighten()
	}
	return out
}
