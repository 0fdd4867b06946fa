package flow

import "fabled.example/fabledc/internal/rulebook"

// inputs are the arguments that a function gets for its inputs. self is empty for a constructor's.
func (w *walk) inputs(self value, inputs rulebook.Inputs) (args []value) {
	if !rulebook.Known(inputs) {
		return nil
	}
	for name, in := range inputs.All() {
		args = append(args, w.input(self, name, in))
	}
	return args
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
