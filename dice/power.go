package dice

import "math/big"

// power gives the sum of n dice that each follow die.
func (p *planner) power(die *plan, n int) *plan {
	if n == 0 || p.exceeded() {
		return certain(whole(0))
	}
	if n == 1 {
		return die
	}
	if p.known(die) {
		count := float64(n)
		words := wordsFor(n * die.total.BitLen())
		length := count*(die.width()-1) + 1
		if !p.afford(sortCost * die.size) {
			return certain(whole(0))
		}
		terms := recurrenceOf(die.entries, n)
		perTerm := termRate.of(words * (1 + die.words()))
		cost := length * float64(len(terms)+2) * perTerm
		// Doubling wins for a die with wide gaps or very uneven weights.
		byPairs := count * count * die.size * die.size * perTerm
		if cost < min(byPairs, convolutionCost(length*words, length*words)+doublingCost*length) {
			out := &plan{total: raise(die.total, n), size: length, lo: count * die.lo, hi: count * die.hi, whole: true}
			out.compute = func() []entry { return recur(die.entries, terms, n, out.total) }
			return p.accept(out, cost, 0)
		}
	}
	half := p.power(die, n/2)
	out := p.combine(opAdd, half, half)
	if n%2 == 1 {
		out = p.combine(opAdd, out, die)
	}
	return out
}

func raise(x *big.Int, n int) *big.Int { return new(big.Int).Exp(x, big.NewInt(int64(n)), nil) }

// A term of a recurrence adds (base - slope×k) × f[k-lag] to p[0]×k×f[k].
type term struct {
	lag         int64
	base, slope *big.Int
}

// recurrenceOf relates the counts f of n dice to the counts p of one. With
// Q = (1-x)P and F = Pⁿ, differentiating gives F′(1-x)Q = nF((1-x)Q′ + Q).
// Q has a term only where the die's weights change, so a plain die of any size
// needs three terms, and each count of the sum takes constant work.
func recurrenceOf(die []entry, n int) []term {
	lo, zero := die[0].value.n, new(big.Int)
	var changes []entry
	for i, e := range die {
		before := zero
		if i > 0 && die[i-1].value.n == e.value.n-1 {
			before = die[i-1].count
		}
		if e.count.Cmp(before) != 0 {
			changes = append(changes, entry{whole(e.value.n - lo), new(big.Int).Sub(e.count, before)})
		}
		if i == len(die)-1 || die[i+1].value.n != e.value.n+1 {
			changes = append(changes, entry{whole(e.value.n - lo + 1), new(big.Int).Neg(e.count)})
		}
	}
	var terms []term
	add := func(lag int64, q *big.Int, base, slope int64) {
		if len(terms) == 0 || terms[len(terms)-1].lag != lag {
			terms = append(terms, term{lag, new(big.Int), new(big.Int)})
		}
		t := terms[len(terms)-1]
		t.base.Add(t.base, new(big.Int).Mul(q, big.NewInt(base)))
		t.slope.Add(t.slope, new(big.Int).Mul(q, big.NewInt(slope)))
	}
	for _, q := range changes {
		j := q.value.n
		if j > 0 {
			add(j, q.count, int64(n+1)*j, 1)
		}
		add(j+1, q.count, -int64(n)*(j-1)-(j+1), -1)
	}
	return terms
}

func recur(die []entry, terms []term, n int, total *big.Int) []entry {
	values := span{int64(n) * die[0].value.n, int64(n) * die[len(die)-1].value.n}
	f := newPolynomial(values, total)
	copy(f.slot(values.lo), raise(die[0].count, n).Bits())
	var sum, product, earlier, divisor, count, rest big.Int
	factors := make([]big.Int, len(terms))
	for i, t := range terms {
		factors[i].Set(t.base)
	}
	for v := values.lo + 1; v <= values.hi; v++ {
		sum.SetInt64(0)
		for i, t := range terms {
			factors[i].Sub(&factors[i], t.slope)
			if v-t.lag >= values.lo {
				sum.Add(&sum, product.Mul(earlier.SetBits(f.slot(v-t.lag)), &factors[i]))
			}
		}
		count.QuoRem(&sum, divisor.Add(&divisor, die[0].count), &rest)
		copy(f.slot(v), count.Bits())
	}
	return f.entries()
}
