package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
)

func (b *binder) bindConstructor() {
	key := []any{"constructor"}
	b.Constructor = b.ruleFile(b.Constructor, key)
	sig, found := b.function(b.Constructor, "construct", key)
	*b.diags = append(*b.diags, found...)
	if sig == nil {
		b.Inputs = unknownInputs(b.Inputs)
		return
	}
	b.constructor = sig
	b.plainParameters(sig)
	b.Inputs = b.inputs(b.Inputs, sig, sig.Params, []any{"inputs"})
	b.bindOptionFunctions(nil, []any{"inputs"})
	b.bindSummaries()
	if sig.Result != nil || sig.Void {
		b.declaredValues(sig.Result)
	}
}

func isObject(t *rulebook.Type) bool { return t != nil && t.Kind == rulebook.Object && !t.Nullable }

// declaredValues takes the fields from { values, children }, or from the values alone. Only the
// values have a name, which tells the two forms apart even where a field is called values.
func (b *binder) declaredValues(result *rulebook.Type) {
	const form = "Declare the values, as in { name: string; hp: number }, or { values: {…}; children: {…} }."
	if !isObject(result) {
		b.badSignature(b.constructor.ResultAt, "construct must return an object whose properties are written out.").Advise(form)
		return
	}
	values, hasValues := result.Properties.Get("values")
	_, hasName := result.Properties.Get("name")
	b.Wrapped = hasValues && !hasName
	if !b.Wrapped {
		values = result
	} else if !isObject(values) || values.Optional {
		b.badSignature(b.constructor.ResultPlace("values"), "values must be an object whose properties are written out.").Advise(form)
		return
	}
	if b.Wrapped {
		b.children, _ = result.Properties.Get("children")
		for _, key := range result.Properties.Keys() {
			if key != "values" && key != "children" {
				b.badSignature(b.constructor.ResultPlace(key), "Beside values, construct may return only children, not %s.", key).
					Suggest(key, []string{"children"}).Advise("A field goes inside values.")
				return
			}
		}
	}
	b.Fields = append(ordered.Map[*rulebook.Type]{}, values.Properties...)
}

func (s *schema) fieldPlace(name string) diag.Place {
	if s.holder != nil {
		return s.holder.fieldPlace(name)
	}
	if from, path := s.locate([]any{"fields", name}); from != s {
		return from.doc.KeyAt(path...)
	}
	if s.Wrapped {
		return s.constructor.ResultPlace("values", name)
	}
	return s.constructor.ResultPlace(name)
}

// checkChildren holds what a constructor declares under children to the schema's slots and
// collections. What a type leaves open, as a Record does, is checked when the constructor runs.
func (c *build) checkChildren(s *schema, diags *diag.List) {
	if s.Fields == nil || s.Partial || s.children != nil && s.children.Kind == rulebook.Record {
		return
	}
	k := childCheck{c.model, s, diags}
	var declared ordered.Map[*rulebook.Type]
	if s.children != nil {
		declared = s.children.Properties
		if s.children.Kind != rulebook.Object {
			k.fail(nil, "children must be an object, with a property for each slot.").Advise(childForm)
			return
		}
	}
	names := slices.Concat(s.ChildFrameworks.Keys(), s.Collections.Keys())
	meant := map[string]bool{}
	for name, t := range declared.All() {
		meant[name] = true
		if id, ok := s.ChildFrameworks.Get(name); ok {
			k.child(name, t, []string{id})
		} else if collection, ok := s.Collections.Get(name); !ok {
			d := k.fail([]string{name}, rulebook.BadChildMessage, name).Suggest(name, names).
				Advise("%s has no slot or collection of that name. Add it under childFrameworks or collections in %s.",
					s.ID, s.doc.Path)
			meant[d.Near] = true
		} else if t.Kind != rulebook.Array {
			k.fail([]string{name}, "%s is a collection, so it starts as an array of children.", name).
				Advise("Write [] after the child's type.")
		} else {
			k.child(name, t.Item, collection.Frameworks)
		}
	}
	for slot, id := range s.ChildFrameworks.All() {
		if !meant[slot] && c.model.Framework(id) != nil && s.Field(slot) == nil {
			diags.Errorf(rulebook.CodeBadChild, s.doc.KeyAt("childFrameworks", slot),
				"The constructor builds no child for the slot %s.", slot).
				Also(s.constructor.ResultPlace("children"), "Its return type is declared here.").
				Advise("Declare and return { values: {…}, children: { %s: { framework, params } } }.", slot)
		}
	}
}

