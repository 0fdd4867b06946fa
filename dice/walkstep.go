package dice

import (
	"math/big"
	"slices"
)

// A pass is one run of a walk.
type pass struct {
	*walk
	rest               []big.Int // the weight of each kind's faces still to visit
	ways, short, small big.Int
	product, remainder big.Int
}

func (w *walk) run() {
	p := pass{walk: w, rest: make([]big.Int, len(w.kinds))}
	for i, kind := range w.kinds {
		p.rest[i].Set(kind.total)
	}
	w.waiting, w.result.reached = nil, nothing
	for _, s := range w.starts {
		p.start(s)
	}
	for _, v := range w.visits {
		p.rest[v.kind].Sub(&p.rest[v.kind], v.count)
		// Placing dice leads to a state with fewer to place, which has had its
		// turn already, so no state takes this visit twice.
		for need, states := range w.waiting {
			w.cost += turnCost
			for _, s := range states {
				p.step(s, v)
				if !w.counting && w.cost > w.limit {
					return
				}
			}
			if v.last {
				w.waiting[need] = slices.DeleteFunc(states, func(s *state) bool { return w.left(s.stateKey, v.kind) > 0 })
			}
		}
	}
}

func (w *walk) left(key stateKey, kind int) int {
	return int(key.left % w.radix[kind+1] / w.radix[kind])
}

func (p *pass) start(s start) {
	size := sum(s.dice)
	from, to := p.tally.window(size)
	key := stateKey{skip: from, keep: to - from}
	if p.falling {
		key.skip = size - to
	}
	for kind, n := range s.dice {
		key.left += int64(n) * p.radix[kind]
	}
	origin := state{stateKey: key}
	if p.counting {
		origin.counts = pack([]entry{{whole(0), s.weight}}, p.total)
	}
	p.ways.SetInt64(1)
	if key.keep == 0 {
		p.finish(&origin, -1, 0)
	} else {
		p.move(&origin, p.state(key), 0, 1)
	}
}

// state finds a state, and makes it live.
func (p *pass) state(key stateKey) *state {
	s := p.states[key]
	if s == nil {
		s = &state{stateKey: key, reached: nothing}
		p.states[key] = s
		p.cost += stateCost
	}
	if s.reached == nothing {
		need := key.skip + key.keep
		for len(p.waiting) <= need {
			p.waiting = append(p.waiting, nil)
		}
		p.waiting[need] = append(p.waiting[need], s)
	}
	return s
}

// step moves on from a state, for each number of its dice that can show a face.
func (p *pass) step(s *state, v visit) {
	left, need := p.left(s.stateKey, v.kind), s.skip+s.keep
	p.cost += stepCost
	if left == 0 {
		return
	}
	faceBits, rest := v.count.BitLen()-1, &p.rest[v.kind]
	place := func(n, factorBits int) {
		kept := max(0, n-s.skip)
		key := stateKey{s.left - int64(n)*p.radix[v.kind], max(0, s.skip-n), s.keep - kept}
		p.move(s, p.state(key), int64(kept)*v.score, min(p.words, wordsFor(factorBits)))
	}
	if v.last {
		if p.counting {
			p.ways.Set(raise(v.count, left))
		}
		if left < need {
			place(left, left*faceBits)
		} else {
			p.finish(s, v.kind, int64(s.keep)*v.score)
		}
		return
	}
	// short sums, by Horner's rule, the ways to place too few dice to finish.
	p.ways.SetInt64(1)
	p.short.SetInt64(1)
	for n := 1; n <= left && n < need; n++ {
		if p.counting {
			p.product.Mul(&p.ways, v.count)
			p.ways.Mul(&p.product, p.small.SetInt64(int64(left-n+1)))
			p.ways.QuoRem(&p.ways, p.small.SetInt64(int64(n)), &p.remainder)
			p.short.Add(p.product.Mul(&p.short, rest), &p.ways)
		}
		place(n, min(left, 10*min(n, left-n))+n*faceBits)
	}
	if left < need {
		return
	}
	if p.counting {
		p.short.Mul(&p.short, raise(rest, left-need+1))
		p.ways.Sub(raise(p.product.Add(rest, v.count), left), &p.short)
	}
	p.finish(s, v.kind, int64(s.keep)*v.score)
}

// finish moves a state to the result, as the other kinds' dice show anything left.
func (p *pass) finish(s *state, settled int, shift int64) {
	restBits := 0
	for kind := range p.kinds {
		left := p.left(s.stateKey, kind)
		restBits += left * p.kinds[kind].total.BitLen()
		if p.counting && kind != settled && left > 0 {
			p.ways.Mul(&p.ways, raise(&p.rest[kind], left))
		}
	}
	words := min(p.words, wordsFor(restBits))
	p.cost += float64(len(p.kinds)) * finishRate.of(words)
	p.move(s, &p.result, shift, words)
}

// move adds the counts of one state, times p.ways, to another, at totals that
// are higher by shift. The first pass only has a guess of the size of p.ways.
func (p *pass) move(from, to *state, shift int64, waysWords float64) {
	target := from.reached.plus(span{shift, shift})
	to.reached = to.reached.hull(target)
	if !p.counting {
		to.room = to.reached
		p.cost += moveRate.of(waysWords) + 2*float64(target.size())*p.words*waysWords
		return
	}
	if to.counts.words == nil {
		to.counts = newPolynomial(to.room, p.total)
	}
	addProduct(to.counts.slots(target), from.counts.slots(from.reached), &p.ways)
}
