package flow

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// cannotBe reports whether a value surely has none of the wanted types where the rule uses it.
func (w *walk) cannotBe(v value, wanted typeSet) bool {
	return v.types().excludes(wanted) && !w.mayHaveSetAside(v)
}

// mayNotBe is also true of a value that surely has another type on one of the rule's paths.
func (w *walk) mayNotBe(v value, wanted typeSet) bool {
	types := v.types()
	return (types.excludes(wanted) || v.arms&types&^wanted != 0) && !w.mayHaveSetAside(v)
}

// mayHaveSetAside reports whether the rule has asked for a type, or has tested a word such as "all" that stands in for a value.
func (w *walk) mayHaveSetAside(v value) bool {
	isTestedWord := func(a *atom) bool { return a.kind == literalAtom && a.row == nil && a.tested == w && !a.nullish() }
	return w.checksTypes || slices.ContainsFunc(v.atoms, isTestedWord)
}

// typeAdvice says how such a value usually comes to be there.
func typeAdvice(got, wanted typeSet) string {
	if got&^wanted != 0 {
		got &^= wanted
	}
	switch {
	case got == elementType && wanted&listType != 0:
		return "Put it between square brackets, to make a list of one."
	case got == elementType:
		return "Read one of its fields with element.var."
	case got == listType:
		return "Take one of its items, or its length."
	case got == objectType && wanted&scalarTypes != 0:
		return "Take one of its properties."
	case got == functionType:
		return "Call it, with its arguments in brackets."
	case got == textType && wanted == numberType:
		return "Look for a wrong name, or arguments in the wrong order. Dice become a number through dice.roll."
	}
	return "Look for a wrong name, or arguments in the wrong order."
}

// wantNumber reports an operand that would make arithmetic give NaN.
func (w *walk) wantNumber(v value, e ast.Node) {
	if !w.mayNotBe(v, numberType|booleanType) || v.spellsNumber() {
		return
	}
	w.warnAt(e, rulebook.CodeBadValue, "This is %s, and the arithmetic needs a number.", v.types()).
		Hint = typeAdvice(v.types(), numberType)
}

// spellsNumber reports whether the value is known to be a text such as "3", which arithmetic takes as a number.
func (v value) spellsNumber() bool {
	spells := false
	for _, a := range v.atoms {
		if text, isText := a.literal.(string); isText {
			if _, err := strconv.ParseFloat(text, 64); err != nil {
				return false
			}
			spells = true
		}
	}
	return spells
}

// wantSpelling reports a value that would be added up, or shown in a text, as "[object Object]" or the like.
func (w *walk) wantSpelling(v value, e ast.Node) {
	if w.mayNotBe(v, scalarTypes|listType) {
		w.warnAt(e, rulebook.CodeBadValue, "This is %s, where a number or a text is wanted.", v.types()).
			Hint = typeAdvice(v.types(), scalarTypes)
	}
}

func (w *walk) wantList(v value, e ast.Node) {
	if w.cannotBe(v, listType|textType) {
		w.warnAt(e, rulebook.CodeBadValue, "This is %s, where a list is wanted.", v.types())
	}
}

// paramTypes are those that the sandbox accepts for each kind of argument.
var paramTypes = [...]typeSet{
	binding.Element: elementType, binding.Text: textType, binding.Number: numberType, binding.Key: scalarTypes,
	binding.Data: allTypes &^ functionType, binding.Object: objectType, binding.List: listType,
	binding.Function: functionType, binding.Printed: allTypes,
}

// checkArguments holds each argument to what the binding takes.
func (u *use) checkArguments() {
	for i, p := range u.Params {
		v := u.args.at(i)
		_, isLiteral := v.literal()
		switch {
		case p.Optional || p.Kind == binding.Printed:
			u.wantArgument(i, paramTypes[p.Kind], p.Want)
		case isLiteral && u.Name == "ledger.add" && p.Kind == binding.Number: // addTo has better advice
		case i >= len(u.args.list) && !u.args.open:
			u.errorAt(offset(u.site), rulebook.CodeBadValue, "", "%s lacks its %s argument, which is %s.",
				u.Name, ordinals[i], p.Want).Severity = u.severityFor(v)
		default:
			u.wantArgument(i, paramTypes[p.Kind], p.Want)
			if p.Kind != binding.Data {
				u.wantFilled(v, i)
			}
		}
	}
}

var ordinals = [...]string{"first", "second", "third", "fourth"}

// wantArgument reports an argument of another type. With no words for what is wanted, the types say it.
func (u *use) wantArgument(i int, wanted typeSet, words string) {
	v := u.args.at(i)
	if !u.mayNotBe(v, wanted) {
		return
	}
	if words == "" {
		words = wanted.String()
	}
	d := u.blameArgument(i, rulebook.CodeBadValue, "The %s argument of %s must be %s, and this is %s.",
		ordinals[i], u.Name, words, v.types())
	d.Severity, d.Hint = u.severityFor(v), typeAdvice(v.types(), wanted)
}

// checkShown holds the values of a report or a refusal to what a sentence can show.
func (u *use) checkShown() {
	values := u.args.at(1).only()
	if values == nil || values.kind != objectAtom {
		return
	}
	for i, name := range values.keys {
		v := values.member(i)
		u.wantFilled(v, 1)
		got := v.types().String()
		if list := v.only(); list != nil && list.kind == arrayAtom && u.cannotBe(list.anyItem(), elementType|textType) {
			got = "a list of neither texts nor elements"
		} else if !u.cannotBe(v, scalarTypes|elementType|listType) {
			continue
		}
		u.blameArgument(1, rulebook.CodeBadLog, "The reported value %s is %s, which a sentence cannot show.", name, got).
			Advise("Pass a number, a text, true or false, an element, or a list of texts or of elements. " +
				"Join any other list into a text.").
			Severity = diag.Warning
	}
}

// checkResult holds what the rule itself returns to its type.
func (w *walk) checkResult(v value, e ast.Node) {
	if w.frame.depth > 0 || e == nil {
		return
	}
	if w.role == binding.Constructor {
		w.checkConstructed(v, e)
	}
	if w.gives != 0 && w.mayNotBe(v, w.gives) {
		w.warnAt(e, rulebook.CodeBadValue, "%s %s must return %s, and this is %s.", w.role.Named, w.id, w.gives, v.types()).
			Hint = typeAdvice(v.types(), w.gives)
	}
}
