package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A form is the inputs of an action or a constructor, with the functions that judge their values.
type form struct {
	inputs rulebook.Inputs
	fixed  rulebook.Inputs // the same, with no type for those that are computed, so that fitting passes over them
	judges []judge         // in the order in which the inputs are asked
}

// A judge is an input's option function, or a section's summary.
type judge struct {
	function
	takes   []int             // the places of its arguments among the inputs
	section *rulebook.Section // of a summary
	input   int               // of an option function
	secrecy ledger.Secrecy    // of that input
}

// newForm takes a nil action for the constructor.
func newForm(f *rulebook.Framework, a *rulebook.Action, find func(key string) function) form {
	file, inputs := f.Constructor, f.Inputs
	if a != nil {
		file, inputs = a.Source, a.Inputs
	}
	made := form{inputs: inputs, fixed: inputs}
	if len(judgeKeys(f, a)) == 0 {
		return made
	}
	names := inputs.Keys()
	places := func(taken []string) (list []int) {
		for _, name := range taken {
			list = append(list, slices.Index(names, name))
		}
		return list
	}
	made.fixed = slices.Clone(inputs)
	for _, step := range f.Steps(a) {
		for _, i := range places(step.Inputs) {
			if i < 0 || !inputs[i].Value.IsComputed() {
				continue
			}
			in := inputs[i].Value
			made.fixed[i].Value = &rulebook.Input{DefaultValue: in.DefaultValue, Hidden: in.Hidden}
			made.judges = append(made.judges, judge{
				function: find(in.OptionsFrom.Key(file)), takes: places(in.OptionsFrom.Takes),
				input: i, secrecy: f.InputSecrecy(a, names[i]),
			})
		}
		if step.Summary != "" {
			made.judges = append(made.judges, judge{function: find(step.Key(f)), takes: places(step.Takes), section: step})
		}
	}
	return made
}

// judgeKeys lists the keys in the script of the judges of an action or, where a is nil, of the constructor.
func judgeKeys(f *rulebook.Framework, a *rulebook.Action) (keys []string) {
	file, inputs, sections := f.Constructor, f.Inputs, f.Sections
	if a != nil {
		file, inputs, sections = a.Source, a.Inputs, nil
	}
	for _, in := range inputs.All() {
		if in.IsComputed() {
			keys = append(keys, in.OptionsFrom.Key(file))
		}
	}
	for _, section := range sections {
		if section.Summary != "" {
			keys = append(keys, section.Key(f))
		}
	}
	return keys
}

func (j *judge) arguments(args []any, values ledger.Object) []any {
	for _, i := range j.takes {
		args = append(args, values[i].Value)
	}
	return args
}

// rollInputs rolls each rolled input that has no value. The rolls bear the inputs' names only if named is set,
// since those of a child are its maker's own dice.
func (r *run) rollInputs(f *form, values ledger.Object, named bool) error {
	for i, input := range f.inputs {
		if values[i].Value != nil || input.Value.Roll == "" {
			continue
		}
		name := ""
		if named {
			name = input.Key
		}
		expr, _ := input.Value.Dice()
		roll, err := r.roll(expr, name)
		if err != nil {
			return err
		}
		values[i].Value = float64(roll.Total)
	}
	return nil
}

// judge holds the values to their option functions and summaries. self is nil for a constructor's.
func (r *run) judge(k *kind, f *form, values ledger.Object, self *node) error {
	for i := range f.judges {
		j := &f.judges[i]
		if j.section != nil {
			if _, err := r.summarise(k, j, values); err != nil {
				return err
			}
			continue
		}
		if values[j.input].Value == nil {
			return rulebook.Missing(values[j.input].Key)
		}
		options, err := r.options(f, j, values, self)
		if err != nil {
			return err
		}
		if misfit := r.choose(f, j, values, options); misfit != nil {
			return misfit
		}
	}
	return nil
}

// options runs an option function. It gives each option once, and only the elements that the caller sees.
func (r *run) options(f *form, j *judge, values ledger.Object, self *node) ([]any, error) {
	name, in := f.inputs[j.input].Key, f.inputs[j.input].Value
	as := rights{role: binding.Options, clearance: j.secrecy, tellsTexts: !in.TakesElements()}
	var args []any
	if self != nil {
		as.clearance, args = max(as.clearance, self.secrecy), []any{self.ref()}
	}
	result, err := r.call(as, j.function, j.arguments(args, values)...)
	if err != nil {
		return nil, err
	}
	list := rulebook.Type{Kind: rulebook.Array, Item: in.Type.One()}
	if m := list.Check(result); m != nil {
		return nil, mistyped(codeBadResult, "What "+in.OptionsFrom.Function+" returns as the options of "+name, m).
			in(j.function).advise("Make it return an array of values that the input can take.")
	}
	options := slices.Clone(result.([]any))
	seen := make(map[any]bool, len(options))
	return slices.DeleteFunc(options, func(option any) bool {
		repeated := seen[option]
		seen[option] = true
		ref, isElement := option.(ledger.ID)
		return repeated || isElement && !r.callerSees(r.mention(r.element(ref)))
	}), nil
}

// choose fits the value of a computed input to its options, and leaves an element as the rules refer to it.
func (r *run) choose(f *form, j *judge, values ledger.Object, options []any) *rulebook.Misfit {
	name, in, value := f.inputs[j.input].Key, f.inputs[j.input].Value, &values[j.input].Value
	if *value == nil {
		return rulebook.Missing(name)
	}
	if in.TakesElements() {
		refs := make(map[string]any, len(options))
		for _, ref := range options {
			refs[r.address(ref.(ledger.ID))] = ref
		}
		*value = eachChoice(*value, func(given any) any {
			if address, isText := given.(string); isText && refs[address] != nil {
				return refs[address]
			}
			return r.tree.member(given)
		})
	}
	if options == nil {
		options = []any{}
	}
	return r.model.Fit(name, in, *value, options)
}

// eachChoice converts a value, or a copy of a list of them.
func eachChoice(value any, convert func(any) any) any {
	list, isList := rulebook.FromGo(value).([]any)
	if !isList {
		return convert(value)
	}
	for i := range list {
		list[i] = convert(list[i])
	}
	return list
}

// summarise runs a section's summary. A refusal is its error.
func (r *run) summarise(k *kind, j *judge, values ledger.Object) (Summary, error) {
	outer := r.reports
	r.reports = nil
	result, err := r.call(rights{role: binding.Summary, secretly: r.secretly}, j.function, j.arguments(nil, values)...)
	summary := Summary{owner: k.Framework, reports: r.reports}
	r.reports = outer
	text, isText := result.(string)
	if err == nil && !isText && summary.reports == nil {
		err = faultf(codeBadResult, "The summary %s must return a text, not %s.", j.section.Summary, rulebook.Quote(result)).
			in(j.function)
	}
	summary.text = text
	return summary, err
}
