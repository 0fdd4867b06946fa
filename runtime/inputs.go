package runtime

import (
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// takeInputs gives each of the action's inputs a value that fits, and rolls those that need it.
func (r *run) takeInputs(given map[string]any) error {
	values, misfits, err := r.inputs(given)
	if err != nil {
		return err
	}
	if len(misfits) > 0 {
		return misfits[0]
	}
	if err := r.rollInputs(&r.action.form, values, true); err != nil {
		return r.blame(err)
	}
	if err := r.judge(r.actor.kind, &r.action.form, values, r.actor); err != nil {
		return err
	}
	r.values = values
	for i := 0; r.action.takesElements && i < len(values); i++ {
		for _, n := range r.elementsIn(values[i].Value) {
			r.give(n)
			if r.action.Inputs[i].Value.IsComputed() {
				r.noteChosen(values[i].Key, n)
			}
		}
	}
	return nil
}

// inputs fits what was given to the inputs that are not computed, with each element as the rules refer to it.
func (r *run) inputs(given map[string]any) (ledger.Object, []*rulebook.Misfit, error) {
	if r.action.takesElements {
		if r.found == nil {
			r.found = map[string]any{}
		}
		defer clear(r.found)
		maps.Copy(r.found, given)
		given = r.found
		if err := r.findElements(given); err != nil {
			return nil, nil, err
		}
	}
	values, misfits := r.model.Arguments(r.action.form.fixed, given, nil, r.actor.liveOptions)
	return values, misfits, nil
}

// elementsIn lists the elements that a fitting value is or holds.
func (r *run) elementsIn(value any) (nodes []*node) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		if ref, isElement := item.(ledger.ID); isElement {
			nodes = append(nodes, r.element(ref))
		}
	}
	return nodes
}

// findElements replaces the ways in which a caller may name an element.
func (r *run) findElements(given map[string]any) (err error) {
	for name, in := range r.action.form.fixed.All() {
		value, isGiven := given[name]
		switch {
		case !isGiven:
		case in.IsTarget() && in.Type.Kind == rulebook.Array:
			given[name], err = r.targets(name, in, value)
		case in.IsTarget():
			given[name], err = r.target(name, in, value)
		case in.TakesElements():
			given[name] = eachChoice(value, r.tree.member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// member reads an element's path, and its ID as JSON has it. Any other value stays as it is.
func (t *Tree) member(value any) any {
	switch value := value.(type) {
	case string:
		if found, err := t.root.currentView().At(value); err == nil {
			return found.ID
		}
	case float64:
		if value == float64(int32(value)) {
			return ledger.ID(value)
		}
	default:
		return value
	}
	return rulebook.NoElement
}

// target gives one answer for a sheet that is missing, unknown to the caller, or of another Framework.
func (r *run) target(name string, in *rulebook.Input, value any) (ledger.ID, error) {
	id, isText := value.(string)
	if !isText {
		return rulebook.NoElement, nil
	}
	if len(r.trees) == rulebook.MaxSheets && id != r.tree.sheet && r.byID[id] == nil {
		reason := fmt.Sprintf("has too many sheets: an action may reach %d, its own included", rulebook.MaxSheets)
		return 0, &rulebook.Misfit{
			Code: rulebook.CodeBadInput, Input: name, Reason: reason, Message: "Parameter " + name + " " + reason + ".",
		}
	}
	t, err := r.sheet(id, r.callerKnows)
	if t == nil || !slices.Contains(in.OptionsFrom.Sheets, t.root.kind.ID) {
		return rulebook.NoElement, err
	}
	return t.root.ref(), nil
}

// targets looks no further than the first that is wrong. What is no list stays as it is.
func (r *run) targets(name string, in *rulebook.Input, value any) (any, error) {
	ids, isList := rulebook.FromGo(value).([]any)
	if !isList {
		return value, nil
	}
	for i, id := range ids {
		ref, err := r.target(name, in, id)
		ids[i] = ref
		if err != nil || ref == rulebook.NoElement {
			return ids[:i+1], err
		}
	}
	return ids, nil
}

func (r *run) callerSees(m ledger.Mention) bool { return r.sees == nil || r.sees(m) }

func (r *run) callerKnows(sheet string) bool {
	return r.callerSees(ledger.Mention{Sheet: sheet, Element: ledger.Root})
}

func (r *run) address(ref ledger.ID) string {
	n := r.element(ref)
	return ledger.Address(n.tree.sheet, n.id)
}

// noteInputs records the inputs, in which it turns each element that may be another sheet's into its address.
func (r *run) noteInputs(entry *ledger.Entry) {
	entry.Inputs = r.values
	if !r.action.takesElements {
		return
	}
	for i, input := range r.action.Inputs {
		if in := input.Value; !in.IsTarget() && (!in.IsComputed() || !in.TakesElements()) {
			continue
		}
		sheets := []string{}
		for _, n := range r.elementsIn(r.values[i].Value) {
			sheets = append(sheets, n.tree.sheet)
		}
		entry.Targets.Set(input.Key, sheets)
		r.values[i].Value = eachChoice(r.values[i].Value, func(ref any) any { return r.address(ref.(ledger.ID)) })
	}
	if r.chosenSecrets != nil {
		entry.SecretInputs = r.chosenSecrets
	}
}

// noteChosen makes an input as secret as an element that was chosen for it, going by where that lay at the time.
func (r *run) noteChosen(input string, n *node) {
	secrecy := r.secrecyFromHere(n, n.secrecy)
	if r.chosenSecrets == nil && secrecy != ledger.Open {
		r.chosenSecrets = slices.Clone(r.action.secretInputs)
	}
	if declared, _ := r.chosenSecrets.Get(input); secrecy > declared {
		r.chosenSecrets.Set(input, secrecy)
	}
}

// Options lists what an input of one of the element's actions may be just now, or nil where it has no list.
// A collection's members come as IDs, labelled with their names. Targets are for the host to list,
// and [Tree.Offer] gives the options of a function.
func (t *Tree) Options(id ledger.ID, in *rulebook.Input) []rulebook.Option {
	if !in.IsLive() {
		return t.book.model.Options(in)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	options := []rulebook.Option{}
	n := t.node(id)
	if n == nil {
		return options
	}
	for _, value := range n.liveOptions(in) {
		label := rulebook.Show(value)
		if member, isElement := value.(ledger.ID); isElement {
			label = t.nodes[member].name()
		}
		options = append(options, rulebook.Option{Value: value, Label: label})
	}
	return options
}

// liveOptions gives nil for a target, which is judged as it is found.
func (n *node) liveOptions(in *rulebook.Input) []any {
	if in.IsTarget() {
		return nil
	}
	options := []any{}
	if c := n.kind.FieldIndex(in.OptionsFrom.Field); c >= 0 {
		listed, _ := n.cells[c].value.([]any)
		return append(options, listed...)
	}
	if i, fault := n.collection(in.OptionsFrom.Collection); fault == nil {
		for _, member := range n.collections[i].members {
			options = append(options, member.id)
		}
	}
	return options
}
