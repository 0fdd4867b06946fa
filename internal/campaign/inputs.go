package campaign

import (
	"maps"
	"slices"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// MayUse reports whether an action exists for one who may act on its element, and has that clearance on its sheet.
// One that needs an input which they may not give does not.
func MayUse(f *rulebook.Framework, a *rulebook.Action, clearance ledger.Secrecy) bool {
	if a.GMOnly() && clearance < ledger.GM || f.ActionSecrecy(a) > clearance {
		return false
	}
	for name, in := range a.Inputs.All() {
		if in.DefaultValue == nil && f.InputSecrecy(a, name) > clearance {
			return false
		}
	}
	return true
}

// MayCreate reports whether the caller is offered a Framework's sheets.
func (c *Caller) MayCreate(f *rulebook.Framework) bool { return c.checkCreate(f) == nil }

func (c *Caller) checkCreate(f *rulebook.Framework) error {
	if f.Create == rulebook.CreateRules {
		return forbidden("Only the rules make sheets of this kind.")
	} else if f.Create == rulebook.CreateGM && !c.isGM() {
		return forbidden("Only a GM may make a sheet of this kind.")
	}
	return nil
}

// A form is the inputs of an action or a constructor, for one caller.
type form struct {
	framework *rulebook.Framework
	action    *rulebook.Action // nil for the constructor
	clearance ledger.Secrecy

	all   rulebook.Inputs
	asked rulebook.Inputs // those that are neither hidden nor secret from the caller
}

func formOf(f *rulebook.Framework, a *rulebook.Action, clearance ledger.Secrecy) form {
	all := f.InputsOf(a)
	asked := slices.DeleteFunc(slices.Clone(all), func(in ordered.Pair[*rulebook.Input]) bool {
		return in.Value.Hidden || f.InputSecrecy(a, in.Key) > clearance
	})
	return form{f, a, clearance, all, asked}
}

// withholds reports whether there is such an input, and the caller is not asked for it.
func (f form) withholds(name string) bool {
	_, exists := f.all.Get(name)
	_, asked := f.asked.Get(name)
	return exists && !asked
}

// hasSecrets reports whether an input that is not hidden is withheld.
func (f form) hasSecrets() bool {
	isSecret := func(in ordered.Pair[*rulebook.Input]) bool { return !in.Value.Hidden && f.withholds(in.Key) }
	return slices.ContainsFunc(f.all, isSecret)
}

// check refuses the values that the caller may not supply.
func (f form) check(given map[string]any) error {
	for name, in := range f.all.All() {
		switch _, isGiven := given[name]; {
		case !isGiven:
		case in.Hidden:
			return BadInput(name, "Parameter %s is hidden, so only the rulebook sets it.", name)
		case f.withholds(name):
			return BadInput(name, "Parameter %s is a secret that you may not read, so you may not set it.", name)
		case in.Roll != "" && f.action != nil: // a constructor's may be its preset's total, swapped
			return rolledByServer(name, f)
		}
	}
	return nil
}

// targets lists the sheets that the given inputs name, up to as many as an action may reach.
func (f form) targets(given map[string]any) (ids []string) {
	for name, in := range f.all.All() {
		if !in.IsTarget() {
			continue
		}
		value := rulebook.FromGo(given[name])
		if id, ok := value.(string); ok {
			value = []any{id}
		}
		ids = append(ids, idsIn(ledger.Value{Any: value})...)
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return !IsID(id) })
	return ids[:min(len(ids), rulebook.MaxSheets)]
}

// local copies the given inputs, with the ids of elements as the runtime knows them.
func (f form) local(root string, given map[string]any) map[string]any {
	inputs := make(map[string]any, len(f.all))
	maps.Copy(inputs, given)
	for name, in := range f.all.All() {
		if given[name] == nil || !in.TakesElements() || in.IsTarget() {
			continue
		}
		inputs[name] = convertChoices(rulebook.FromGo(given[name]), func(choice any) any {
			text, _ := choice.(string)
			sheet, id, isID := SplitElementID(text)
			switch {
			case isID && in.IsComputed():
				return ledger.Address(sheet, id)
			case isID && sheet == root:
				return id
			}
			return choice
		})
	}
	return inputs
}

// convertChoices converts an input's value or, into a new list, each of its choices. It leaves out those that become nil.
func convertChoices(value any, convert func(any) any) any {
	choices, isList := value.([]any)
	if !isList {
		return convert(value)
	}
	converted := make([]any, 0, len(choices))
	for _, choice := range choices {
		if made := convert(choice); made != nil || choice == nil {
			converted = append(converted, made)
		}
	}
	return converted
}
