package scenario

import (
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// withElements checks the paths that a step gives for elements, and puts a placeholder element in place of each.
func (c *checker) withElements(at Position, step *Step, a *rulebook.Action) map[string]any {
	given := step.Inputs
	for name, in := range a.Inputs.All() {
		if !in.TakesElements() || given[name] == nil {
			continue
		}
		placeholders := map[string]ledger.ID{} // one for each path, so that a repeat shows
		check := func(value any, keys ...any) any {
			path, ok := value.(string)
			if !ok {
				return value
			}
			path = PathTo(SplitPath(path))
			if placeholders[path] == 0 && !c.full() {
				c.elementInput(at, step, in, path, keys)
			}
			if placeholders[path] == 0 {
				placeholders[path] = ledger.Root + ledger.ID(len(placeholders))
			}
			return placeholders[path]
		}
		value := rulebook.FromGo(given[name])
		if list, ok := value.([]any); ok {
			for i := range list {
				list[i] = check(list[i], "inputs", name, i)
			}
		}
		given = maps.Clone(given)
		given[name] = check(value, "inputs", name)
	}
	return given
}

func (c *checker) elementInput(at Position, step *Step, in *rulebook.Input, path string, keys []any) {
	var examples []string
	acting, _ := SplitPath(step.On)
	sheet, rest := SplitPath(path)
	if in.IsTarget() {
		examples = c.names[min(1, len(c.names)-1):] // the cast, or else @self
	} else if in.OptionsFrom != nil && in.OptionsFrom.Collection != "" {
		examples = []string{joinPath(step.On, in.OptionsFrom.Collection+".0")}
		if sheet != acting && !c.crossesRefs(path) && !c.crossesRefs(step.On) && c.isElement(PathTo(acting, rest)) {
			c.diags.Errorf(codeBadScenario, c.at(at, keys...),
				"The path %s leads into the sheet @%s, and it is @%s that acts.", path, sheet, acting).
				Advise(`A path starts at the main sheet or at an @name, even in a step with "on".`).
				Near = PathTo(acting, rest)
			return
		}
	}
	possible := c.element(path, examples, at, keys...).Frameworks
	if !in.IsTarget() || len(possible) == 0 {
		return
	}
	isListed := func(f *rulebook.Framework) bool { return slices.Contains(in.OptionsFrom.Sheets, f.ID) }
	wanted := strings.Join(in.OptionsFrom.Sheets, " or ")
	if rest != "" && !c.endsInRefs(path) {
		c.diags.Errorf(rulebook.CodeBadInput, c.at(at, keys...), "A target is a whole sheet of %s, and %s lies inside one.", wanted, path).
			Advise(`Name one of the "cast", as in %q.`, examples[0])
	} else if !slices.ContainsFunc(possible, isListed) {
		c.diags.Errorf(rulebook.CodeBadInput, c.at(at, keys...),
			"This target must be a sheet of %s, and %s is one of %s.", wanted, joinPath("@"+sheet, rest), possible[0].ID)
	}
}

func (c *checker) crossesRefs(path string) bool {
	target, _ := c.resolve(path)
	return target.Abroad
}

// endsInRefs reports whether a path to an element ends at a place in some refs, and so at a whole sheet.
func (c *checker) endsInRefs(path string) bool {
	parts := strings.Split(path, ".")
	if len(parts) < 2 {
		return false
	}
	owner, _ := c.resolve(strings.Join(parts[:len(parts)-2], "."))
	return slices.ContainsFunc(owner.Frameworks, func(f *rulebook.Framework) bool {
		_, isRefs := f.Refs.Get(parts[len(parts)-2])
		return isRefs
	})
}

func (c *checker) isElement(path string) bool {
	target, _ := c.resolve(path)
	return len(target.Frameworks) > 0
}

// element resolves a path that must lead to an element. examples are such paths, by default the main sheet's children.
func (c *checker) element(path string, examples []string, at Position, keys ...any) rulebook.Target {
	target, wrong := c.resolve(path)
	if wrong != nil {
		d := c.diags.Errorf(wrong.Code, c.at(at, keys...), "%s", wrong.Message)
		d.Near = wrong.Near
		if examples == nil {
			examples = childPaths("", c.roots[Self])
		}
		if d.Near == "" && wrong.Code == CodeUnknownSheet {
			d.Advise(`Add it to "cast".`)
		} else if d.Near == "" && len(examples) > 0 {
			d.Advise("Give an element by its path from the root, such as %s, and not by its name.", examples[0])
		}
	} else if len(target.Frameworks) == 0 && len(target.Types) > 0 {
		c.diags.Errorf(codeBadScenario, c.at(at, keys...), "The path %s leads to a value, and an element is needed here.", path).
			Advise("Name a child's slot, or a member of a collection as in pack.0.")
	}
	return target
}

// values checks the paths under a key, expect or until.
func (c *checker) values(at Position, key string, values ledger.Object) {
	for path := range values.All() {
		if c.full() {
			return
		}
		target, wrong := c.resolve(path)
		if wrong != nil {
			d := c.diags.Errorf(wrong.Code, c.keyAt(at, key, path), "%s", wrong.Message)
			d.Near = wrong.Near
			if at.Step > 0 {
				whole := joinPath(c.step(at).On, path)
				if meant, _ := c.resolve(whole); len(meant.Types) > 0 {
					d.Advise(`A path under "expect" starts at the root element, even in a step with "on".`).Near = whole
				}
			}
		} else if len(target.Types) == 0 && len(target.Frameworks) > 0 {
			c.diags.Errorf(codeBadScenario, c.keyAt(at, key, path),
				"The path %q leads to an element, and an expectation needs a value.", path).
				Advise("Name one of its fields, as in %s.", joinPath(path, "name"))
		}
	}
}

// childPaths leads from the element at a path to the first member of each collection, and to each slot.
func childPaths(path string, f *rulebook.Framework) (paths []string) {
	for name := range f.Collections.All() {
		paths = append(paths, joinPath(path, name+".0"))
	}
	for name := range f.ChildFrameworks.All() {
		paths = append(paths, joinPath(path, name))
	}
	return paths
}
