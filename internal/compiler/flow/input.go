package flow

import (
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// inputs are the arguments that a function gets for its inputs. self is empty for a constructor's.
func (w *walk) inputs(self value, inputs rulebook.Inputs) (args []value) {
	if !rulebook.Known(inputs) {
		return nil
	}
	for name, in := range inputs.All() {
		v := w.input(self, name, in)
		if in != nil && in.IsComputed() {
			if offered := w.followOptions(self, inputs, name, args); in.TakesElements() {
				v = w.chosenFrom(offered, in.Type)
			}
		}
		args = append(args, v)
	}
	return args
}

// taken picks the arguments of an option function or a summary from those of the inputs.
func taken(names []string, inputs rulebook.Inputs, args []value) (picked []value) {
	for _, name := range names {
		v := anything
		if i := inputs.Index(name); i >= 0 && i < len(args) {
			v = args[i]
		}
		picked = append(picked, v)
	}
	return picked
}

// followOptions follows the option function of an input, and returns any one of its options.
func (w *walk) followOptions(self value, inputs rulebook.Inputs, name string, earlier []value) value {
	in, _ := inputs.Get(name)
	file, args := w.owner.Constructor, taken(in.OptionsFrom.Takes, inputs, earlier)
	if w.action != nil {
		file, args = w.action.Source, append([]value{self}, args...)
	}
	options := w.start(w.owner, binding.Options, in.OptionsFrom.Function)
	options.field, options.gives = name, listType
	options.clearance = max(w.owner.InputSecrecy(w.action, name), w.hidden[w.owner])
	options.give(args)
	items, _ := options.items(options.run(in.OptionsFrom.Key(file), args...))
	offered := (&atom{kind: arrayAtom, items: items}).anyItem()
	for _, a := range offered.atoms {
		if a.sorted == options {
			a.sorted = w
		}
	}
	return offered
}

// chosenFrom is the element, or the list of them, that a player picks among those on offer.
func (w *walk) chosenFrom(offered value, t *rulebook.Type) value {
	chosen := offered.filter(func(a *atom) bool { return a.kind == refAtom })
	if chosen.unknown || len(chosen.atoms) == 0 {
		chosen = some(elementType)
	}
	chosen.loose = false
	if t.Kind == rulebook.Array {
		return array([]value{chosen}, true)
	}
	return chosen
}

func (w *walk) input(self value, name string, in *rulebook.Input) value {
	switch {
	case in == nil || in.Type == nil:
		return anything
	case in.IsTarget() && in.Type.Kind == rulebook.Array:
		return array([]value{w.sheets(in.OptionsFrom.Sheets)}, true)
	case in.IsTarget():
		return w.sheets(in.OptionsFrom.Sheets)
	case in.OptionsFrom != nil && in.OptionsFrom.Collection != "" && in.Type.Kind == rulebook.Array:
		return array([]value{w.children(self, constant(in.OptionsFrom.Collection), collection)}, true)
	case in.OptionsFrom != nil && in.OptionsFrom.Collection != "":
		return w.children(self, constant(in.OptionsFrom.Collection), collection)
	}
	var d *domain
	if in.Type.Kind != rulebook.Number && in.Type.Kind != rulebook.Boolean {
		d = &domain{of: "The input " + name, input: in}
		if in.OptionsFrom != nil && in.OptionsFrom.Field != "" {
			d.field, d.owners = in.OptionsFrom.Field, []*rulebook.Framework{w.owner}
		}
	}
	options := w.options(in)
	// A constructor's options are not followed one by one: presets and rules may give a hidden input anything.
	if options == nil || w.action == nil || in.Type.Kind == rulebook.Array {
		return w.typed(in.Type, name, false, d)
	}
	var v value
	for _, option := range options {
		v = join(v, constant(option))
	}
	v.domain = d
	return v
}

// options lists the values of an input, where its schema or its type spells them out.
func (w *walk) options(in *rulebook.Input) (options []any) {
	switch {
	case in.Hidden && in.DefaultValue != nil:
		return []any{in.DefaultValue}
	case in.Fields != nil:
		for _, name := range in.Fields {
			if w.owner.Field(name) != nil {
				options = append(options, name)
			}
		}
		return options
	case len(in.Options) > 0:
		return in.Options
	}
	return in.Type.Literals
}
