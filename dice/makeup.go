package dice

import (
	"iter"
	"math/big"
)

// A makeup says how many dice of each kind a pool holds after its explosions.
type makeup [kindCount]int

func (m makeup) size() int { return m[0] + m[1] + m[2] + m[3] }

func (m makeup) possible(kinds [kindCount]bool) bool {
	for kind, n := range m {
		if n > 0 && !kinds[kind] {
			return false
		}
	}
	return true
}

// makeups yields each makeup that n dice can grow into. Unless the pool
// penetrates, first dice are like extra ones, and are counted with them.
func (p *pool) makeups(n, depth int) iter.Seq[makeup] {
	return func(yield func(makeup) bool) {
		unexploded := 0
		if p.explode == explodePenetrate {
			unexploded = n
		} else {
			depth++
		}
		for calm := 0; calm <= unexploded; calm++ {
			var m makeup
			chains := n - calm
			if p.explode == explodePenetrate {
				m[firstStop], m[firstTrigger] = calm, chains
			}
			// A chain either stops, or triggers until it is cut off.
			for m[extraStop] = 0; m[extraStop] <= chains; m[extraStop]++ {
				least := (chains - m[extraStop]) * depth
				for m[extraTrigger] = least; m[extraTrigger] <= least+m[extraStop]*(depth-1); m[extraTrigger]++ {
					if !yield(m) {
						return
					}
				}
			}
		}
	}
}

// extremeMakeups yields enough makeups to hold the least and greatest total.
// The cuts pick out only so many dice, and the chains that hold none of those
// may as well all copy the best of their number.
func (b *budget) extremeMakeups(p *pool, n int) iter.Seq[makeup] {
	picked := 0
	for _, c := range p.cuts {
		picked = min(n, picked+int(c.n))
		if c.keep {
			break
		}
	}
	depth, sample := b.depth, min(1, n-picked)
	if !b.afford(p.makeupCount(sample, depth) * p.makeupCount(picked, depth) * float64(makeupCost+cutCost*len(p.cuts))) {
		return func(func(makeup) bool) {}
	}
	return func(yield func(makeup) bool) {
		for copied := range p.makeups(sample, depth) {
			for m := range p.makeups(picked, depth) {
				for kind := range m {
					m[kind] += (n - picked) * copied[kind]
				}
				if !yield(m) {
					return
				}
			}
		}
	}
}

// makeupCount bounds the number of makeups.
func (p *pool) makeupCount(n, depth int) float64 {
	count := (n + 1) * (n*depth + 2) / 2
	if p.explode == explodePenetrate {
		return float64(count) * float64(n/3+1)
	}
	return float64(count)
}

// An arranger counts the ways to deal a makeup's dice out to n chains.
type arranger struct {
	n       int
	length  int         // the extra triggers in a chain that is cut off
	lengths [][]big.Int // [c][t]: the ways for c chains that stop to hold t extra triggers
}

func newArranger(p *pool, n, depth int) arranger {
	if p.explode != explodePenetrate {
		depth++
	}
	a := arranger{n, depth, [][]big.Int{{*big.NewInt(1)}}}
	for c := range n {
		row := make([]big.Int, len(a.lengths[c])+depth-1)
		for t := range a.lengths[c] {
			for more := range depth {
				row[t+more].Add(&row[t+more], &a.lengths[c][t])
			}
		}
		a.lengths = append(a.lengths, row)
	}
	return a
}

func (a arranger) ways(m makeup) *big.Int {
	chains, stopped := a.n-m[firstStop], m[extraStop]
	ways := new(big.Int).Binomial(int64(a.n), int64(chains))
	ways.Mul(ways, new(big.Int).Binomial(int64(chains), int64(stopped)))
	return ways.Mul(ways, &a.lengths[stopped][m[extraTrigger]-(chains-stopped)*a.length])
}
