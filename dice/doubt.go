package dice

import (
	"cmp"
	"fmt"
)

// Doubt describes a count of successes that no die can meet, such as 2d6>=8,
// whose writer most likely meant the total. It is "" if there is none.
func (e *Expr) Doubt() string { return e.root.remark((*pool).doubt) }

// Caution describes a reroll or an explosion on < or >, which leaves out a number
// that some rollers include. It is "" if there is none.
func (e *Expr) Caution() string { return e.root.remark((*pool).caution) }

// remark returns the first thing that is said of a pool under n.
func (n *node) remark(say func(*pool) string) (said string) {
	n.eachPool(func(p *pool) { said = cmp.Or(said, say(p)) })
	return said
}

func (p *pool) caution() string {
	for _, written := range []comparison{p.rerollTest, p.explodeTest} {
		if written.equal || written.below == written.above {
			continue
		}
		wider := written
		wider.equal = true
		same := wider
		if written.below {
			same.target--
		} else {
			same.target++
		}
		return fmt.Sprintf("In %s, %s leaves out %d, which some rollers include; "+
			"write %s to include it, or %s to leave it out.", p.text, written, written.target, wider, same)
	}
	return ""
}

// doubt passes over compounding dice, which reach far beyond their faces.
func (p *pool) doubt() string {
	if !p.counts || p.explode == explodeCompound || p.values().within(p.success.span()).size() > 0 {
		return ""
	}
	return fmt.Sprintf("%s tests each die alone, and no face passes. To test the total, write {%s}%s.",
		p.text, p.text[:p.summed], p.success)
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
