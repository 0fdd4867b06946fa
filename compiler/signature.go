package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

func isPlain(p typescript.Param) bool { return !p.Default && !p.Optional && !p.Rest && !p.Destructured }

func (b *binder) badSignature(at diag.Place, format string, args ...any) *diag.Diagnostic {
	return b.diags.Errorf(rulebook.CodeBadSignature, at, format, args...)
}

// plainParameters wants each parameter to be a name with a type, and the result's type written out.
func (b *binder) plainParameters(sig *typescript.Signature) {
	for _, p := range sig.Params {
		switch {
		case p.Destructured || p.Rest:
			b.badSignature(p.At, "Each parameter must be one plain name.").
				Advise("Give every input a parameter of its own, as in amount: number.")
		case p.Default || p.Optional:
			b.badSignature(p.At, "Parameter %s cannot be optional or have a default here: its default belongs in the schema, as defaultValue.",
				p.Name).
				Advise(`Write %s with its type alone, and add "%s": {"defaultValue": …} under inputs.`, p.Name, p.Name)
		case p.Untyped:
			b.badSignature(p.At, "Parameter %s has no type.", p.Name).
				Advise("Write its type after a colon, as in amount: number or self: ElementRef.")
		}
	}
	if sig.NoResult {
		b.badSignature(sig.ResultAt, "This function's return type is not written out.").
			Advise("Write it after the parameters: void for an action, and otherwise the type of what it returns.")
	}
}

// takesSelf wants an ElementRef at a place among the parameters. One whose type has been reported gets the benefit of the doubt.
func (b *binder) takesSelf(sig *typescript.Signature, place int, form string) bool {
	at := sig.At
	if place < len(sig.Params) {
		p := sig.Params[place]
		if p.Type == nil || p.Type.Kind == rulebook.ElementRef && !p.Type.Nullable {
			return true
		}
		at = p.At
	}
	b.badSignature(at, "The %s parameter must be the element itself, of type ElementRef.", [...]string{"first", "second"}[place]).
		Advise("%s", form)
	return false
}

// action reports whether the parameters after the first are the action's inputs.
func (b *binder) action(sig *typescript.Signature) bool {
	const form = "An action is (self: ElementRef, …inputs): void."
	if sig.Result != nil {
		b.badSignature(sig.ResultAt, "An action returns nothing, so its return type must be void.").
			Advise("Write results with ledger.set, or tell them with report.")
	}
	return b.takesSelf(sig, 0, form)
}

func (b *binder) invariant(sig *typescript.Signature) {
	const form = "An invariant is (self: ElementRef): boolean."
	if b.takesSelf(sig, 0, form) && len(sig.Params) > 1 {
		b.badSignature(sig.Params[1].At, "An invariant takes no parameter after self.").Advise(form)
	}
	if sig.Void || sig.Result != nil && (sig.Result.Kind != rulebook.Boolean || sig.Result.Nullable) {
		b.badSignature(sig.ResultAt, "An invariant must return boolean.").Advise(form)
	}
}

func (b *binder) ledgerFunction(l *rulebook.LedgerFunction, sig *typescript.Signature, index int) {
	const form = "A ledger function is (currentValue: T, self: ElementRef): T, where T is the type of its field."
	if sig.Void {
		b.badSignature(sig.ResultAt, "A ledger function must return the derived value.").Advise(form)
	}
	if !b.takesSelf(sig, 1, form) {
		return
	}
	if !b.doc.Faulty("ledgerFunctions", index, "fields") {
		b.fieldParameter(l, sig.Params[2:])
	}
	for _, name := range l.Targets() {
		field, _ := b.Fields.Get(name)
		if field == nil || !field.IsScalar() {
			continue
		}
		if d := b.misfitDerived(sig, name, field); d != nil {
			d.Also(b.fieldPlace(name), "The field is declared here.").Advise(form)
			return
		}
	}
}

// misfitDerived reports a ledger function that does not take, or does not return, the type of a scalar field.
func (b *binder) misfitDerived(sig *typescript.Signature, name string, field *rulebook.Type) *diag.Diagnostic {
	current, result := sig.Params[0], sig.Result
	if current.Type != nil && !current.Type.Accepts(field) {
		return b.badSignature(current.TypeAt,
			"Parameter %s is %s, but it receives the field %s, which is %s.", current.Name, current.Type, name, field)
	}
	// A plain string may go into a union of strings, as each value is checked when it is written.
	if result == nil || result.IsScalar() && (field.Accepts(result) || result.Literals == nil && result.Kind == field.Kind) {
		return nil
	}
	return b.badSignature(sig.ResultAt, "This function returns %s, but the field %s that it derives is %s.", result, name, field)
}

// fieldParameter checks what follows self: the field's name, for a function that derives several.
func (b *binder) fieldParameter(l *rulebook.LedgerFunction, rest []typescript.Param) {
	switch {
	case len(rest) == 0:
	case l.Fields == nil:
		b.badSignature(rest[0].At, "A ledger function with one field takes no parameter after self.").
			Advise(`Only one with "fields": […] receives the field's name. Read other values with element.var.`)
	case len(rest) > 1:
		b.badSignature(rest[1].At, "A ledger function takes no parameter after the field's name.").
			Advise("Read other values with element.var.")
	case rest[0].Type != nil:
		if i := slices.IndexFunc(l.Fields, func(name string) bool { return rest[0].Type.Check(name) != nil }); i >= 0 {
			b.badSignature(rest[0].TypeAt, "Parameter %s receives the field's name, but %s cannot hold %q.",
				rest[0].Name, rest[0].Type, l.Fields[i]).
				Advise("Declare it as string, or as a union of all the names.")
		}
	}
}
