package dice

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// An origin says where an expression comes from, which decides what its writer may have meant by it.
type origin uint8

const (
	computed origin = iota // by a program, which means just what the dialect says
	typed                  // by a person, who may be used to another roller
	printed                // in a book's table, where a slash and a dash are not arithmetic
)

// ParseTyped is Parse for what a person wrote. It also refuses the forms that are valid here
// but mean something else in books and other rollers, such as d66, and says what to write.
func ParseTyped(text string) (*Expr, error) { return parse(text, MaxDepth, typed) }

// ParsePrinted is ParseTyped for a cell of a table. It also refuses a range such as 1-8,
// and two results around a slash such as 1/1d4.
func ParsePrinted(text string) (*Expr, error) {
	expr, err := parse(text, MaxDepth, printed)
	if err != nil {
		return nil, err
	}
	ends := leadingRange().FindStringSubmatch(strings.Map(plain, expr.text))
	if ends == nil {
		return expr, nil
	}
	low, _ := strconv.Atoi(ends[1])
	high, _ := strconv.Atoi(ends[2])
	if low >= high {
		return expr, nil
	}
	const format = "%d-%d would be a subtraction, but books mean a roll from %[1]d to %[2]d; write its dice, such as %s"
	return nil, &Error{Column: 1, Message: fmt.Sprintf(format, low, high, diceFrom(low, high))}
}

var leadingRange = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\(? ?(\d+) ?- ?(\d+) ?($|[-+*/)\[])`)
})

// diceFrom gives dice whose totals run from low to high.
func diceFrom(low, high int) string {
	if low > 0 && high%low == 0 {
		return fmt.Sprintf("%dd%d", low, high/low)
	}
	return fmt.Sprintf("1d%d%+d", high-low+1, low-1)
}

// refuseAlternatives looks at a division, whose divisor starts at a byte offset.
func (p *parser) refuseAlternatives(dividend, divisor *node, at int) {
	bracketed := p.text[at] == '('
	if bracketed || divisor.op != opPool && dividend.op != opNumber {
		return
	}
	p.fail(at, "this would be a division, but books mean two results by a slash, as on a success and on a failure; "+
		"give each a column of its own or, to divide, write /(%s)", oneLine(p.text[at:p.end]))
}

// refuseDigitDice looks at a die with no count, such as d66, whose term starts at a byte offset.
func (p *parser) refuseDigitDice(faces span, at int) {
	digits := strconv.FormatInt(faces.hi, 10)
	face := digits[:1]
	if len(digits) == 1 || strings.Trim(digits, face) != "" || !strings.Contains("468", face) {
		return
	}
	var terms []string
	for zeros := len(digits) - 1; zeros > 0; zeros-- {
		terms = append(terms, "1d"+face+"*1"+strings.Repeat("0", zeros))
	}
	sum := strings.Join(append(terms, "1d"+face), "+")
	if strings.TrimSpace(p.text[:at]) != "" || p.next >= 0 {
		sum = "(" + sum + ")"
	}
	p.fail(at, "books roll d%s as one d%s for each digit; write %s for that, or 1d%[1]s for one die of %[1]s faces",
		digits, face, sum)
}

// refuseCutOfOne looks at a group of one member that keeps or drops, and starts at a byte offset.
func (p *parser) refuseCutOfOne(member *node, t *tally, at int) {
	const problem = "a group keeps or drops its members' totals, and this one has a single member"
	if member.op != opPool || member.pool.counts {
		p.fail(at, "%s; to keep some dice, put the modifier straight after them, as in 4d6kh3+1", problem)
	}
	meant := member.pool.text
	for _, c := range t.cuts {
		meant += c.String()
	}
	if t.counts {
		meant = "{" + meant + "}" + t.success.String()
	}
	p.fail(at, "%s; to keep or drop dice, write %s", problem, meant)
}

// refuseCriticalMark looks at the two sides of a sum, whose sign is at a byte offset.
func (p *parser) refuseCriticalMark(left, right *node, at int) {
	for _, sides := range [][2]*node{{left, right}, {right, left}} {
		die, other := sides[0].pool, sides[1]
		if die == nil || !die.spellsCount || !die.isOneDie() || other.isCount() {
			continue
		}
		summed := die.text[:die.summed]
		p.fail(at, "cs counts successes here, so %s gives 0 or 1, though some rollers only mark a critical with it; "+
			"write %s to add to the die, or %[2]s%s to add to the count", die.text, summed, die.success)
	}
}

// isOneDie is true for 1d20, and for 2d20kh1.
func (p *pool) isOneDie() bool {
	if p.explode != explodeNever {
		return false
	}
	if len(p.cuts) > 0 {
		last := p.cuts[len(p.cuts)-1]
		return last.keep && last.n == 1
	}
	return p.count.hi == whole(1)
}

// isCount reports whether a node is a number of successes, or a sum that holds one.
func (n *node) isCount() bool {
	switch n.op {
	case opPool:
		return n.pool.counts
	case opGroup:
		return n.group.counts
	case opNegate:
		return n.left.isCount()
	case opAdd:
		return n.left.isCount() || n.right.isCount()
	}
	return false
}

func (c cut) String() string {
	verb, end := "d", "l"
	if c.keep {
		verb = "k"
	}
	if c.highest {
		end = "h"
	}
	return fmt.Sprint(verb, end, c.n)
}
