package dice

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// word returns the letters that come next.
func (s *scanner) word() string {
	rest := s.text[s.at:]
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
}

// failBeforeTerm explains what stands where a term should start.
func (p *parser) failBeforeTerm() {
	word := p.word()
	switch {
	case strings.TrimSpace(p.text) == "":
		p.fail(0, "the dice expression is empty; write one such as 2d6+1")
	case p.next < 0:
		p.fail(p.at, "the expression ends too soon; add a number or dice, as in 2d6+1")
	case p.next == '[':
		p.fail(p.at, "a label follows its term, as in 2d6[fire]")
	case word == "":
		p.fail(p.at, "expected a number or dice such as 2d6, but found %q", p.next)
	}
	for _, f := range functions {
		lower := strings.ToLower(word)
		if levenshtein.ComputeDistance(lower, f.name) == 1 || strings.HasPrefix(lower, f.name) {
			p.fail(p.at, "unknown word %q; did you mean %s(…)?", word, f.name)
		}
	}
	p.fail(p.at, "unknown word %q; use numbers, dice such as 2d6, and floor, ceil, round, abs, min or max", word)
}

// failAfterTerm explains what follows a term, naming the form that someone
// used to another dialect probably meant.
func (p *parser) failAfterTerm() {
	at, word := p.at, strings.ToLower(p.word())
	digits := p.digits(at + len(p.word()))
	switch {
	case word == "r":
		p.advance()
		condition := p.text[p.at : len(p.text)-len(strings.TrimLeft(p.text[p.at:], "<>=0123456789"))]
		if condition == "" {
			condition = "1"
		}
		p.fail(at, "r means different things in different games; write ro%s to reroll once, or rr%[1]s to reroll until clear",
			condition)
	case word == "k", word == "h", word == "b":
		p.fail(at, "write kh%s to keep the highest, or kl%[1]s to keep the lowest", digits)
	case word == "d", word == "l":
		p.fail(at, "write dl%s to drop the lowest, or dh%[1]s to drop the highest; join other dice with +", digits)
	case word == "x", word == "e":
		p.fail(at, "write ! to explode dice, or *%s to multiply", digits)
	case word == "w":
		p.fail(at, "dice are written with d; write d%s", digits)
	case word == "cf":
		p.fail(at, "if cf only marks a fumble, leave it out; to subtract failures from a count, write f, as in 5d10>=8f=1")
	case word == "adv", word == "advantage", word == "dis", word == "disadvantage":
		p.fail(at, "write 2d20kh1 for advantage, or 2d20kl1 for disadvantage")
	case p.stage() != stageNone:
		p.fail(at, "a modifier goes straight after dice or a group, before any bonus or label, as in 4d6kh3+1 or {1d20+5}>=15")
	case word != "":
		p.fail(at, "unknown modifier %q; use ro, rr, !, min, max, kh, kl, dh, dl, cs or f, or write a label as [%s]",
			p.word(), p.word())
	case p.next == ')' || p.next == '}' || p.next == ']':
		p.fail(at, "this %c matches no opening bracket; remove it, or add one", p.next)
	case p.next == ',':
		p.fail(at, "a comma belongs in a group such as {2d6,1d12}kh1, or in min or max; write decimals as 1.5")
	case p.seesDigit() || p.next == '(' || p.next == '{':
		p.fail(at, "an operator is missing before this; add +, -, * or /")
	}
	p.fail(at, "expected +, -, * or /, but found %q", p.next)
}
