package compiler

import (
	"errors"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
)

// checkTypedDice reports valid dice that their author most likely meant otherwise.
// The model's checks leave those alone, as a bundle that has them must still load.
func checkTypedDice(text string, at func() diag.Place, diags *diag.List) {
	expr, err := dice.Parse(text)
	if err != nil {
		return // the model's checks report it
	}
	_, err = dice.ParseTyped(text)
	if mistake, ok := errors.AsType[*dice.Error](err); ok {
		diags.Errorf(rulebook.CodeBadDice, at(), "The dice %s cannot be rolled: %s.", rulebook.Quote(text), mistake.Message)
	} else if caution := expr.Caution(); caution != "" {
		diags.Warnf(rulebook.CodeStrictBound, at(), "%s", caution)
	}
}

// checkRolledInputs holds the rolled inputs of a Framework's constructor and actions to checkTypedDice.
func (c *build) checkRolledInputs(f *rulebook.Framework, diags *diag.List) {
	check := func(inputs rulebook.Inputs, path ...any) {
		for name, in := range inputs.All() {
			if in == nil || in.Roll == "" {
				continue
			}
			at := func() diag.Place { return c.place(rulebook.Spot{Framework: f, Path: append(path, name, "roll")}) }
			checkTypedDice(in.Roll, at, diags)
		}
	}
	check(f.Inputs, "inputs")
	for i, action := range f.Actions {
		check(action.Inputs, "actions", i, "inputs")
	}
}
