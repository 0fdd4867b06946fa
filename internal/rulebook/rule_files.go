package rulebook

import "slices"

// RuleFiles lists the files of the rules that run in play, which migrations do not. A file may come twice.
func (f *Framework) RuleFiles() []string {
	names := []string{f.Constructor}
	for _, a := range f.Actions {
		names = append(names, a.Source)
	}
	for _, l := range f.LedgerFunctions {
		names = append(names, l.Source)
	}
	for _, i := range f.Invariants {
		names = append(names, i.Source)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
