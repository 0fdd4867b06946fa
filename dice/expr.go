// Package dice parses dice expressions such as "4d6kh3+2", rolls them without
// bias, and computes their exact odds.
package dice

import "fmt"

// The limits of the dialect. Parse refuses an expression that passes one.
const (
	MaxLength = 500 // characters in an expression
	MaxDepth  = 10  // explosions of one die

	maxDice  = 1000  // dice in an expression, before any explodes
	maxFaces = 10000 // faces on a die
	maxDraws = 20000 // draws to expect in one roll, with rerolls and explosions
)

// An Expr is a parsed expression. It is immutable, and safe for concurrent use.
type Expr struct {
	text  string
	root  *node
	cost  int32
	pools uint16
	draws uint16
	room  uint16 // dice that most rolls stay within
	depth int
}

// String returns the expression as it was written, on one line.
func (e *Expr) String() string { return e.text }

// Min returns the least total that a roll can give.
func (e *Expr) Min() int64 { return e.root.lo.floor() }

// Max returns the greatest total that a roll can give.
func (e *Expr) Max() int64 { return e.root.hi.floor() }

// Draws returns an upper bound of the mean number of faces that a roll draws.
func (e *Expr) Draws() int { return int(e.draws) }

// Cost measures the work of parsing and rolling the expression once, in units
// of about one draw. It is the same on every machine, so that a sandbox can
// charge for it.
func (e *Expr) Cost() int { return int(e.cost) }

// An Error is a mistake in an expression.
type Error struct {
	Column  int // 1-based, in code points
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

type operator uint8

const (
	opNumber operator = iota
	opPool
	opGroup
	opNegate
	opFloor
	opCeil
	opRound
	opAbs
	opAdd
	opMultiply
	opDivide
	opMin
	opMax
)

// A node is a term. No two nodes share a die, so their values are independent.
type node struct {
	op          operator
	left, right *node
	pool        *pool
	group       *group
	lo, hi      number  // the least and greatest value; both can be rolled
	grain       float64 // no value has a greater denominator
}

// eachPool visits the pools under n from left to right, but for those that give a number of dice.
func (n *node) eachPool(visit func(*pool)) {
	switch {
	case n == nil:
	case n.op == opPool:
		visit(n.pool)
	case n.op == opGroup:
		for _, member := range n.group.members {
			member.eachPool(visit)
		}
	default:
		n.left.eachPool(visit)
		n.right.eachPool(visit)
	}
}

// apply gives the value of an arithmetic node. Unary operators ignore b.
func (op operator) apply(a, b number) number {
	switch op {
	case opNegate:
		return a.negate()
	case opFloor:
		return whole(a.floor())
	case opCeil:
		return whole(-a.negate().floor())
	case opRound:
		return whole(a.add(number{1, 2}).floor())
	case opAbs:
		return number{max(a.n, -a.n), a.d}
	case opAdd:
		return a.add(b)
	case opMultiply:
		return fraction(a.n*b.n, a.d*b.d)
	case opDivide:
		return fraction(a.n*b.d, a.d*b.n)
	}
	if (a.compare(b) < 0) == (op == opMin) {
		return a
	}
	return b
}

// usualGroup is the most members for which a group needs no scratch on the heap.
const usualGroup = 4

// A group ranks or counts the totals of its members.
type group struct {
	members []*node
	*tally
}
