package score

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/source"
)

const (
	decimals  = 18
	one       = 1e18 // in the units of Points.fraction
	maxDigits = 15   // before the decimal mark, in one score
	maxTotal  = 1e18
)

// Points are an exact decimal number. The zero value is 0, and == compares them.
// In JSON they are a number.
type Points struct {
	whole    int64 // rounded down
	fraction int64 // from 0 to one-1
}

// ParsePoints reads a score as a person types it, with a decimal point or a decimal comma.
// It refuses 1,234, which may be either of two numbers.
func ParsePoints(text string) (Points, error) {
	text = strings.TrimSpace(text)
	number := typedNumber(text)
	if number != "" {
		return readPoints(number, maxDigits)
	}
	if numeral := source.ReadNumeral(text); numeral.IsNumber() {
		return Points{}, fmt.Errorf("%s is ambiguous: write %s or %s.", text, numeral.Point, numeral.Comma)
	}
	return Points{}, fmt.Errorf("%.40q is not a number.", text)
}

// typedNumber takes a lone point for the decimal mark, as number fields and String write it.
func typedNumber(text string) string {
	numeral := source.ReadNumeral(text)
	if strings.Contains(numeral.Point, ".") {
		return numeral.Point
	}
	return numeral.Sure()
}

// readPoints reads a number in the notation of JSON, with at most so many digits before its point.
func readPoints(number string, wholeDigits int) (Points, error) {
	digits, negative := strings.CutPrefix(number, "-")
	shift := 0
	if e := strings.IndexAny(digits, "eE"); e >= 0 {
		power, _ := strconv.ParseInt(digits[e+1:], 10, 30) // out of range, it is the farthest value
		digits, shift = digits[:e], int(power)
	}
	whole, fraction, _ := strings.Cut(digits, ".")
	digits = strings.TrimLeft(whole+fraction, "0")
	point := len(digits) - len(fraction) + shift // how many of the digits come before the decimal mark
	digits = strings.TrimRight(digits, "0")
	if digits == "" {
		return Points{}, nil
	}
	if point > wholeDigits || len(digits)-point > decimals {
		return Points{}, fmt.Errorf("%.40s has too many digits: a score may have %d before its decimal mark and %d after.",
			number, wholeDigits, decimals)
	}
	span := func(from, to int) (n int64) {
		for i := from; i < to; i++ {
			n *= 10
			if i >= 0 && i < len(digits) {
				n += int64(digits[i] - '0')
			}
		}
		return n
	}
	p := Points{span(0, point), span(point, point+decimals)}
	if negative {
		p = p.negated()
	}
	return p, nil
}

// nearestPoints serves a definition's numbers, which no limit refuses: one beyond every total stays so.
func nearestPoints(n float64) Points {
	if math.Abs(n) >= maxTotal {
		return Points{whole: int64(math.Copysign(2*maxTotal, n))}
	}
	p, err := readPoints(Text(n), decimals)
	if err != nil {
		p, _ = readPoints(strconv.FormatFloat(n, 'f', decimals, 64), decimals)
	}
	return p
}

func (p Points) negated() Points {
	if p.fraction == 0 {
		return Points{whole: -p.whole}
	}
	return Points{-p.whole - 1, one - p.fraction}
}

func (p Points) plus(q Points) Points {
	fraction := p.fraction + q.fraction
	return Points{p.whole + q.whole + fraction/one, fraction % one}
}

func (p Points) isPositive() bool { return p.Compare(Points{}) > 0 }

// Compare is negative if p is the lower, 0 if they are equal, and otherwise positive.
func (p Points) Compare(q Points) int {
	return cmp.Or(cmp.Compare(p.whole, q.whole), cmp.Compare(p.fraction, q.fraction))
}

// String writes every digit, with a decimal point.
func (p Points) String() string {
	if p.fraction == 0 {
		return strconv.FormatInt(p.whole, 10)
	} else if p.whole < 0 {
		return "-" + p.negated().String()
	}
	return strings.TrimRight(fmt.Sprintf("%d.%018d", p.whole, p.fraction), "0")
}

// MarshalJSON writes every digit.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads a number without rounding it.
func (p *Points) UnmarshalJSON(data []byte) (err error) {
	number := source.ReadNumeral(string(data)).Point
	if number == "" {
		return errors.New("A score must be a number.")
	}
	*p, err = readPoints(number, maxDigits)
	return err
}
