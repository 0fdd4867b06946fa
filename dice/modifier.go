package dice

import (
	"cmp"
	"slices"
	"strings"
)

// A stage is a place in the order in which modifiers act.
type stage uint8

const (
	stageNone stage = iota
	stageReroll
	stageExplode
	stageClamp
	stageCut
	stageSuccess
	stageFailure
)

// maxTarget bounds the numbers in modifiers, so that 11,000 dice clamped to
// one still have an exact sum.
const maxTarget = 1_000_000_000

type modifier struct {
	stage      stage
	start, end int
}

// modifiers reads those of the term that starts at a byte offset. Stages
// before first do not apply to the term.
func (p *parser) modifiers(to *pool, term int, first stage) {
	var room [6]modifier
	read, head := room[:0], p.end
	for {
		at, stage := p.at, p.stage()
		if stage == stageNone {
			break
		}
		if stage < first {
			p.fail(at, "a group can only keep, drop and count; put this modifier on the dice inside it")
		}
		repeats := stage == stageClamp || stage == stageCut
		if !repeats && slices.ContainsFunc(read, func(m modifier) bool { return m.stage == stage }) {
			p.fail(at, "a term takes only one modifier of this kind; cover several faces with one comparison, such as <=2")
		}
		to.unshare(stage)
		if stage == stageSuccess {
			to.summed = uint16(len(oneLine(p.text[term:p.end])))
		}
		p.modifier(to, stage)
		read = append(read, modifier{stage, at, p.end})
	}
	for i := 1; i < len(read); i++ {
		if read[i].stage < read[i-1].stage {
			p.failOrder(p.text[term:head], read, read[i].start)
		}
	}
	if last := len(read) - 1; last >= 0 && read[last].stage == stageFailure && !to.counts {
		m := read[last]
		p.fail(m.start, "failures are taken from successes, so say first what succeeds, as in 5d10>=8%s",
			oneLine(p.text[m.start:m.end]))
	}
}

// unshare gives the pool its own copy of the part that a modifier changes.
func (p *pool) unshare(stage stage) {
	switch {
	case stage < stageCut && p.drawing == &plainDrawing:
		own := plainDrawing
		p.drawing = &own
	case stage >= stageCut && p.tally == &plainTally:
		p.tally = new(tally)
	}
}

func (p *parser) failOrder(head string, read []modifier, at int) {
	slices.SortStableFunc(read, func(a, b modifier) int { return cmp.Compare(a.stage, b.stage) })
	right := head
	for _, m := range read {
		text := p.text[m.start:m.end]
		if m.stage == stageSuccess && plain(rune(text[0])) != 'c' && strings.ContainsAny(right[len(right)-1:], "!pP") {
			right += "cs" // or the comparison would become the explosion's trigger
		}
		right += text
	}
	p.fail(at, "modifiers can only act in the order reroll, explode, clamp, keep or drop, count; "+
		"%s acts in that order, and is a different roll if you meant the order that you wrote", oneLine(right))
}

// stage tells which kind of modifier comes next, if any.
func (p *parser) stage() stage {
	switch p.next {
	case -1, '+', '-', ',', ')', '}':
		return stageNone
	case '!':
		return stageExplode
	case '<', '>', '=', '≤', '≥':
		return stageSuccess
	}
	switch {
	case p.sees("kh"), p.sees("kl"), p.sees("dh"), p.sees("dl"):
		return stageCut
	case p.sees("ro") && !p.sees("round"), p.sees("rr"):
		return stageReroll
	case p.sees("min"), p.sees("max"):
		return stageClamp
	case p.sees("cs"):
		return stageSuccess
	case p.next == 'f' && len(p.word()) == 1:
		return stageFailure
	}
	return stageNone
}

func (p *parser) modifier(to *pool, stage stage) {
	switch stage {
	case stageReroll:
		p.reroll(to)
	case stageExplode:
		p.explode(to)
	case stageClamp:
		p.clamp(to)
	case stageCut:
		c := cut{keep: p.next == 'k', n: 1}
		p.advance()
		c.highest = p.next == 'h'
		p.advance()
		if p.seesDigit() {
			c.n = int32(p.integer(maxTarget))
		}
		if to.cuts == nil {
			to.cuts = to.firstCut[:0]
		}
		to.cuts = append(to.cuts, c)
	case stageSuccess:
		to.spellsCount = p.takeWord("cs")
		to.counts, to.success = true, p.comparison("cs>=8")
	case stageFailure:
		p.advance()
		to.failure = p.comparison("f=1")
	}
}

func (p *parser) reroll(to *pool) {
	at := p.at
	to.reroll = rerollUntilClear
	example := "rr<=2"
	if p.sees("ro") {
		to.reroll, example = rerollOnce, "ro=1"
	}
	p.seek(at + 2)
	to.rerollTest = p.comparison(example)
	to.rerollOn = to.rerollTest.span()
	if to.rerollOn.within(to.faces) == to.faces {
		p.fail(at, "every face of this die would be rerolled; leave at least one that stands")
	}
}

func (p *parser) explode(to *pool) {
	at := p.at
	p.advance()
	switch {
	case p.take('!'):
		to.explode = explodeCompound
	case p.take('p'):
		to.explode = explodePenetrate
	default:
		to.explode = explodeMore
	}
	to.explodeOn = span{to.faces.hi, to.faces.hi}
	if p.seesDigit() && p.at == p.end || p.stage() == stageSuccess && p.next != 'c' {
		to.explodeTest = p.comparison("!>=9")
		to.explodeOn = to.explodeTest.span()
	}
	if to.explodeOn.within(to.faces) == to.faces {
		p.fail(at, "every face of this die would explode; leave at least one that does not")
	}
}

func (p *parser) clamp(to *pool) {
	at := p.at
	if p.takeWord("min") {
		to.clamp.lo = max(to.clamp.lo, p.target("min2"))
	} else if p.takeWord("max") {
		to.clamp.hi = min(to.clamp.hi, p.target("max5"))
	}
	if to.clamp.size() == 0 {
		p.fail(at, "min%d is above max%d; write min%[2]dmax%[1]d", to.clamp.lo, to.clamp.hi)
	}
}

// comparison reads one, where a bare number asks for equality.
func (p *parser) comparison(example string) comparison {
	var c comparison
	at := p.at
	switch {
	case p.sees("=>"), p.sees("=<"):
		p.fail(at, "write %c= instead of %s", p.text[at+1], p.text[at:at+2])
	case p.sees("=="):
		p.fail(at, "write = instead of ==")
	case p.take('≤'):
		c.below, c.equal = true, true
	case p.take('≥'):
		c.above, c.equal = true, true
	case p.take('<'):
		c.below, c.equal = true, p.take('=')
	case p.take('>'):
		c.above, c.equal = true, p.take('=')
	case p.take('='), p.seesDigit():
		c.equal = true
	default:
		p.fail(at, "say which faces this applies to, as in %s", example)
	}
	c.target = int32(p.target(example))
	return c
}

func (p *parser) target(example string) int64 {
	sign := int64(1)
	if p.take('-') {
		sign = -1
	}
	at := p.at
	if !p.seesDigit() {
		p.fail(at, "a whole number is missing here, as in %s", example)
	}
	n := p.integer(maxTarget)
	if n > maxTarget {
		p.fail(at, "a number in a modifier is at most 1,000,000,000")
	}
	return sign * n
}
