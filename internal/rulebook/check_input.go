package rulebook

import (
	"math"
	"slices"

	"fabled.example/fabledc/dice"
)

func (c *checker) inputs(f *Framework, inputs Inputs, at Spot, onAction bool) {
	for name, in := range inputs.All() {
		c.input(f, name, in, at.in(name), onAction)
	}
}

// An inputCheck holds one input to its parameter. It reports under the key "type" what concerns the parameter's type.
type inputCheck struct {
	*checker
	*Input
	owner    *Framework
	name     string
	at       Spot
	onAction bool
}

func (c *checker) input(f *Framework, name string, in *Input, at Spot, onAction bool) {
	before := len(c.problems)
	if in.Hidden && in.DefaultValue == nil {
		c.fail(codeDefault, at.key(), "Input %s is hidden, so it must declare a defaultValue.", name).
			advise(`Players are never asked for it. Add a "defaultValue", or take "hidden" away.`)
	}
	if in.Type == nil || name == "" {
		c.incomplete("an input with no name or no type")
	} else {
		check, sound := inputCheck{c, in, f, name, at, onAction}, len(c.problems)
		// Each step trusts the ones before it.
		steps := [...]func(){check.parameter, check.keys, check.bounds, check.source, check.secret, check.defaultValue}
		for _, step := range steps {
			if len(c.problems) == sound {
				step()
			}
		}
	}
	for i := before; i < len(c.problems); i++ {
		c.problems[i].Spoils, c.faulty[in] = in, true
	}
}

func (c inputCheck) parameter() {
	t, one := c.Type, c.Type.One()
	switch {
	case t.IsScalar():
	case c.onAction && !t.Nullable && one.Kind == ElementRef && !one.Nullable:
		if c.OptionsFrom == nil {
			c.fail(CodeBadSignature, c.at.in("type"),
				"The %s input %s needs a collection, sheets or a function to choose from.", t, c.name).
				advise(`In the schema, give it "optionsFrom": {"collection": "…"}, {"sheets": ["…"]} or {"function": "…"}.`)
		}
	case c.onAction && (t.Nullable || !one.IsScalar()):
		c.fail(CodeBadSignature, c.at.in("type"), "An action cannot take %s for its input %s.", t, c.name).
			advise("Declare it as number, string, boolean, a union of literals, ElementRef, or an array of options.")
	case t.Nullable || t.Kind != FrameworkRef && !one.IsScalar():
		c.fail(CodeBadSignature, c.at.in("type"), "A constructor cannot take %s for its input %s.", t, c.name).
			advise("Declare it as number, string, boolean, a union of literals, FrameworkRef, or an array of options.")
	case t.Kind == Array && c.listed() == nil && c.OptionsFrom == nil:
		c.fail(CodeBadSignature, c.at.in("type"), "The input %s is a multiple choice, so it needs options.", c.name).
			advise(`Give it "options" or "optionsFrom" in the schema, or declare an array of literals such as ("a" | "b")[].`)
	}
}

// keys wants each key to suit the parameter's type and the place, and one source of values at most.
func (c inputCheck) keys() {
	kind, one := c.Type.Kind, c.Type.One().Kind
	chosen := ""
	for _, key := range [...]struct {
		name                       string
		given, suits, onlyOnAction bool
		takers                     string
	}{
		{"min", c.Min != nil, kind == Number || kind == Array, false, "a number or a multiple choice"},
		{"max", c.Max != nil, kind == Number || kind == Array, false, "a number or a multiple choice"},
		{"integer", c.Integer, kind == Number, false, "a number"},
		{"options", c.Input.Options != nil, one != Boolean && one != ElementRef, false, "a text or a number"},
		{"optionsFrom", c.OptionsFrom != nil, one == String || one == ElementRef, false, "a text"},
		{"fields", c.Input.Fields != nil, one == String, true, "a text"},
		{"roll", c.Roll != "", kind == Number, false, "a number"},
	} {
		switch {
		case !key.given:
		case key.onlyOnAction && !c.onAction:
			c.fail(codeInputKey, c.at.key(key.name),
				"Input %s cannot have %s, which is for the inputs of actions.", c.name, key.name).
				advise("Take the key away.")
		case !key.suits:
			c.fail(codeInputKey, c.at.key(key.name),
				"Input %s cannot have %s, which is only for %s.", c.name, key.name, key.takers).
				also(c.at.in("type"), "Its type is "+c.Type.String()+".").advise("Take the key away, or change the type.")
		case key.name == "min" || key.name == "max" || key.name == "integer":
		case chosen != "":
			c.fail(codeInputKey, c.at.key(key.name), "Input %s cannot have both %s and %s.", c.name, chosen, key.name).
				advise("Keep one of the two.")
		default:
			chosen = key.name
		}
	}
}

// source checks where the input's values come from.
func (c inputCheck) source() {
	switch {
	case c.Input.Options != nil:
		c.options("options", c.Input.Options)
	case c.Input.Fields != nil:
		for i, name := range c.Input.Fields {
			c.field(c.owner, name, c.at.in("fields", i))
		}
		c.options("fields", c.listed())
	case c.OptionsFrom != nil:
		c.optionsFrom(c.at.in("optionsFrom"))
	case c.Roll != "":
		c.roll()
	}
}

