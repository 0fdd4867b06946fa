package rulebook

import "slices"

// optionFunctions holds what each function takes to the inputs of an action or, where a is nil, of the constructor.
// The compiler has said what is wrong with a parameter's name or type.
func (c *checker) optionFunctions(f *Framework, a *Action, at Spot) {
	for name, in := range f.InputsOf(a).All() {
		if !in.IsComputed() {
			continue
		}
		earlier := f.AskedBefore(a, name)
		for _, taken := range in.OptionsFrom.Takes {
			needed := f.InputSecrecy(a, taken)
			if !slices.Contains(earlier, taken) {
				c.incomplete("an option function that takes no earlier input")
			} else if needed > f.InputSecrecy(a, name) {
				c.fail(CodeSecretLeak, at.in(name, "optionsFrom", "function"),
					"The options of %s would give away the secret input %s, which their function takes.", name, taken).
					advise(`Add "secret": "%s" to %s.`, needed, name)
			}
		}
	}
}

// step checks a section's summary and swap.
func (c *checker) step(f *Framework, section *Section, at Spot) {
	asked := f.AskedUpTo(section)
	if slices.ContainsFunc(section.Takes, func(name string) bool { return !slices.Contains(asked, name) }) {
		c.incomplete("a summary that takes no input of its step or an earlier one")
	}
	mayBeFaulty := func(name string) bool {
		in, ok := f.Inputs.Get(name)
		return !ok || in.Type == nil || c.faulty[in]
	}
	hasPartner := func(name string) bool { return len(f.Swappable(name)) > 1 }
	if section.Swap && !slices.ContainsFunc(section.Inputs, mayBeFaulty) && !slices.ContainsFunc(section.Inputs, hasPartner) {
		c.fail(codeSection, at.key("swap"), "Section %s has nothing to swap.", section.ID).
			advise(`Totals are exchanged between inputs of one section that have the same "roll", and are equally secret.`)
	}
}
