package flow

import (
	"iter"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// A use is one call of a binding.
type use struct {
	*walk
	*binding.Binding
	args arguments
	site *ast.CallExpression
}

// check reports what is wrong with the call, and returns what it gives.
// A binding needs a case here only if its arguments or its result can be known at build.
func (u *use) check() value {
	if u.mentions != nil {
		u.mentionAll()
	}
	if u.forbidden() || u.lacksElement() || u.tellsInSecret() {
		return anything
	}
	u.checkArguments()
	switch u.Name {
	case "element.var":
		u.checkRead(field)
		u.noteRead()
		return u.fieldValue(u.checkName(0, field))
	case "element.base":
		u.checkRead(field)
		u.noteBase()
		return u.fieldValue(u.checkName(0, field))
	case "element.child":
		return u.held(slot)
	case "element.children":
		u.checkRead(collection)
		return array([]value{u.held(collection)}, true)
	case "element.refs":
		u.checkRead(refList)
		return array([]value{u.held(refList)}, true)
	case "element.parent":
		return u.parentOf(u.args.at(0))
	case "element.framework":
		return u.frameworkID()
	case "ledger.set":
		u.set(u.checkName(0, field))
	case "ledger.add":
		u.addTo(u.checkName(0, field))
	case "ledger.attach":
		return u.attach()
	case "ledger.detach":
		u.leave("detached", "Take a sheet away with ledger.remove. A slot is never empty.")
	case "ledger.move":
		return u.move()
	case "ledger.setRefs":
		u.tell("these refs")
		u.setRefs()
	case "ledger.create":
		u.tell("this new sheet")
		return u.create()
	case "ledger.remove":
		u.tell("this removal")
		u.remove()
	case "dice.roll", "dice.faces":
		u.tell("these dice")
		u.dice()
		if u.Name == "dice.faces" {
			return array([]value{some(numberType)}, true)
		}
		return some(numberType)
	case "dice.shuffle":
		items, _ := u.items(u.args.at(0))
		return array(items, true)
	case "table.get", "table.has", "table.rows", "table.roll":
		return u.table()
	case "secretly":
		return u.runSecretly()
	case "report":
		u.tell("the log")
		u.report()
		u.checkShown()
	case "refuse":
		u.tell("this refusal")
		u.refusal()
		u.checkShown()
		u.refusalsMet++
		return value{}
	}
	return anything
}

// forbidden reports a call that the rule's role does not allow.
func (u *use) forbidden() bool {
	if u.role == nil || u.role.Lacks(u.Binding) == 0 {
		return false
	}
	d := u.errorAt(offset(u.site), rulebook.CodeForbiddenCall, "", "%s %s may not %s, but it can reach %s.",
		u.role.Named, u.id, u.role.Lacks(u.Binding), u.Name)
	d.Hint, d.At = u.role.Advice, u.callPlace()
	return true
}

// callPlace is that of the function's name in the call.
func (u *use) callPlace() diag.Place {
	at := u.place(offset(u.site))
	at.Length = int(u.site.LeftParenthesis) - 1 - offset(u.site)
	return at
}

// lacksElement reports a call that starts with a name, where its element belongs.
func (u *use) lacksElement() bool {
	if u.Params[0].Kind != binding.Element || len(u.site.ArgumentList) == 0 {
		return false
	}
	first, isText := u.site.ArgumentList[0].(*ast.StringLiteral)
	if a := u.args.at(0).only(); !isText || a == nil || a.at != offset(first) {
		return false
	}
	u.errorAt(offset(first), rulebook.CodeBadValue, "", "The first argument of %s must be an element, such as self.", u.Name).
		Advise("Write %s(self, …).", u.Name)
	return true
}

// A candidate is a text that an argument may be.
type candidate struct {
	*atom
	text string
	of   value
}

// texts yields the texts that may reach the call as an argument.
func (u *use) texts(argument int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		v := u.args.at(argument)
		for _, a := range v.atoms {
			if text, ok := a.literal.(string); ok && a.tested != u.walk && !yield(candidate{a, text, v}) {
				return
			}
		}
	}
}

// worthReporting is true of a wrong text that is sure to reach the call, or that looks like a typo.
func (c candidate) worthReporting(near string) bool {
	return near != "" || !c.of.loose && (c.text != "" || c.of.only() != nil)
}

// blameUnknown reports a text that is none of the known names, in a sentence that the text completes.
func (u *use) blameUnknown(c candidate, argument int, known []string, code diag.Code, sentence string) {
	if near := diag.Nearest(c.text, known); c.worthReporting(near) {
		u.blame(c.atom, argument, code, "%s %s.", sentence, rulebook.Quote(c.text)).Near = near
	}
}

// argument is the expression of an argument, or the whole call if it has none.
func (u *use) argument(i int) ast.Node {
	if i < len(u.site.ArgumentList) {
		return u.site.ArgumentList[i]
	}
	return u.site
}

// blameArgument reports a mistake at an argument.
func (u *use) blameArgument(argument int, code diag.Code, format string, args ...any) *diag.Diagnostic {
	return u.blame(&atom{}, argument, code, format, args...)
}

// blame reports a literal where it is written or, if it is computed, at the argument.
func (u *use) blame(a *atom, argument int, code diag.Code, format string, args ...any) *diag.Diagnostic {
	at := a.at
	if at == 0 {
		at = offset(u.argument(argument))
	}
	subject := ""
	if a.kind == literalAtom {
		subject, _ = a.spelling()
	}
	d := u.errorAt(at, code, subject, format, args...)
	if a.row != nil && a.row.inexact {
		d.Severity = diag.Warning // the rule may never be handed that row
		d.Message += " That is in the column " + a.name + " of the table " + a.row.table.ID + "."
	}
	if text, ok := a.literal.(string); ok && a.at != 0 {
		d.At.Length = quotedLength(text)
	}
	return d
}

// errorAt reports once. Its notes lead to the call, and to the line of the rule that leads there.
func (u *use) errorAt(at int, code diag.Code, subject, format string, args ...any) *diag.Diagnostic {
	d := u.once(finding{at, code, subject}, format, args...)
	if d.Code == "" {
		return d
	}
	if u.inCase && code != rulebook.CodeSecretLeak {
		d.Severity = diag.Warning // an element of that Framework may never get here
	}
	call := u.place(offset(u.site))
	if !sameLine(call, d.At) {
		d.Also(call, "it is handed to %s here", u.Name)
	}
	u.noteEntry(d, call)
	return d
}
