package names

import (
	"cmp"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
)

// uses lists the rules' mentions that may be of the symbol's kind and owners.
func (s *symbol) uses() []flow.Mention {
	return those(s.ruleMentions(), func(m flow.Mention) bool {
		switch s.kind {
		case Field:
			return isOfElement(m.Kind) && slices.ContainsFunc(s.ownersOf(m), s.isOwner) && s.isOfSubject(m.Kind)
		case Table:
			return m.Kind == flow.OfTable
		}
		return s.kind == Framework && m.Kind == flow.OfFramework
	})
}

func (s *symbol) isOfSubject(subject flow.MentionKind) bool {
	return slices.ContainsFunc(memberChoices(s.owners, subject), func(c Choice) bool { return c.Name == s.name })
}

// mayBeComputed reports whether some rule takes a name of this kind that cannot be told at build.
// The children that a constructor returns are not followed, so a Framework's id always may be.
func (s *symbol) mayBeComputed() bool {
	isFramework := s.kind == Framework && s.Model.Framework(s.name) != nil
	return isFramework || slices.ContainsFunc(s.uses(), func(m flow.Mention) bool { return m.Computed && m.Name == "" })
}

// checkComputed refuses where a rule gets, or may get, the name from anything but a literal.
func (r *renaming) checkComputed() {
	for _, m := range r.uses() {
		if m.Name == r.name && (m.Computed || !r.isSpeltAt(m.At)) {
			r.refuse("the rule at %s computes that name, or takes it from %s.", m.At, cmp.Or(r.asData(), "data"))
		}
	}
	if !r.mayBeComputed() {
		return
	}
	if where := r.asData(); where != "" {
		r.refuse("%s holds the text %q, which a rule may use as a computed name.", where, r.name)
	}
	for _, name := range r.ruleFiles(r.Model.Frameworks) {
		code := readScript(r.file(name))
		for i := range code.tokens {
			if code.mayBuild(i, r.name) && !r.isWorkedOut(code.span(i).place()) {
				r.refuse("the rule at %s may compute that name.", code.span(i).place())
			}
		}
	}
}

// isWorkedOut reports whether every name that an argument of a binding may compute is known.
func (x *index) isWorkedOut(at diag.Place) bool {
	computed := those(x.ruleMentions(), func(m flow.Mention) bool { return m.Computed && m.At.Compare(at) == 0 })
	return len(computed) > 0 && !slices.ContainsFunc(computed, func(m flow.Mention) bool { return m.Name == "" })
}

// isSpeltAt is false where the transpiler has joined texts or put in an enum's value.
func (s *symbol) isSpeltAt(at diag.Place) bool {
	code := readScript(s.file(at.Path))
	return code.span(max(code.at(offsetOf(code.file, at)), 0)).text() == s.name
}

// mayBuild reports whether a token starts a template, or is one side of a +, that could give a name.
func (s *script) mayBuild(i int, name string) bool {
	var head, tail string
	switch t := s.tokens[i]; {
	case t.Opens && strings.HasPrefix(t.Text, "`"):
		head = strings.TrimSuffix(t.Text[1:], "${")
		tail = strings.Trim(s.token(t.Partner).Text, "}`")
		for j := i + 1; j < t.Partner; j++ {
			between, isText := strings.CutPrefix(s.tokens[j].Text, "}")
			if isText && s.openers[j] == i && !strings.Contains(name, strings.TrimSuffix(between, "${")) {
				return false
			}
		}
	case t.IsText && s.is(i+1, "+"):
		head = s.span(i).text()
	case t.IsText && s.is(i-1, "+"):
		tail = s.span(i).text()
	}
	const shortest = 2 // a single letter is more likely a plural's, or the d of dice
	fixed := len(head + tail)
	return shortest <= fixed && fixed < len(name) && strings.HasPrefix(name, head) && strings.HasSuffix(name, tail)
}

// asData says where the project has the name as a value: in a table, a type, an option or a preset. It is "" if nowhere.
func (s *symbol) asData() string {
	for _, t := range s.Model.Tables {
		for _, row := range t.Rows {
			if slices.Contains(textsOf(row...), s.name) {
				return "the table " + t.ID
			}
		}
	}
	for _, f := range s.Model.Frameworks {
		for name, t := range f.Fields.All() {
			if typeHas(t, s.name) {
				return "the field " + name + " of " + f.ID
			}
		}
		all := slices.Clone(f.Inputs)
		for _, a := range f.Actions {
			all = append(all, a.Inputs...)
		}
		for name, in := range all.All() {
			if s.inputHas(f, name, in) {
				return "the input " + name + " of " + f.ID
			}
		}
	}
	return ""
}

// inputHas passes over the inputs whose values are mentions, and are renamed.
func (s *symbol) inputHas(f *rulebook.Framework, name string, in *rulebook.Input) bool {
	if in == nil || in.Type == nil || in.Fields != nil || in.Type.Kind == rulebook.FrameworkRef {
		return false
	}
	values := append([]any{in.DefaultValue}, in.Options...)
	for _, preset := range f.Content {
		values = append(values, preset.Parameters[name])
	}
	return typeHas(in.Type, s.name) || slices.Contains(textsOf(values...), s.name)
}

func typeHas(t *rulebook.Type, literal string) bool {
	if t == nil {
		return false
	}
	for _, property := range t.Properties.All() {
		if typeHas(property, literal) {
			return true
		}
	}
	return slices.Contains(t.Literals, any(literal)) || typeHas(t.Item, literal)
}
