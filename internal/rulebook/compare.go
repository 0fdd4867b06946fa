package rulebook

// A Share is how many of one type's values another type accepts.
type Share int

// The shares, from least to most.
const (
	NoValues Share = iota
	SomeValues
	AllValues
)

// Accepts compares two types. It finds AllValues only for a scalar that is given.
func (t *Type) Accepts(given *Type) Share {
	if t.Kind == Array && given.Kind == Array {
		return min(t.Item.Accepts(given.Item), SomeValues)
	}
	values, accepted := given.Literals, 0
	if values == nil && given.Kind == Boolean {
		values = []any{true, false}
	}
	for _, value := range values {
		if t.Check(value) == nil {
			accepted++
		}
	}
	isText := func(t *Type) bool { return t.Kind == String || t.Kind == FrameworkRef }
	related := t.Kind == given.Kind || isText(t) && isText(given) || t.Kind == Mixed && given.IsScalar()
	switch {
	case given.IsScalar() && accepted == len(values) && (values != nil || t.Kind == given.Kind && t.Literals == nil):
		return AllValues
	case accepted > 0 || given.Literals == nil && related:
		return SomeValues
	}
	return NoValues
}
