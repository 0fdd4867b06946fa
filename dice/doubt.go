package dice

import (
	"cmp"
	"fmt"
)

// Doubt describes a count of successes that no die can meet, such as 2d6>=8,
// whose writer most likely meant the total. It is "" if there is none.
func (e *Expr) Doubt() string { return e.root.doubt() }

func (n *node) doubt() string {
	switch {
	case n == nil:
		return ""
	case n.op == opPool:
		return n.pool.doubt()
	case n.op == opGroup:
		for _, member := range n.group.members {
			if doubt := member.doubt(); doubt != "" {
				return doubt
			}
		}
	}
	return cmp.Or(n.left.doubt(), n.right.doubt())
}

// doubt passes over compounding dice, which reach far beyond their faces.
func (p *pool) doubt() string {
	values := span{p.clamp.limit(p.faces.lo - p.penalty()), p.clamp.limit(p.faces.hi)}
	if !p.counts || p.explode == explodeCompound || values.within(p.success.span()).size() > 0 {
		return ""
	}
	return fmt.Sprintf("%s tests each die alone, and no face passes. To test the total, write {%s}%s.", p.text, p.text[:p.summed], p.success)
}

func (c comparison) String() (sign string) {
	if c.below {
		sign = "<"
	} else if c.above {
		sign = ">"
	}
	if c.equal {
		sign += "="
	}
	return fmt.Sprint(sign, c.target)
}
