package compiler

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// A binder completes one Framework from the signatures of its rules.
type binder struct {
	*build
	*schema
	diags *diag.List
}

func (b *binder) bind() {
	b.bindConstructor()
	b.takeFields()
	b.bindRules()
	b.takeRules()
	for i, m := range b.Migrations {
		b.migration(m, []any{"migrations", i, "source"})
	}
	b.addSetters()
}

// bindRules does the part that a schema and a trait have in common.
func (b *binder) bindRules() {
	b.expandLists()
	b.absent = map[[2]any]diag.List{}
	b.actions = make(map[*rulebook.Action]*typescript.Signature, len(b.Actions))
	for i, a := range b.Actions {
		b.bindAction(a, []any{"actions", i})
	}
	for i, l := range b.LedgerFunctions {
		if sig := b.rule(&l.Rule, l.ExportName(), []any{"ledgerFunctions", i}); sig != nil {
			b.ledgerFunction(l, sig, i)
		}
	}
	for i, invariant := range b.Invariants {
		if sig := b.rule(&invariant.Rule, invariant.ExportName(), []any{"invariants", i}); sig != nil {
			b.invariant(sig)
		}
	}
	for name, input := range b.Editable.All() {
		if b.entryIsUsable(input, []any{"editable", name}) {
			input.Type, _ = b.Fields.Get(name)
		}
	}
}

// ruleFile gives the path that a rule file has in the bundle. It is "" after a diagnostic.
func (b *binder) ruleFile(written string, key []any) string {
	name := b.resolve(b.doc, written, key, b.diags)
	if name != "" && (!b.ruleFiles[name] || path.Ext(name) != ".ts" || strings.HasSuffix(name, ".d.ts")) {
		b.diags.Errorf(source.CodeWrongValue, b.doc.At(key...), "%s is not a rule file.", name).
			Advise("A rule file is a .ts file under rules/, whose name does not start with a dot. A linked folder counts under one name only.")
		return ""
	}
	return b.project.Bundled(name)
}

// function reads a signature, and places what has to be said about its absence at a key of the schema.
func (b *binder) function(file, export string, key []any) (*typescript.Signature, diag.List) {
	if file == "" {
		return nil, nil
	}
	sig, found := b.program.Function(file, export, diag.Place{})
	if sig == nil && len(found) > 0 {
		return b.program.Function(file, export, b.doc.At(key...))
	}
	return sig, found
}

func (b *binder) rule(r *rulebook.Rule, export string, at []any) *typescript.Signature {
	r.Source = b.ruleFile(r.Source, in(at, "source"))
	if b.doc.Faulty(in(at, "id")...) || b.doc.Faulty(in(at, "export")...) {
		return nil
	}
	sig, found := b.function(r.Source, export, in(at, "source"))
	if sig == nil {
		if len(found) > 0 && found[0].Hint == "" && export == r.ExportName() {
			other := "change the id"
			if at[0] == "actions" {
				other = `set "export" in the action to the name that it has`
			}
			found[0].Advise("The id gives the function's name, with _ for -. Rename the function to %s, or %s.", export, other)
		}
		b.absent[[2]any(at)] = found
		return nil
	}
	*b.diags = append(*b.diags, found...)
	b.plainParameters(sig)
	return sig
}

func in(path []any, steps ...any) []any { return slices.Concat(path, steps) }

func (b *binder) bindAction(a *rulebook.Action, at []any) {
	sig := b.rule(&a.Rule, a.ExportName(), at)
	if sig == nil || !b.action(sig) {
		a.Inputs = unknownInputs(a.Inputs)
		return
	}
	b.actions[a] = sig
	a.Inputs = b.inputs(a.Inputs, sig, sig.Params[1:], in(at, "inputs"))
	b.bindOptionFunctions(a, in(at, "inputs"))
}

