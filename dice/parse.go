package dice

import (
	"cmp"
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Parse reads an expression. Its error is an *Error. The work is bounded for
// any text, so the text need not be trusted.
func Parse(text string) (*Expr, error) { return parse(text, MaxDepth, computed) }

func parse(text string, depth int, from origin) (expr *Expr, err error) {
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		return nil, &Error{MaxLength + 1, "a dice expression has at most 500 characters; shorten this one"}
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			expr, err = nil, r
		default:
			panic(r)
		}
	}()
	// Nearly every expression has a pool, so the two take one allocation.
	room := new(struct {
		expr  Expr
		first poolNode
	})
	var p parser
	p.text, p.origin, p.spare = text, from, &room.first
	p.budget.limit, p.budget.depth = parseBudget, depth
	p.seek(0)
	root := p.sum()
	if p.next >= 0 {
		p.failAfterTerm()
	}
	expr = &room.expr
	expr.text, expr.root, expr.depth = oneLine(text), root, depth
	expr.pools, expr.draws = p.poolCount, uint16(math.Ceil(p.draws))
	expr.room = expr.draws + min(2*(expr.draws-uint16(p.dice)), expr.draws/4+2)
	expr.cost = int32(int(expr.draws) + len(expr.text) + int(p.budget.spent/stepCost))
	return expr, nil
}

func oneLine(text string) string {
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf {
			return strings.Join(strings.FieldsFunc(text, unicode.IsSpace), " ")
		}
	}
	return strings.TrimSpace(text)
}

type parser struct {
	scanner
	origin    origin
	budget    budget
	spare     *poolNode // nil once it is used
	poolCount uint16
	dice      int64
	draws     float64
}

// A poolNode is a pool and its node, in one allocation.
type poolNode struct {
	node node
	pool pool
}

// smallNumbers holds the nodes of the usual counts and bonuses, which all
// expressions share.
var smallNumbers = sync.OnceValue(func() *[32]node {
	var nodes [32]node
	for i := range nodes {
		nodes[i] = *newNumber(whole(int64(i)))
	}
	return &nodes
})

func newNumber(v number) *node { return &node{op: opNumber, lo: v, hi: v, grain: float64(v.d)} }

func constant(v number) *node {
	if small := smallNumbers(); v.d == 1 && uint64(v.n) < uint64(len(small)) {
		return &small[v.n]
	}
	return newNumber(v)
}

func (p *parser) operate(op operator, left, right *node, at int) *node {
	n := &node{op: op, left: left, right: right}
	p.bound(n, at)
	return n
}

func (p *parser) sum() *node {
	n := p.product()
	for p.next == '+' || p.next == '-' {
		// The sign is left for the term, which then carries it.
		at := p.at
		term := p.product()
		if p.origin != computed {
			p.refuseCriticalMark(n, term, at)
		}
		n = p.operate(opAdd, n, term, at)
	}
	return n
}

func (p *parser) product() *node {
	n := p.signed()
	for p.next == '*' || p.next == '/' {
		op := opMultiply
		if p.next == '/' {
			op = opDivide
		}
		p.advance()
		at := p.at
		factor := p.signed()
		if op == opDivide && p.origin == printed {
			p.refuseAlternatives(n, factor, at)
		}
		n = p.operate(op, n, factor, at)
	}
	return n
}

func (p *parser) signed() *node {
	at := p.at
	switch {
	case p.take('+'):
		return p.signed()
	case p.take('-'):
		return p.operate(opNegate, p.signed(), nil, at)
	}
	n := p.term()
	if p.next == '[' {
		label := p.label()
		n.eachPool(func(inner *pool) { inner.label = cmp.Or(inner.label, label) })
	}
	return n
}

func (p *parser) term() *node {
	at := p.at
	var n *node
	switch {
	case p.seesDigit():
		n = constant(p.number())
	case p.next == 'd':
		n = constant(whole(1))
	case p.take('('):
		n = p.sum()
		p.close(at, ')')
	case p.take('{'):
		return p.group(at)
	default:
		n = p.call()
	}
	if p.take('d') {
		return p.pool(n, at)
	}
	return n
}

func (p *parser) close(opened int, closer rune) {
	if p.next < 0 {
		p.fail(opened, "this %c is never closed; add %c", p.text[opened], closer)
	}
	if !p.take(closer) {
		p.failAfterTerm()
	}
}

