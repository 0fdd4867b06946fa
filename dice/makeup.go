package dice

import "iter"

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

// makeupCount bounds the number of makeups.
func (p *pool) makeupCount(n, depth int) float64 {
	count := (n + 1) * (n*depth + 2) / 2
	if p.explode == explodePenetrate {
		return float64(count) * float64(n/3+1)
	}
	return float64(count)
}