// inputs gives each parameter its entry, in the function's order. An entry with
// no parameter is kept, with no type, so that what names it is not refused as well.
func (b *binder) inputs(entries rulebook.Inputs, sig *typescript.Signature, params []typescript.Param, at []any) rulebook.Inputs {
	inputs := make(rulebook.Inputs, 0, len(params))
	unclaimed := make(map[string]*rulebook.Input, len(entries))
	for name, entry := range entries.All() {
		unclaimed[name] = entry
	}
	var bare rulebook.Inputs
	for _, p := range params {
		input := ordered.Pair[*rulebook.Input]{Key: p.Name, Value: cmp.Or(unclaimed[p.Name], &rulebook.Input{})}
		if unclaimed[p.Name] == nil {
			bare = append(bare, input)
		}
		delete(unclaimed, p.Name)
		if isPlain(p) && b.entryIsUsable(input.Value, in(at, p.Name)) {
			input.Value.Type = p.Type
		}
		inputs = append(inputs, input)
	}
	for _, entry := range entries {
		if unclaimed[entry.Key] == nil {
			continue
		}
		if rulebook.Known(inputs) {
			b.diags.Errorf(rulebook.CodeUnknownInput, b.doc.KeyAt(in(at, entry.Key)...),
				"Input %s is not a parameter of the function.", entry.Key).
				Also(sig.At, "The function is declared here.").Suggest(entry.Key, bare.Keys()).
				Advise("An input's key is the name of a parameter. Rename one of the two, or take the entry away.")
		}
		// One of these is most likely the parameter that the entry was written for.
		for _, input := range bare {
			input.Value.Type = nil
		}
		inputs = append(inputs, entry)
	}
	return inputs
}

// entryIsUsable reports whether enough of an input's keys were taken in to hold values to it.
// Where it has its default, a lost bound or label can only let more values through.
func (b *binder) entryIsUsable(entry *rulebook.Input, at []any) bool {
	if b.doc.Faulty(at...) && (entry.DefaultValue == nil || slices.ContainsFunc([]string{"options", "optionsFrom", "fields", "roll"},
		func(key string) bool { return b.doc.Faulty(in(at, key)...) })) {
		return false
	}
	// Decoding cannot tell these from a key that was left out. The search spares most files the look-up.
	for _, blank := range [...]struct {
		key, text string
		unset     bool
	}{{"defaultValue", "null", entry.DefaultValue == nil}, {"roll", `""`, entry.Roll == ""}} {
		if blank.unset && b.mentions(blank.text) && b.doc.Has(in(at, blank.key)...) {
			b.diags.Errorf(source.CodeWrongValue, b.doc.At(in(at, blank.key)...), "%q cannot be %s.", blank.key, blank.text).
				Advise("Give it a value, or take the key away.")
			return false
		}
	}
	return true
}

func (s *schema) mentions(text string) bool {
	found, searched := s.searches[text]
	if !searched {
		found = strings.Contains(s.doc.Text, text)
		s.searches[text] = found
	}
	return found
}

// addSetters makes the action of each editable field.
func (b *binder) addSetters() {
	for _, entry := range b.Editable {
		name, input := entry.Key, entry.Value
		rule := rulebook.Rule{ID: rulebook.SetterID(name), Name: "Edit " + cmp.Or(input.Label, rulebook.Humanize(name))}
		if from, _ := b.locate([]any{"editable", name}); from.trait != nil {
			rule.Trait = from.trait.ID
		}
		b.Actions = append(b.Actions, &rulebook.Action{Rule: rule, Sets: name, Inputs: rulebook.Inputs{entry}})
	}
}

// migration leaves the types of migrate alone: what it is handed is whatever an old release stored.
func (b *binder) migration(m *rulebook.Migration, key []any) {
	if m.Source == "" {
		return
	}
	name := b.ruleFile(m.Source, key)
	m.Source = cmp.Or(name, m.Source)
	sig, found := b.function(name, "migrate", key)
	if sig == nil {
		*b.diags = append(*b.diags, found...)
	} else if len(sig.Params) > 1 || sig.Void {
		b.diags.Errorf(rulebook.CodeBadSignature, sig.At, "migrate takes the old stored values, and returns the new ones.").
			Advise("Write export function migrate(old: Old): New, with a type for each.")
	}
}
