package compiler

import (
	"slices"

	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// bindOptionFunctions reads those of an action or, where a is nil, of the constructor. at leads to the inputs.
func (b *binder) bindOptionFunctions(a *rulebook.Action, at []any) {
	file, inputs := b.Constructor, b.Inputs
	if a != nil {
		file, inputs = a.Source, a.Inputs
	}
	for name, input := range inputs.All() {
		if !input.IsComputed() || input.Type == nil {
			continue
		}
		sig := b.named(file, input.OptionsFrom.Function, in(at, name, "optionsFrom", "function"))
		if sig == nil {
			continue
		}
		b.optionsResult(sig, name, input)
		params := sig.Params
		if a != nil && len(params) > 0 {
			if !b.takesSelf(sig, 0, "An action's option function is (self: ElementRef, …earlier inputs).") {
				continue
			}
			params = params[1:]
		}
		input.OptionsFrom.Takes = b.takenInputs(params, inputs, b.AskedBefore(a, name),
			"An option function takes only inputs that are asked before its own, which is "+name+".")
	}
}

func (b *binder) bindSummaries() {
	for i, section := range b.Sections {
		if section.Summary == "" {
			continue
		}
		sig := b.named(b.Constructor, section.Summary, []any{"sections", i, "summary"})
		if sig == nil {
			continue
		}
		if sig.Result != nil && (sig.Result.Kind != rulebook.String || sig.Result.Nullable) {
			b.badSignature(sig.ResultAt, "A summary returns a sentence, not %s.", sig.Result).
				Advise("Declare it as string or, if it only calls report and refuse, as void.")
		}
		section.Takes = b.takenInputs(sig.Params, b.Inputs, b.AskedUpTo(section),
			"A summary takes only inputs of its own section, which is "+section.ID+", and of earlier ones.")
	}
}

// named reads the signature of a function that a key of the schema names. It is nil after a diagnostic.
func (b *binder) named(file, export string, key []any) *typescript.Signature {
	sig, found := b.function(file, export, key)
	*b.diags = append(*b.diags, found...)
	if sig != nil {
		b.plainParameters(sig)
	}
	return sig
}

func (b *binder) optionsResult(sig *typescript.Signature, name string, input *rulebook.Input) {
	wanted := rulebook.Type{Kind: rulebook.Array, Item: &rulebook.Type{Kind: input.Type.One().Kind}}
	if kind := wanted.Item.Kind; kind != rulebook.String && kind != rulebook.ElementRef {
		return // the model's checks refuse the input
	}
	got := sig.Result
	if sig.Void || got != nil && (got.Nullable || got.Kind != rulebook.Array || got.Item.Nullable || got.Item.Kind != wanted.Item.Kind) {
		b.badSignature(sig.ResultAt, "This function gives the options of %s, so it must return %s.", name, &wanted).
			Advise("Change its return type, or the type of %s.", name)
	}
}

// takenInputs names the input that each parameter receives. rule says why only the allowed ones may be.
func (b *binder) takenInputs(params []typescript.Param, inputs rulebook.Inputs, allowed []string, rule string) (names []string) {
	for _, p := range params {
		input, exists := inputs.Get(p.Name)
		switch {
		case p.Type == nil || !exists && !rulebook.Known(inputs):
		case !exists:
			b.badSignature(p.At, "Parameter %s is not the name of an input.", p.Name).Suggest(p.Name, allowed).Advise("%s", rule)
		case !slices.Contains(allowed, p.Name):
			b.badSignature(p.At, "The input %s has no value yet when this function is called.", p.Name).
				Advise("%s Ask for %s earlier, or take the parameter away.", rule, p.Name)
		case input.Type != nil && !receives(p.Type, input.Type):
			b.badSignature(p.TypeAt, "Parameter %s is %s, but the input that it receives is %s.", p.Name, p.Type, input.Type).
				Advise("Make the two types agree.")
		default:
			names = append(names, p.Name)
		}
	}
	return names
}

// receives reports whether a parameter's type holds every value of an input's.
func receives(param, input *rulebook.Type) bool {
	if (param.Kind == rulebook.Array) != (input.Kind == rulebook.Array) {
		return false
	}
	if one := input.One(); !one.IsScalar() {
		return param.One().MayAccept(one)
	}
	return param.One().Accepts(input.One())
}
