package dice

import (
	"math/big"
	"slices"
)

// A walk finds the odds of keeping some dice of many. It visits the faces from
// one end, and at each chooses how many of the dice not yet placed show it.
// Once the kept dice are placed, the others may show any face still to come.
//
// It is run twice: first without counts, which gives its cost and the room that
// each state needs, and then with them.
type walk struct {
	tally  *tally
	kinds  []*plan
	total  *big.Int
	radix  []int64 // a state packs the dice left of each kind into one number
	starts []start
	weigh  func() // fills in the weights of starts, if they are dear to find

	visits  []visit
	falling bool
	unit    number // what 1 stands for in a visit's score
	states  map[stateKey]*state
	waiting [][]*state // the live states, by how many dice they have yet to place
	result  state

	counting    bool
	cost, limit float64
	words       float64
}

// A start is a number of dice of each kind, which occurs in so many ways.
type start struct {
	dice   []int
	weight *big.Int
}

// A visit is one value of one kind of die.
type visit struct {
	entry
	kind  int
	score int64
	last  bool // of its kind
}

type stateKey struct {
	left       int64
	skip, keep int // the next dice placed are dropped, and the ones after them kept
}

// A state holds the ways to reach each total of the dice kept so far.
type state struct {
	stateKey
	reached, room span
	counts        polynomial
}

func (p *planner) newWalk(t *tally, kinds []*plan, most []int, total *big.Int) *walk {
	w := &walk{tally: t, kinds: kinds, total: total, radix: []int64{1}, words: wordsOf(total)}
	for i, n := range most {
		if w.radix[i] > maxExact {
			p.refuse("the group has too many different members")
			break
		}
		w.radix = append(w.radix, w.radix[i]*int64(n+1))
	}
	return w
}

func (p *planner) walk(w *walk) *plan {
	var size float64
	for _, kind := range w.kinds {
		size += kind.size
	}
	if !p.charge(walkCost+visitCost*size, visitBytes*size) {
		return certain(whole(0))
	}
	if !w.order() {
		return p.refuse("the group's members have too many different fractions")
	}
	w.limit, w.states = p.limit-p.spent, map[stateKey]*state{}
	w.run()
	if w.cost > w.limit {
		return p.refuse("")
	}
	room := w.result.room
	const stateSlots = 30 // a state itself takes as much memory as so many counts
	slots := float64(room.size())
	for _, s := range w.states {
		slots += stateSlots + float64(s.room.size())
	}
	unit := w.unit.float()
	out := &plan{total: w.total, size: float64(room.size()), whole: w.unit.d == 1, compute: w.count}
	out.lo, out.hi = float64(room.lo)*unit, float64(room.hi)*unit
	return p.accept(out, w.cost, wordBytes*slots*w.words)
}

// order lists the visits, from the end with fewer dice to drop, and scales their
// scores to small whole numbers. It reports whether those stay exact.
func (w *walk) order() bool {
	var step, scale int64 = 0, 1
	var reach float64
	for kind, plan := range w.kinds {
		for _, e := range plan.entries {
			w.visits = append(w.visits, visit{entry: e, kind: kind})
			score := w.tally.score(e.value)
			reach = max(reach, 1, score.float(), -score.float())
			factor := score.d / gcd(scale, score.d)
			if reach*float64(scale)*float64(factor) > maxExact {
				return false
			}
			step, scale = gcd(step, max(score.n, -score.n)), scale*factor
		}
	}
	w.unit = number{max(step, 1), scale}
	slices.SortFunc(w.visits, func(a, b visit) int { return a.value.compare(b.value) })
	size := sum(w.starts[len(w.starts)/2].dice)
	from, to := w.tally.window(size)
	w.falling = size-to <= from
	if w.falling {
		slices.Reverse(w.visits)
	}
	seen := make([]bool, len(w.kinds))
	for i := len(w.visits) - 1; i >= 0; i-- {
		v := &w.visits[i]
		score := w.tally.score(v.value)
		v.score = score.n / w.unit.n * (scale / score.d)
		v.last, seen[v.kind] = !seen[v.kind], true
	}
	return true
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func (w *walk) count() []entry {
	if w.weigh != nil {
		w.weigh()
	}
	w.counting = true
	for _, s := range w.states {
		s.reached = nothing
	}
	w.run()
	entries := w.result.counts.entries()
	for i := range entries {
		entries[i].value = opMultiply.apply(entries[i].value, w.unit)
	}
	return entries
}
