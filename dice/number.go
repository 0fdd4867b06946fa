package dice

import (
	"cmp"
	"math"
	"math/bits"
)

// maxExact bounds every numerator and denominator, as Parse checks. Arithmetic
// on numbers therefore cannot overflow, and a total is exact in JavaScript.
const maxExact = 1<<53 - 1

// A number is a fraction in lowest terms, with d > 0.
type number struct{ n, d int64 }

func whole(n int64) number { return number{n, 1} }

func fraction(n, d int64) number {
	if d == 1 {
		return number{n, 1}
	}
	if d < 0 {
		n, d = -n, -d
	}
	g := gcd(max(n, -n), d)
	return number{n / g, d / g}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (a number) add(b number) number { return fraction(a.n*b.d+b.n*a.d, a.d*b.d) }

func (a number) negate() number { return number{-a.n, a.d} }

func (a number) float() float64 { return float64(a.n) / float64(a.d) }

func (a number) floor() int64 {
	if a.d == 1 {
		return a.n
	}
	if a.n < 0 {
		return a.n/a.d - 1
	}
	return a.n / a.d
}

func (a number) compare(b number) int {
	if a.d == b.d || (a.n < 0) != (b.n < 0) {
		return cmp.Compare(a.n, b.n)
	}
	if a.n < 0 {
		a, b = b.negate(), a.negate()
	}
	aHigh, aLow := bits.Mul64(uint64(a.n), uint64(b.d))
	bHigh, bLow := bits.Mul64(uint64(b.n), uint64(a.d))
	return cmp.Or(cmp.Compare(aHigh, bHigh), cmp.Compare(aLow, bLow))
}

// magnitude bounds the size of a node's values, and is at least 1.
func (n *node) magnitude() float64 {
	return max(1, math.Abs(n.lo.float()), math.Abs(n.hi.float()))
}
