package flow

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// keepSentences keeps the texts that a value may be for the locales, where no action reports them.
func (c *checker) keepSentences(v value) {
	for _, a := range v.atoms {
		if text, ok := a.writtenText(); ok {
			c.refusals[text] = true
		}
	}
}

// refusal takes the message as a template only if values come with it.
func (u *use) refusal() {
	u.keepSentences(u.args.at(0))
	for _, a := range u.args.at(0).atoms {
		if text, ok := a.writtenText(); ok && u.role != nil && u.args.at(1).types() == objectType {
			u.checkTemplate(a, text)
		}
	}
}

func (u *use) report() {
	templates := u.args.at(0)
	if u.role == binding.Summary {
		u.keepSentences(templates)
	}
	computed := templates.unknown && u.argumentsAreKnown()
	for _, a := range templates.atoms {
		if text, ok := a.writtenText(); !ok {
			computed = computed || !a.nullish()
		} else if u.role != nil && u.checkTemplate(a, text) && u.role == binding.Action {
			u.reports = append(u.reports, Report{text, u.owner, u.action})
		}
	}
	if computed {
		u.blameArgument(0, rulebook.CodeBadLog,
			"The template of report must be a literal text, so that it can be checked and translated.").
			Advise(`Pass what varies as values: report("hits for {damage}", { damage }).`)
	}
}

// argumentsAreKnown is false where a template may be unknown only because the walk does not know its caller.
func (u *use) argumentsAreKnown() bool {
	if len(u.site.ArgumentList) > 0 {
		switch u.site.ArgumentList[0].(type) {
		case *ast.TemplateLiteral, *ast.BinaryExpression:
			return true
		}
	}
	return u.left > 0 && u.action != nil
}

// checkTemplate holds a template to the log rules, and reports whether the rule meets it for the first time.
func (u *use) checkTemplate(a *atom, template string) (first bool) {
	key := templateUse{a.at, u.Binding, u.secretly}
	if u.templates[key] {
		return false
	}
	if u.templates == nil {
		u.templates = map[templateUse]bool{}
	}
	u.templates[key] = true
	var faults []rulebook.Mistake
	switch given := u.givenNames(template); {
	case u.role != binding.Action:
		faults = rulebook.CheckFilled(template, given)
	case u.secretly || u.outOfTurn || u.left <= 0:
		faults = u.owner.CheckSecretLog(u.action, template, given)
	default:
		faults = u.owner.CheckLog(u.action, template, given)
	}
	for _, fault := range faults {
		if fault.Part == "" || a.tested != u.walk {
			d := u.errorAt(a.at, fault.Code, cmp.Or(fault.Part, fault.Message), "%s", fault.Message)
			d.Hint, d.Near = fault.Hint, fault.Near
		}
	}
	return true
}

type templateUse struct {
	at       int
	by       *binding.Binding
	secretly bool
}

// givenNames lists the values that come with a template. If those are not known, any placeholder may be one.
func (u *use) givenNames(template string) (names []string) {
	values := u.args.at(1)
	for _, a := range values.atoms {
		values.unknown = values.unknown || a.inexact
		names = append(names, a.keys...)
	}
	if values.unknown {
		placeholders, _ := rulebook.Placeholders(template)
		names = append(names, placeholders...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
