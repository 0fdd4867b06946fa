package names

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// ruleMentions has what following the rules finds. It is empty where they do not compile.
func (x *index) ruleMentions() []flow.Mention {
	if x.inRules == nil && x.Model.Code != nil {
		x.inRules = flow.Mentions(x.Model)
		for _, m := range x.inRules {
			x.byFile[m.At.Path] = append(x.byFile[m.At.Path], m)
		}
	}
	return x.inRules
}

func (x *index) ruleMentionsIn(name string) []flow.Mention {
	x.ruleMentions()
	return x.byFile[name]
}

func isOfElement(kind flow.MentionKind) bool { return slices.Contains(expectedPath, kind) }

func (x *index) searchRules(file *source.File) []mention {
	s := &search{index: x}
	code := readScript(file)
	tokenAt := func(at diag.Place) int { return max(code.at(offsetOf(file, at)), 0) }
	followed := map[int]bool{}
	for _, m := range x.ruleMentionsIn(file.Path) {
		if !m.Computed && code.token(tokenAt(m.At)).IsText {
			followed[tokenAt(m.At)] = true
			s.handed(code.span(tokenAt(m.At)), m)
		}
	}
	for i, t := range code.tokens {
		if t.IsText && !followed[i] {
			s.guess(code, i)
		}
	}
	for _, f := range x.constructed[file.Path] {
		s.declaredFields(code, f)
	}
	return s.found
}

// declaredFields notes a Framework's fields in its constructor's types. Where a type takes
// its keys from a union or a constant list, as Record<Stat, number> does, those declare them.
func (s *search) declaredFields(code *script, f *rulebook.Framework) {
	listed := code.listedKeys()
	for _, name := range f.Fields.Keys() {
		at := s.FieldPlace(f, name)
		declarations := listed[name]
		line := []rune(at.Text)
		if at.Column > 0 && strings.Trim(string(line[at.Column-1:][:at.Length]), `"'`) == name {
			declarations = nil
			if at.Path == code.file.Path {
				declarations = []int{code.at(offsetOf(code.file, at))}
			}
		}
		for _, i := range declarations {
			s.note(mention{span: code.span(i), kind: Field, owners: frameworks{f}, declares: true})
		}
	}
}

// handed notes a text that reaches a binding.
func (s *search) handed(at span, m flow.Mention) {
	text := textNode(at)
	switch table := s.Model.Table(m.Table); {
	case m.Kind == flow.OfTemplate:
		s.template(at, func(text span) []mention { return logMentions(text, s.ownersOf(m), m.Action, m.Given) })
	case m.Kind == flow.OfFramework && m.Frameworks != nil:
		s.add(text, mention{kind: Framework, choices: func() []Choice { return plainChoices(Framework, m.Frameworks) }})
	case m.Kind == flow.OfFramework:
		s.frameworkIDs(text)
	case m.Kind == flow.OfPreset:
		s.presets(text, s.ownersOf(m))
	case m.Kind == flow.OfTable:
		s.tableIDs(text)
	case m.Kind == flow.OfRow && table != nil && table.Columns != nil:
		s.values(text, func() []string { return textsOf(table.Keys()...) })
	case m.Kind == flow.OfColumn && table != nil:
		s.values(text, table.ColumnNames)
	case isOfElement(m.Kind):
		s.member(text, s.ownersOf(m), m.Kind)
	}
}

func (x *index) ownersOf(m flow.Mention) frameworks {
	if m.Frameworks == nil {
		return x.Model.Frameworks
	}
	return x.holders(m.Frameworks...)
}

// namedBy says what an argument of a binding names, from the words that ask for it.
func namedBy(b *binding.Binding, place int) flow.MentionKind {
	switch {
	case b == nil || place >= len(b.Params):
		return ""
	case b.Name == "report" && place == 0:
		return flow.OfTemplate
	}
	return map[string]flow.MentionKind{
		"the name of a field": flow.OfField, "the name of a slot": flow.OfSlot,
		"the name of a collection": flow.OfCollection, "the name of a list of refs": flow.OfRefs,
		"the id of a Framework": flow.OfFramework, "the id of a table": flow.OfTable, "the key of a row": flow.OfRow,
	}[b.Params[place].Want]
}

// guess tells what a text names from the tokens around it alone, for code that cannot be followed or that no rule reaches.
func (s *search) guess(code *script, text int) {
	if code.is(text-2, "framework") && code.isKey(text-2) {
		s.handed(code.span(text), flow.Mention{Kind: flow.OfFramework})
		return
	}
	callee, arguments := code.call(text)
	place := len(arguments) - 1
	m := flow.Mention{Kind: namedBy(binding.Find(callee), place)}
	if m.Kind == "" || arguments[place] != text || code.is(text+1, "+") {
		return
	}
	statements := code.statements()
	function := statements[slices.IndexFunc(statements, func(s statement) bool { return text < s.to })].name
	for _, f := range s.ruled[code.file.Path] {
		if isOfElement(m.Kind) && code.is(arguments[place-1], "self") {
			m.Frameworks = append(m.Frameworks, f.ID)
		}
		for _, a := range f.Actions {
			if m.Kind == flow.OfTemplate && a.ExportName() == function && s.Project.Shown(a.Source) == code.file.Path {
				template := flow.Mention{Kind: m.Kind, Frameworks: []string{f.ID}, Action: a.ID, Given: code.keys(text + 2)}
				s.handed(code.span(text), template)
			}
		}
	}
	if m.Kind == flow.OfRow {
		m.Table = code.span(arguments[0]).text()
	}
	if m.Kind != flow.OfTemplate {
		s.handed(code.span(text), m)
	}
}
