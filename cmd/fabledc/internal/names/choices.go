package names

import (
	"slices"

	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
)

// A Choice is a name that is right in some place.
type Choice struct {
	Name   string
	Kind   Kind
	Detail string // a few words on it
}

func plainChoices(kind Kind, names []string) (choices []Choice) {
	for _, name := range names {
		choices = append(choices, Choice{Name: name, Kind: kind})
	}
	return choices
}

func (x *index) frameworkChoices() (choices []Choice) {
	for _, f := range x.Model.Frameworks {
		choices = append(choices, Choice{f.ID, Framework, f.Name})
	}
	return append(choices, plainChoices(Framework, x.workspace.Frameworks)...)
}

func (x *index) traitChoices() (choices []Choice) {
	for _, name := range x.list("traits") {
		choices = append(choices, Choice{parseJSON(x.file(name)).word("id"), Framework, "trait"})
	}
	return choices
}

func (x *index) tableChoices() []Choice {
	return plainChoices(Table, slices.Concat(x.Model.TableIDs(), x.workspace.Tables))
}

func actionChoices(owners frameworks) (choices []Choice) {
	for _, f := range owners {
		for _, a := range f.Actions {
			choices = append(choices, Choice{a.ID, Action, a.Name})
		}
	}
	return choices
}

func inputChoices(inputs rulebook.Inputs) (choices []Choice) {
	for name, in := range inputs.All() {
		if in != nil && in.Type != nil {
			choices = append(choices, Choice{name, Value, in.Type.String()})
		}
	}
	return choices
}

func fieldChoices(owners frameworks, suits func(*rulebook.Type) bool) (choices []Choice) {
	for _, f := range owners {
		for name, t := range f.Fields.All() {
			if t != nil && suits(t) {
				choices = append(choices, Choice{name, Field, t.String()})
			}
		}
	}
	return choices
}

func memberChoices(owners frameworks, subjects ...flow.MentionKind) (choices []Choice) {
	if slices.Contains(subjects, flow.OfField) {
		choices = fieldChoices(owners, func(*rulebook.Type) bool { return true })
	}
	offer := func(subject flow.MentionKind, names []string, detail string) {
		for _, name := range names {
			if slices.Contains(subjects, subject) {
				choices = append(choices, Choice{name, Field, detail})
			}
		}
	}
	for _, f := range owners {
		offer(flow.OfSlot, f.ChildFrameworks.Keys(), "slot")
		offer(flow.OfCollection, f.Collections.Keys(), "collection")
		offer(flow.OfRefs, f.Refs.Keys(), "refs")
	}
	return choices
}
