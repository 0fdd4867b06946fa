package score

import (
	"slices"
	"strings"
)

func (c checker) options() {
	seen := map[string]field{}
	for i, option := range c.Options {
		f := field{"options", i}
		c.uniqueID(f.in("id"), option.ID, seen)
		switch option.Type {
		case "":
			continue
		case "select":
			if !c.choices(f.in("options"), option.Choices) {
				continue
			}
		default:
			c.ignore(f, "only a select has a list of choices", "options")
		}
		if value, ok := option.accept(option.Default); ok {
			c.Options[i].Default = value
		} else {
			c.fail(f.in("defaultValue"), "must be %s, not %s.", option.wanted(), quote(option.Default))
		}
	}
}

// choices reports whether a select's list is fit to judge its default by.
func (c checker) choices(f field, choices []Choice) bool {
	if len(choices) == 0 {
		c.fail(f, "must list the choices of this select.").Advise(`Write "options": [{ "label": "Short", "value": "15" }].`)
		return false
	}
	if !c.withinLimit(f, len(choices)) {
		return false
	}
	sound := !c.doc.Faulty(f...)
	for i, choice := range choices {
		if !isScalar(choice.Value) {
			c.fail(f.in(i, "value"), "must be text, a number, true or false.")
			sound = false
		}
	}
	return sound
}

// reference returns the index of the option that a field names, or -1 if it is not of one of those types.
func (c checker) reference(f field, id string, types ...string) int {
	i := c.optionIndex(id)
	switch {
	case !c.given(f):
	case i < 0:
		unread := c.Options == nil && c.doc.Faulty("options")
		for i := range c.Options {
			unread = unread || c.doc.Faulty("options", i, "id")
		}
		if !unread {
			c.fail(f, "names the option %q, which is not in options.", id).Suggest(id, c.optionIDs())
		}
	case slices.Contains(types, c.Options[i].Type):
		return i
	case c.Options[i].Type != "":
		c.fail(f, "must name a %s option, and %q is a %s.", strings.Join(types, " or "), id, c.Options[i].Type).
			Also(c.doc.At("options", i, "type"), "Its type is given here.")
	}
	return -1
}

func (c checker) target() {
	f := field{"targetScore"}
	if c.Target == nil {
		return
	}
	switch c.Target.Type {
	case "fixed":
		c.need(f, "a fixed target", "value")
		c.ignore(f, "the target is fixed", "optionId", "customSentinel", "customOptionId")
		if c.Target.Value != nil {
			c.positiveTarget(f.in("value"), nearestPoints(*c.Target.Value))
		}
	case "fromOption":
		c.need(f, "a target from an option", "optionId")
		c.ignore(f, "the target comes from an option", "value")
		c.customTarget(f)
		i := c.reference(f.in("optionId"), c.Target.OptionID, "select", "number")
		if i >= 0 && c.Options[i].Type == "select" {
			c.targetChoices(i)
		}
	}
}

func (c checker) customTarget(f field) {
	c.reference(f.in("customOptionId"), c.Target.CustomOptionID, "number")
	switch sentinel := c.Target.CustomSentinel; {
	case sentinel == nil:
		c.ignore(f, "there is no customSentinel", "customOptionId")
	case !isScalar(sentinel):
		c.fail(f.in("customSentinel"), "must be text or a number.")
	case !c.doc.Has("targetScore", "customOptionId"):
		c.warn(codeIgnoredSetting, f.in("customSentinel"),
			"has no customOptionId beside it, so a game where it is chosen has no target.").
			Advise("Add customOptionId, with the id of a number option.")
	}
}

func (c checker) targetChoices(option int) {
	choices := c.Options[option].Choices
	for i, choice := range choices[:min(len(choices), maxListed)] {
		if !isScalar(choice.Value) || c.Target.isSentinel(choice.Value) {
			continue
		}
		f := field{"options", option, "options", i, "value"}
		if target, ok := targetOf(choice.Value); ok {
			c.positiveTarget(f, target)
		} else {
			c.fail(f, "is %s, which is neither a number nor the target's customSentinel.", quote(choice.Value)).
				Also(c.doc.At("targetScore", "optionId"), "This option gives the target.")
		}
	}
}

func (c checker) positiveTarget(f field, target Points) {
	if !target.isPositive() && !c.bundled {
		c.fail(f, "is a target of %s, and a target must be above 0.", target).
			Advise("Totals start at 0 and end the game by rising to the target. " +
				"For a game that counts down, count the points lost.")
	}
}