// list reads the terms between a bracket that is already taken and its closer.
func (p *parser) list(list []*node, opened int, closer rune) []*node {
	list = append(list, p.sum())
	for p.take(',') {
		list = append(list, p.sum())
	}
	p.close(opened, closer)
	return list
}

var functions = [...]struct {
	name string
	op   operator
}{{"floor", opFloor}, {"ceil", opCeil}, {"round", opRound}, {"abs", opAbs}, {"min", opMin}, {"max", opMax}}

func (p *parser) call() *node {
	at, word := p.at, p.word()
	for _, f := range functions {
		if !strings.EqualFold(word, f.name) {
			continue
		}
		p.seek(at + len(word))
		opened := p.at
		if !p.take('(') {
			p.fail(opened, "%s needs brackets around what it acts on, as in %[1]s(…)", f.name)
		}
		args := p.list(make([]*node, 0, usualGroup), opened, ')')
		if f.op == opMin || f.op == opMax {
			return p.fold(f.op, args, at)
		}
		if len(args) > 1 {
			p.fail(at, "%s takes one value, as in %[1]s(1d6/2)", f.name)
		}
		return p.operate(f.op, args[0], nil, at)
	}
	p.failBeforeTerm()
	return nil
}

func (p *parser) fold(op operator, terms []*node, at int) *node {
	n := terms[0]
	for _, next := range terms[1:] {
		n = p.operate(op, n, next, at)
	}
	return n
}

func (p *parser) group(at int) *node {
	room := new(struct {
		node    node
		group   group
		members [2]*node
	})
	members := p.list(room.members[:0], at, '}')
	modified := pool{tally: &plainTally}
	p.modifiers(&modified, at, stageCut)
	if modified.cuts == nil && !modified.counts {
		return p.fold(opAdd, members, at)
	}
	if p.origin != computed && len(members) == 1 && modified.cuts != nil {
		p.refuseCutOfOne(members[0], modified.tally, at)
	}
	n := &room.node
	n.op, n.grain, n.group = opGroup, 1, &room.group
	n.group.members, n.group.tally = members, modified.tally
	p.boundGroup(n, at)
	return n
}

// pool reads what follows the d of a term that starts at a byte offset.
func (p *parser) pool(count *node, at int) *node {
	p.checkCount(count, at)
	room := p.spare
	p.spare = nil
	if room == nil {
		room = new(poolNode)
	}
	n, pool := &room.node, &room.pool
	n.op, n.grain, n.pool = opPool, 1, pool
	pool.count, pool.faces = count, p.faces()
	if p.origin != computed && plain(rune(p.text[at])) == 'd' {
		p.refuseDigitDice(pool.faces, at)
	}
	pool.drawing, pool.tally = &plainDrawing, &plainTally
	p.modifiers(pool, at, stageReroll)
	if pool.explode != explodeNever && (p.budget.depth == 0 || pool.weightOf(pool.explodeOn) == 0) {
		pool.explode, pool.explodeOn = explodeNever, nothing
	}
	pool.text = oneLine(p.text[at:p.end])
	p.poolCount++
	p.draws += float64(float64(count.hi.n) * pool.drawsPerDie())
	if p.draws > maxDraws {
		p.fail(at, "a roll would take about %.0f draws, and the limit is 20,000; "+
			"use fewer dice, or reroll fewer faces", p.draws)
	}
	p.boundPool(n, at)
	return n
}

func (p *parser) checkCount(count *node, at int) {
	if count.lo.n < 0 {
		p.fail(at, "this number of dice can be negative; keep it at zero or more, as in (max(0, 1d4-2))d6")
	}
	p.dice += count.hi.floor()
	if p.dice > maxDice {
		p.fail(at, "an expression rolls at most 1,000 dice; use fewer")
	}
	if count.grain > 1 {
		if p.budget.values(count).fractions != nil {
			p.fail(at, "this number of dice can be a fraction; round it, as in (floor(1d6/2))d6")
		}
		p.checkBudget(at)
	}
}

func (p *parser) faces() span {
	at := p.at
	switch {
	case p.take('%'):
		return span{1, 100}
	case p.take('f'):
		return span{-1, 1}
	case !p.seesDigit():
		p.fail(at, "d needs a number of faces after it, as in d6, d%% or dF")
	}
	faces := p.integer(maxFaces)
	if faces < 1 || faces > maxFaces {
		p.fail(at, "a die has from 1 to 10,000 faces")
	}
	return span{1, faces}
}
