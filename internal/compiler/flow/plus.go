package flow

// maxTexts bounds the texts made by joining alternatives, and maxText the length of each.
const (
	maxTexts = 32
	maxText  = 1024
)

// plus adds numbers or joins texts.
func (w *walk) plus(left, right value) value {
	types := numberType | textType
	if l, r := left.types(), right.types(); l == textType || r == textType {
		types = textType
	} else if l != 0 && r != 0 && (l|r)&^(numberType|booleanType) == 0 {
		types = numberType
	}
	if len(left.atoms)*len(right.atoms) > maxTexts {
		return some(types)
	}
	sum := value{unknown: left.unknown || right.unknown}
	for _, a := range left.atoms {
		for _, b := range right.atoms {
			sum = join(sum, w.add(a, b))
		}
	}
	sum.loose = len(sum.atoms) > 0 && (left.only() == nil || right.only() == nil) || left.loose || right.loose
	sum.arms = (left.arms | right.arms) & textType
	if sum.unknown {
		sum.notOf = allTypes &^ types
	}
	return sum
}

func (w *walk) add(a, b *atom) value {
	x, xIsNumber := a.literal.(float64)
	y, yIsNumber := b.literal.(float64)
	if xIsNumber && yIsNumber {
		return constant(x + y)
	}
	first, firstOK := a.spelling()
	second, secondOK := b.spelling()
	if !firstOK || !secondOK || len(first)+len(second) > maxText {
		return anything
	}
	sum := &atom{literal: first + second}
	for _, part := range [...]*atom{a, b} {
		if part.row != nil {
			sum.row, sum.name = part.row, part.name
		}
	}
	if a.tested == w || b.tested == w {
		sum.tested = w
	}
	return one(sum)
}
