package dice

import (
	"fmt"
	"math"
	"math/big"
)

// Odds are the exact chances of an expression's totals.
type Odds struct {
	Expr        string
	Outcomes    []Outcome // the possible totals, in rising order
	Denominator *big.Int  // the sum of all counts; not reduced
}

// An Outcome is a total, whose chance is Count over the denominator.
type Outcome struct {
	Total int64
	Count *big.Int
}

// A CostError refuses odds that would take too much time or memory.
type CostError struct {
	Expr   string
	Reason string
}

func (e *CostError) Error() string {
	return fmt.Sprintf("the odds of %s are too costly to compute: %s", e.Expr, e.Reason)
}

// Odds computes the exact odds of the expression. Its error is a *CostError.
func (e *Expr) Odds() (*Odds, error) {
	odds, err := OddsOf(MaxDepth, e)
	if err != nil {
		return nil, err
	}
	return odds[0], nil
}

// OddsOf computes the odds of several expressions, as if a die exploded at most
// depth times. It first estimates the work for all of them together, and
// returns a *CostError if that is more than a few seconds or 400 MB.
func OddsOf(depth int, exprs ...*Expr) ([]*Odds, error) {
	if depth < 0 || depth > MaxDepth {
		return nil, fmt.Errorf("the explosion depth is %d; use one from 0 to %d", depth, MaxDepth)
	}
	p := planner{budget: budget{limit: oddsBudget, depth: depth}}
	plans := make([]*plan, len(exprs))
	for i, e := range exprs {
		if depth != e.depth {
			// A chain that is cut short can end on a total that it otherwise
			// never gives, so bounds and divisors are checked afresh.
			shallow, err := parse(e.text, depth, computed)
			if err != nil {
				return nil, fmt.Errorf("%s at an explosion depth of %d: %w", e, depth, err)
			}
			e = shallow
		}
		plans[i] = p.transform(p.node(e.root), opFloor)
		// A caller will go on to print each count in decimal.
		p.charge(plans[i].size*printingRate.of(plans[i].words()), plans[i].size*printedBytes)
		if p.exceeded() {
			return nil, &CostError{e.text, p.reason(i > 0)}
		}
	}
	all := make([]*Odds, len(exprs))
	for i, plan := range plans {
		entries := plan.run()
		all[i] = &Odds{exprs[i].text, make([]Outcome, len(entries)), plan.total}
		for j, entry := range entries {
			all[i].Outcomes[j] = Outcome{entry.value.n, entry.count}
		}
	}
	return all, nil
}

func (b *budget) valuesByOdds(n *node) valueSet {
	p := planner{budget: *b}
	plan := p.node(n)
	*b = p.budget
	if b.exceeded() {
		return valueSet{}
	}
	var values []number
	for _, entry := range plan.run() {
		values = append(values, entry.value)
	}
	return setOf(values)
}

// Mean returns the exact mean total.
func (o *Odds) Mean() *big.Rat {
	sum, term, total := new(big.Int), new(big.Int), new(big.Int)
	for _, outcome := range o.Outcomes {
		sum.Add(sum, term.Mul(outcome.Count, total.SetInt64(outcome.Total)))
	}
	return new(big.Rat).SetFrac(sum, o.Denominator)
}

// Chance returns the probability of one of the outcomes, to about 15 digits.
func (o *Odds) Chance(outcome Outcome) float64 {
	count, countExponent := split(outcome.Count)
	total, totalExponent := split(o.Denominator)
	return math.Ldexp(count/total, countExponent-totalExponent)
}

// split gives x as mantissa × 2^exponent, since x may be past any float64.
func split(x *big.Int) (mantissa float64, exponent int) {
	exponent = max(0, x.BitLen()-64)
	return float64(new(big.Int).Rsh(x, uint(exponent)).Uint64()), exponent
}
