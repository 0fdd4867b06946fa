package rulebook

import "slices"

// Accepts reports whether every value of another type passes t.Check.
func (t *Type) Accepts(other *Type) bool {
	switch {
	case other.Nullable && !t.Nullable:
		return false
	case len(other.Literals) > 0:
		return !slices.ContainsFunc(other.Literals, func(value any) bool { return t.Check(value) != nil })
	case other.Kind == Boolean:
		return t.Check(true) == nil && t.Check(false) == nil
	case len(t.Literals) > 0:
		return false
	case other.Kind == Object && (t.Kind == Object || t.Kind == Record):
		return t.acceptsProperties(other)
	case other.Kind == Array || other.Kind == Record:
		return t.Kind == other.Kind && t.Item.Accepts(other.Item)
	}
	return t.Kind == other.Kind || t.Kind == String && other.Kind == FrameworkRef
}

func (t *Type) acceptsProperties(other *Type) bool {
	for name, property := range other.Properties.All() {
		declared := t.Item
		if t.Kind == Object {
			declared, _ = t.Properties.Get(name)
		}
		if declared == nil || !declared.Accepts(property) {
			return false
		}
	}
	for name, property := range t.Properties.All() {
		if given, ok := other.Properties.Get(name); !property.Optional && (!ok || given.Optional) {
			return false
		}
	}
	return true
}

// MayAccept reports whether some value of another type may pass t.Check. It does not look inside objects.
func (t *Type) MayAccept(other *Type) bool {
	isText := func(t *Type) bool { return t.Kind == String || t.Kind == FrameworkRef }
	switch {
	case t.Kind == Array && other.Kind == Array:
		return t.Item.MayAccept(other.Item)
	case other.Literals != nil:
		return slices.ContainsFunc(other.Literals, func(value any) bool { return t.Check(value) == nil })
	}
	return t.Kind == other.Kind || isText(t) && isText(other) || t.Kind == Mixed && other.IsScalar()
}
