package rulebook

import "slices"

// Steps gives the inputs of an action or, where a is nil, of the constructor in the order in which they are
// asked. That is the wizard's sections where it has any, and otherwise one step in the order of the parameters.
func (f *Framework) Steps(a *Action) []*Section {
	if a == nil && len(f.Sections) > 0 {
		return f.Sections
	}
	return []*Section{{Inputs: f.InputsOf(a).Keys()}}
}

// AskedBefore lists the inputs that an input's option function may take.
func (f *Framework) AskedBefore(a *Action, name string) (names []string) {
	for _, step := range f.Steps(a) {
		if i := slices.Index(step.Inputs, name); i >= 0 {
			return append(names, step.Inputs[:i]...)
		}
		names = append(names, step.Inputs...)
	}
	return names
}

// AskedUpTo lists the inputs that a section's summary may take.
func (f *Framework) AskedUpTo(section *Section) (names []string) {
	for _, step := range f.Sections[:slices.Index(f.Sections, section)+1] {
		names = append(names, step.Inputs...)
	}
	return names
}

// Swappable lists the constructor's inputs whose totals a player may exchange with that of the named one, itself included.
func (f *Framework) Swappable(name string) (names []string) {
	i := slices.IndexFunc(f.Sections, func(s *Section) bool { return s.Swap && slices.Contains(s.Inputs, name) })
	own := f.rolledWith(name)
	if i < 0 || own == "" {
		return []string{name}
	}
	for _, other := range f.Sections[i].Inputs {
		if f.rolledWith(other) == own && f.InputSecrecy(nil, other) == f.InputSecrecy(nil, name) {
			names = append(names, other)
		}
	}
	return names
}

// rolledWith gives the dice of a constructor's input in their standard spelling, or "".
func (f *Framework) rolledWith(name string) string {
	if in, ok := f.Inputs.Get(name); ok {
		if expr, _ := in.Dice(); expr != nil {
			return expr.String()
		}
	}
	return ""
}
