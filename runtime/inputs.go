package runtime

import (
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// inputs fits what was given to the action's inputs, with each element as the rules refer to it.
func (r *run) inputs(given map[string]any, knows func(id string) bool) (ledger.Object, error) {
	if r.action.takesElements {
		if r.found == nil {
			r.found = map[string]any{}
		}
		defer clear(r.found)
		maps.Copy(r.found, given)
		given = r.found
		if err := r.findElements(given, knows); err != nil {
			return nil, err
		}
	}
	inputs, misfits := r.model.Arguments(r.action.Inputs, given, nil, r.actor.liveOptions)
	if len(misfits) > 0 {
		return nil, misfits[0]
	}
	for _, input := range inputs {
		if ref, isElement := input.Value.(ledger.ID); isElement {
			n, _ := r.element(ref)
			r.give(n)
		}
	}
	return inputs, nil
}

// findElements replaces the ways in which a caller may name an element.
func (r *run) findElements(given map[string]any, knows func(id string) bool) (err error) {
	for name, in := range r.action.Inputs.All() {
		value, isGiven := given[name]
		switch {
		case !isGiven:
		case in.IsTarget() && in.Type.Kind == rulebook.Array:
			given[name], err = r.targets(name, in, value, knows)
		case in.IsTarget():
			given[name], err = r.target(name, in, value, knows)
		case in.Type.Kind == rulebook.ElementRef:
			given[name] = r.tree.member(value)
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
func (r *run) target(name string, in *rulebook.Input, value any, knows func(id string) bool) (ledger.ID, error) {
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
	t, err := r.sheet(id, knows)
	if t == nil || !slices.Contains(in.OptionsFrom.Sheets, t.root.kind.ID) {
		return rulebook.NoElement, err
	}
	return t.root.ref(), nil
}

// targets looks no further than the first that is wrong. What is no list stays as it is.
func (r *run) targets(name string, in *rulebook.Input, value any, knows func(id string) bool) (any, error) {
	ids, isList := rulebook.FromGo(value).([]any)
	if !isList {
		return value, nil
	}
	for i, id := range ids {
		ref, err := r.target(name, in, id, knows)
		ids[i] = ref
		if err != nil || ref == rulebook.NoElement {
			return ids[:i+1], err
		}
	}
	return ids, nil
}

// noteInputs records the inputs, in which it turns each target into its sheet's id.
func (r *run) noteInputs(entry *ledger.Entry, inputs ledger.Object) {
	entry.Inputs = inputs
	if !r.action.takesElements {
		return
	}
	for i, input := range r.action.Inputs {
		if !input.Value.IsTarget() {
			continue
		}
		refs, isList := inputs[i].Value.([]any)
		if !isList {
			refs = []any{inputs[i].Value}
		}
		ids := make([]string, len(refs))
		for j, ref := range refs {
			n, _ := r.element(ref.(ledger.ID))
			ids[j] = n.tree.sheet
		}
		entry.Targets.Set(input.Key, ids)
		if isList {
			inputs[i].Value = rulebook.FromGo(ids)
		} else {
			inputs[i].Value = ids[0]
		}
	}
}

// Options lists what an input of one of the element's actions may be just now, or nil where it has no list.
// A collection's members come as IDs, labelled with their names. Targets are for the host to list.
func (t *Tree) Options(id ledger.ID, in *rulebook.Input) []rulebook.Option {
	if !in.IsLive() {
		return t.book.model.Options(in)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	options := []rulebook.Option{}
	n, err := t.element(id)
	if err != nil {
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
