package scenario

import (
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// element returns the Frameworks that the element at a path could have. from is given for an input.
func (c *checker) element(path string, from *rulebook.OptionsFrom, step int, keys ...any) []*rulebook.Framework {
	target, err := c.model.ResolvePath(c.root, path)
	if err != nil {
		d := c.diags.Errorf(err.Code, c.at(step, keys...), "%s", err.Message)
		examples := childPaths("", c.root)
		if from != nil {
			examples = []string{joinPath(c.Steps[step].On, from.Collection+".0")}
		}
		d.Near = err.Near
		if d.Near == "" && len(examples) > 0 {
			d.Advise("Give an element by its path from the root, such as %s, and not by its name.", examples[0])
		}
	} else if len(target.Frameworks) == 0 && len(target.Types) > 0 {
		c.diags.Errorf(codeBadScenario, c.at(step, keys...), "The path %s leads to a value, and an element is needed here.", path).
			Advise("Name a child's slot, or a member of a collection as in pack.0.")
	}
	return target.Frameworks
}

func (c *checker) expectations(step int, expect ledger.Object) {
	for path := range expect.All() {
		if c.full() {
			return
		}
		target, err := c.model.ResolvePath(c.root, path)
		if err != nil {
			d := c.diags.Errorf(err.Code, c.keyAt(step, "expect", path), "%s", err.Message)
			d.Near = err.Near
			if step != Creation {
				whole := joinPath(c.Steps[step].On, path)
				if meant, _ := c.model.ResolvePath(c.root, whole); len(meant.Types) > 0 {
					d.Advise(`A path under "expect" starts at the root element, even in a step with "on".`).Near = whole
				}
			}
		} else if len(target.Types) == 0 && len(target.Frameworks) > 0 {
			c.diags.Errorf(codeBadScenario, c.keyAt(step, "expect", path),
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

func joinPath(path, rest string) string { return strings.TrimPrefix(path+"."+rest, ".") }