const childForm = "A child is { framework: FrameworkRef; params: {…} }."

type childCheck struct {
	model *rulebook.Rulebook
	*schema
	diags *diag.List
}

func (k childCheck) fail(path []string, format string, args ...any) *diag.Diagnostic {
	return k.diags.Errorf(rulebook.CodeBadChild, k.constructor.ResultPlace(append([]string{"children"}, path...)...), format, args...)
}

// child checks the declared type of one child, which may be of any of those Frameworks.
func (k childCheck) child(name string, t *rulebook.Type, ids []string) {
	framework, _ := t.Properties.Get("framework")
	if !isObject(t) || framework == nil || framework.Kind != rulebook.FrameworkRef && framework.Kind != rulebook.String {
		k.fail([]string{name}, "The child %s must be an object that names its framework.", name).Advise(childForm)
		return
	}
	for _, key := range t.Properties.Keys() {
		if key != "framework" && key != "params" {
			k.fail([]string{name, key}, "A child has only framework and params, not %s.", key).Suggest(key, []string{"params"}).
				Advise(childForm)
			return
		}
	}
	var candidates []*rulebook.Framework
	for _, id := range ids {
		f := k.model.Framework(id)
		if f == nil || !rulebook.Known(f.Inputs) {
			return
		}
		if framework.Check(id) == nil {
			candidates = append(candidates, f)
		}
	}
	for _, literal := range framework.Literals {
		if id, _ := literal.(string); !slices.Contains(ids, id) {
			k.fail([]string{name, "framework"}, rulebook.BadChildMessage, name).Suggest(id, ids).
				Advise("The schema does not allow %q there.", id)
			return
		}
	}
	params, given := t.Properties.Get("params")
	if !given {
		params = &rulebook.Type{Kind: rulebook.Object}
	}
	if params.Kind == rulebook.Object && len(candidates) > 0 {
		k.params(name, params.Properties, candidates)
	}
}

// params passes a parameter if any of the possible Frameworks takes it.
func (k childCheck) params(child string, params ordered.Map[*rulebook.Type], candidates []*rulebook.Framework) {
	first := candidates[0]
	meant := map[string]bool{}
	for name, t := range params.All() {
		meant[name] = true
		var wanted *rulebook.Type
		takes := func(f *rulebook.Framework) bool {
			in, ok := f.Inputs.Get(name)
			if ok {
				wanted = in.Type
			}
			return ok && (in.Type == nil || in.Type.MayAccept(t))
		}
		switch at := []string{child, "params", name}; {
		case slices.ContainsFunc(candidates, takes):
		case wanted != nil:
			k.fail(at, "The child %s is given %s as %s, but its constructor takes %s.", child, name, t, wanted).
				Advise("Make the two types agree.")
		default:
			d := k.fail(at, "The child %s is given %s, which is not an input of %s.", child, name, first.ID).
				Suggest(name, first.Inputs.Keys()).
				Advise("A child's params are the parameters of construct in %s.", k.model.Shown(first.Constructor))
			meant[d.Near] = true
		}
	}
	missing := func(f *rulebook.Framework) int {
		return slices.IndexFunc(f.Inputs, func(in ordered.Pair[*rulebook.Input]) bool {
			return !meant[in.Key] && in.Value.Type != nil && in.Value.DefaultValue == nil && in.Value.Roll == ""
		})
	}
	if !slices.ContainsFunc(candidates, func(f *rulebook.Framework) bool { return missing(f) < 0 }) {
		k.fail([]string{child, "params"},
			"The child %s is not given %s, an input of %s that has no default.", child, first.Inputs[missing(first)].Key, first.ID).
			Advise("Add it to params, or give the input a defaultValue.")
	}
}
