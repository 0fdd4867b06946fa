package dice

func (b *budget) valuesByOdds(*node) valueSet {
	b.afford(b.limit + 1)
	return valueSet{}
}
