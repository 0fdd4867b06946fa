package cover

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// A census counts one kind of thing. What a trait gives to several Frameworks counts once, and is reached in any.
type census struct {
	kind     runtime.PartKind
	coverage *runtime.Coverage
	borrowed map[string]bool // the ids of the Frameworks and traits that do not count

	names   []string
	reached map[string]bool
}

func (r *Report) countThings(model *rulebook.Rulebook, coverage *runtime.Coverage) {
	borrowed := map[string]bool{}
	for _, part := range model.Parts {
		for _, id := range slices.Concat(part.Frameworks, part.Traits) {
			borrowed[id] = part.Borrowed
		}
	}
	start := func(kind runtime.PartKind) *census {
		return &census{kind: kind, coverage: coverage, borrowed: borrowed, reached: map[string]bool{}}
	}
	actions, derived, presets := start(runtime.ActionPart), start(runtime.DerivedPart), start(runtime.PresetPart)
	for _, f := range model.Frameworks {
		for _, a := range f.Actions {
			actions.add(f, a.Trait, a.ID)
		}
		first := len(derived.names)
		for _, function := range f.LedgerFunctions {
			for _, field := range function.Targets() {
				derived.add(f, function.Trait, field)
			}
		}
		slices.Sort(derived.names[first:])
		for _, preset := range f.Content {
			presets.add(f, preset.Trait, preset.ID)
		}
	}
	r.Actions, r.Derived, r.Presets = actions.tally(), derived.tally(), presets.tally()
}

func (c *census) add(f *rulebook.Framework, trait, id string) {
	if c.borrowed[f.Owner(trait)] {
		return
	}
	name := f.Owner(trait) + "." + id
	reached, counted := c.reached[name]
	if !counted {
		c.names = append(c.names, name)
	}
	c.reached[name] = reached || c.coverage.Reached(c.kind, f.ID, id)
}

func (c *census) tally() Tally {
	missed := slices.DeleteFunc(c.names, func(name string) bool { return c.reached[name] })
	return Tally{Reached: len(c.reached) - len(missed), Total: len(c.reached), Missed: missed}
}

// isBorrowed reports whether a file lies in a part that does not count. One part may lie inside another.
func isBorrowed(model *rulebook.Rulebook, path string) bool {
	var owner *rulebook.Component
	for _, part := range model.Parts {
		if strings.HasPrefix(path, part.Folder) && (owner == nil || len(part.Folder) > len(owner.Folder)) {
			owner = part
		}
	}
	return owner != nil && owner.Borrowed
}
