package dice

import (
	"math/big"
	"math/bits"
)

// A polynomial holds a count for each of a run of whole values, packed into
// slots of equal width. No count outgrows its slot, so the words also read as
// one integer, and arithmetic on that integer acts on all counts at once.
type polynomial struct {
	lo    int64
	width int
	words []big.Word
}

// newPolynomial makes one with room for counts up to total.
func newPolynomial(values span, total *big.Int) polynomial {
	width := max(1, len(total.Bits()))
	return polynomial{values.lo, width, make([]big.Word, int(values.size())*width)}
}

func pack(entries []entry, total *big.Int) polynomial {
	p := newPolynomial(span{entries[0].value.n, entries[len(entries)-1].value.n}, total)
	for _, e := range entries {
		copy(p.slot(e.value.n), e.count.Bits())
	}
	return p
}

func (p polynomial) slot(v int64) []big.Word { return p.slots(span{v, v}) }

func (p polynomial) slots(values span) []big.Word {
	end := int(values.hi-p.lo+1) * p.width
	return p.words[int(values.lo-p.lo)*p.width : end : end]
}

// entries lists the counts that are not zero. They share p's memory.
func (p polynomial) entries() []entry {
	size := len(p.words) / p.width
	const firstRoom, batch = 4096, 256 // most counts of a wide polynomial may be zero
	out := make([]entry, 0, min(size, firstRoom))
	var spare []big.Int
	var count big.Int
	for v := p.lo; v < p.lo+int64(size); v++ {
		if count.SetBits(p.slot(v)).Sign() != 0 {
			out = append(out, entry{whole(v), allot(&spare, min(size, batch)).SetBits(count.Bits())})
		}
	}
	return out
}

// addProduct adds src × factor to dst. The sum must fit.
func addProduct(dst, src []big.Word, factor *big.Int) {
	for shift, word := range factor.Bits() {
		to := dst[shift:]
		from := src[:len(to)]
		var carry uint
		for i := range to {
			high, low := bits.Mul(uint(from[i]), uint(word))
			low, c := bits.Add(low, uint(to[i]), 0)
			high, _ = bits.Add(high, 0, c)
			low, c = bits.Add(low, carry, 0)
			carry, _ = bits.Add(high, 0, c)
			to[i] = big.Word(low)
		}
	}
}

// convolve gives the distribution of a sum, by one long multiplication.
func convolve(xs, ys []entry, total *big.Int) []entry {
	x, y := pack(xs, total), pack(ys, total)
	out := newPolynomial(span{x.lo + y.lo, xs[len(xs)-1].value.n + ys[len(ys)-1].value.n}, total)
	copy(out.words, new(big.Int).Mul(new(big.Int).SetBits(x.words), new(big.Int).SetBits(y.words)).Bits())
	return out.entries()
}

// convolutionCost estimates Karatsuba multiplication of numbers of so many words.
func convolutionCost(a, b float64) float64 {
	const wordProductCost, karatsubaThreshold = 3, 40
	short, cost := min(a, b), wordProductCost*a*b
	for ; short > karatsubaThreshold; short /= 2 {
		cost = cost * 3 / 4
	}
	return cost
}

// allot hands out the next of the spare values.
func allot[T any](spare *[]T, batch int) *T {
	if len(*spare) == 0 {
		*spare = make([]T, batch)
	}
	next := &(*spare)[0]
	*spare = (*spare)[1:]
	return next
}