func (c inputCheck) bounds() {
	for i, bound := range [...]*float64{c.Min, c.Max} {
		key := [...]string{"min", "max"}[i]
		if bound != nil && c.Type.Kind == Array && (*bound < 0 || *bound != math.Trunc(*bound)) {
			c.fail(codeInputKey, c.at.in(key), "The %s of %s counts choices, so it cannot be %s.", key, c.name, Show(*bound)).
				advise("Write a whole number of 0 or more.")
		}
	}
	switch {
	case c.Min == nil:
	case c.Max != nil && *c.Min > *c.Max:
		c.fail(codeInputKey, c.at.in("min"),
			"The min of %s (%s) is greater than its max (%s).", c.name, Show(*c.Min), Show(*c.Max)).
			also(c.at.in("max"), "The max is given here.").advise("No value could fit. Swap them, or change one.")
	case c.Max != nil && c.Integer && math.Ceil(*c.Min) > *c.Max:
		c.fail(codeInputKey, c.at.in("min"), "No whole number lies between the min and the max of %s.", c.name).
			advise("Widen the bounds.")
	case c.Type.Kind == Array && len(c.listed()) > 0 && *c.Min > float64(len(c.listed())):
		c.fail(codeInputKey, c.at.in("min"),
			"Input %s wants %s choices, but has only %d options.", c.name, Show(*c.Min), len(c.listed())).
			advise("Lower min, or add options.")
	}
}

func (c inputCheck) options(key string, options []any) {
	if len(options) == 0 {
		c.fail(codeInputKey, c.at.in(key), "The %s of %s are empty, so no value could fit.", key, c.name).
			advise("List at least one, or take the key away.")
	}
	unlisted := &Input{Type: c.Type.One()}
	if c.Type.Kind == Number {
		unlisted.Min, unlisted.Max, unlisted.Integer = c.Min, c.Max, c.Integer
	}
	seen := make(map[any]bool, len(options))
	for i, option := range options {
		if m := c.fit(unlisted, option, nil); m != nil {
			c.fail(codeInputKey, c.at.in(key, i), "The option %s of %s %s.", Quote(option), c.name, m.Reason).
				also(c.at.in("type"), "Its type is "+c.Type.String()+".").Near = m.Near
		} else if seen[option] {
			c.fail(codeInputKey, c.at.in(key, i), "Input %s lists %s twice.", c.name, Quote(option)).
				advise("Keep one of the two.")
		} else {
			seen[option] = true
		}
	}
}

func (c inputCheck) roll() {
	if c.DefaultValue != nil {
		c.fail(codeInputKey, c.at.key("defaultValue"), "Input %s is rolled, so it cannot have a defaultValue.", c.name).
			also(c.at.key("roll"), "The roll is given here.").advise("Keep one of the two.")
	}
	roll, err := c.Dice()
	if err != nil {
		c.fail(CodeBadDice, c.at.in("roll"), "The roll of %s is not a dice expression that can be rolled: %v", c.name, err).
			advise("Write dice such as 1d20 or 2d6+1.")
		return
	}
	if c.Type.Literals != nil && !c.holdsTotals(roll) {
		c.fail(codeInputKey, c.at.in("roll"), "The roll %s has totals that the type of %s leaves out.", c.Roll, c.name).
			also(c.at.in("type"), "Its type is "+c.Type.String()+".").advise("Declare it as number.")
		return
	}
	for _, total := range [...]float64{float64(roll.Min()), float64(roll.Max())} {
		if limit := c.missedBounds(total); limit != "" {
			c.fail(codeInputKey, c.at.in("roll"),
				"The roll %s can total %s, but %s must be %s.", c.Roll, Show(total), c.name, limit).
				advise("Every total must lie within the bounds. Widen them, or take them away.")
			return
		}
	}
}

func (c inputCheck) holdsTotals(roll *dice.Expr) bool {
	totals, err := roll.Totals()
	return err == nil && !slices.ContainsFunc(totals, func(total int64) bool { return c.Type.Check(float64(total)) != nil })
}

func (c inputCheck) defaultValue() {
	if c.DefaultValue == nil {
		return
	}
	at := c.at.in("defaultValue")
	id, isSlot := c.owner.ChildFrameworks.Get(c.name)
	isSlot = isSlot && c.Type.Kind == FrameworkRef
	if isSlot && c.Framework(id) == nil {
		c.incomplete("a default for a slot whose Framework is missing") // reported at the slot
	} else if isSlot && c.DefaultValue != id {
		c.slotReference(c.owner, c.name, c.Input, c.DefaultValue, at)
	} else if m := c.fit(c.Input, c.DefaultValue, nil); m != nil {
		c.fail(codeDefault, at, "Default for %s %s.", c.name, m.Reason).
			advise("Change the defaultValue, or the limit that it breaks.").Near = m.Near
	}
}
