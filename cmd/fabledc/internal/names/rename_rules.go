package names

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
)

// planRules finds the name in rule files where no binding is handed it: in types, lists and the constructor's objects.
// It goes by the tokens around each, so what it plans has to be tried.
func (r *renaming) planRules() {
	if r.kind == Action {
		return
	}
	var all []statement
	for _, name := range r.ruleFiles(r.Model.Frameworks) {
		all = append(all, those(readScript(r.file(name)).statements(), func(s statement) bool { return !s.isLink() })...)
	}
	building, related := r.building(all), r.ruleFiles(r.owners)
	isInput := slices.Contains(inputs(r.owners, "").Keys(), r.name)
	holders := r.propertyHolders(building)
	for _, s := range all {
		p := statementPlan{renaming: r, statement: s, isInput: isInput, builds: slices.Contains(building, s)}
		p.hasParameter = isInput && r.takesInputs(s)
		p.isRelated = r.kind != Field || slices.Contains(related, s.file.Path)
		p.usesHolder = p.isRelated && slices.ContainsFunc(s.identifiers(), func(name string) bool { return holders[name] })
		for i := s.from; i < s.to; i++ {
			if (s.tokens[i].IsName || s.tokens[i].IsText) && s.span(i).text() == r.name && !r.isMention(s.span(i)) {
				p.plan(i)
			}
		}
	}
}

func (r *renaming) isMention(at span) bool {
	return slices.ContainsFunc(r.in(at.file.Path), func(m mention) bool { return m.span == at })
}

func (r *renaming) isConstructor(s statement) bool {
	return s.name == "construct" && slices.ContainsFunc(r.owners, func(f *rulebook.Framework) bool {
		return r.Project.Shown(f.Constructor) == s.file.Path
	})
}

// takesInputs reports whether a function is given an owner's inputs by name:
// its constructor, an option function or a summary.
func (r *renaming) takesInputs(s statement) bool {
	return slices.ContainsFunc(r.owners, func(f *rulebook.Framework) bool {
		functions := []string{"construct"}
		for _, in := range f.Inputs.All() {
			if in != nil && in.OptionsFrom != nil && slices.Contains(in.OptionsFrom.Takes, r.name) {
				functions = append(functions, in.OptionsFrom.Function)
			}
		}
		for _, section := range f.Sections {
			if slices.Contains(section.Takes, r.name) {
				functions = append(functions, section.Summary)
			}
		}
		return r.Project.Shown(f.Constructor) == s.file.Path && slices.Contains(functions, s.name)
	})
}

// building lists the owners' constructors, and the functions, constants and types that those lead to.
func (r *renaming) building(all []statement) []statement {
	found := those(all, r.isConstructor)
	for i := 0; i < len(found); i++ {
		names, files := found[i].identifiers(), r.WithImports(found[i].file.Bundled())
		found = append(found, those(all, func(s statement) bool {
			isNamed := s.name != "construct" && slices.Contains(names, s.name) && slices.Contains(files, s.file.Path)
			return isNamed && !slices.Contains(found, s)
		})...)
	}
	return found
}

// propertyHolders has the names of those statements that spell the field, and whose users may therefore read it.
func (r *renaming) propertyHolders(building []statement) map[string]bool {
	holders := map[string]bool{}
	for _, s := range building {
		for i := s.from; i < s.to; i++ {
			if s.span(i).text() == r.name {
				holders[s.name] = true
			}
		}
	}
	return holders
}

// A statementPlan decides for each token of one statement that spells the name.
type statementPlan struct {
	*renaming
	statement
	isInput      bool // a constructor's input has the name too
	hasParameter bool // the statement is a function that takes that input
	builds       bool // it helps to make the owners' values
	isRelated    bool // the owners' rules may run it
	usesHolder   bool // it may get hold of such values
}

func (p statementPlan) plan(i int) {
	at, t, to := p.span(i), p.tokens[i], p.renaming.to
	isProperty := t.IsProperty || p.isKey(i) || p.isShorthand(i)
	renamesProperty := p.kind == Field && isProperty && p.isOurProperty(i)
	renamesVariable := p.hasParameter && t.IsName && (!isProperty || p.isShorthand(i))
	if renamesVariable && slices.Contains(p.identifiers(), to) {
		p.refuse("the constructor in %s already uses the name %s.", at.file.Path, to)
	}
	switch {
	case p.isShorthand(i) && renamesProperty && !renamesVariable:
		p.replace(at, to+": "+t.Text)
	case p.isShorthand(i) && renamesVariable && !renamesProperty:
		p.replace(at, t.Text+": "+to)
	case renamesProperty, renamesVariable:
		p.replace(at, to)
	case t.IsText && !isProperty && p.isRelated:
		p.planText(i)
	}
}

// isOurProperty tells the field from a column, a child's parameter or a template's value of the same name.
func (p statementPlan) isOurProperty(i int) bool {
	open := p.openers[i]
	if p.tokens[i].IsProperty || p.isPattern(open) {
		return (p.builds || p.usesHolder) && !p.isOtherProperty()
	}
	callee, arguments := p.call(open)
	switch {
	case callee == "report" || callee == "refuse":
		return false
	case callee == "ledger.attach" || callee == "ledger.create":
		return p.isInput && len(arguments) > 1 && p.mayBeOwner(arguments[len(arguments)-2])
	case p.is(open-2, "params"):
		return p.isInput && p.mayBeOwner(p.sibling(open, "framework"))
	}
	return p.builds
}

// sibling gives the value of another key in the object that a token lies in, or -1.
func (s *script) sibling(i int, key string) int {
	open := s.openers[i]
	for j := open + 1; j < s.token(open).Partner; j++ {
		if s.openers[j] == open && s.is(j, key) && s.isKey(j) {
			return j + 2
		}
	}
	return -1
}

// mayBeOwner reports whether the expression that starts at a token may be the id of an owner.
func (p statementPlan) mayBeOwner(i int) bool {
	return !p.token(i).IsText || p.isOwner(p.Model.Framework(p.span(i).text()))
}

// isOtherProperty reports whether a table's rows, or lists and texts, have a property of the name.
func (s *symbol) isOtherProperty() bool {
	return s.name == "length" || slices.ContainsFunc(s.Model.Tables, func(t *rulebook.Table) bool {
		return slices.Contains(t.ColumnNames(), s.name)
	})
}

// planText renames a text in a type, a list or a comparison. Any other is a value, unless it may end up as a name.
func (p statementPlan) planText(i int) {
	at, open := p.span(i), p.openers[i]
	isComparison := p.is(i-1, "===", "!==", "==", "!=", "case") || p.is(i+1, "===", "!==", "==", "!=")
	isType := p.is(i-1, "|") || p.is(i+1, "|", ">") || p.is(i-1, ":") && p.is(i-3, "(", ",") && p.is(open, "(")
	isIndex := p.is(i-1, "[") && p.token(i-2).IsOperand
	switch naming := p.kind != Table && (isComparison || isType || p.is(open, "[")); {
	case naming && p.kind == Field && isIndex && !p.builds && !p.usesHolder:
	case naming && !isIndex && p.asData() != "":
		p.refuse("%q at %s may be the %s, or a value of %s.", at.text(), at.place(), p.kind, p.asData())
	case naming:
		p.replace(at, p.renaming.to)
	case p.mayBeComputed():
		p.refuse("%q at %s may be used as a computed name.", at.text(), at.place())
	}
}
