package names

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
)

// A pathUse lists the subjects that may be steps of a path in some place.
type pathUse []flow.MentionKind

var (
	shownPath    = pathUse{flow.OfField, flow.OfSlot, flow.OfCollection}
	expectedPath = pathUse{flow.OfField, flow.OfSlot, flow.OfCollection, flow.OfRefs}
	elementPath  = pathUse{flow.OfSlot, flow.OfCollection, flow.OfRefs}
)

// steps cuts a path at its dots. There is at least one.
func steps(path span) (all []span) {
	from := 0
	for step := range strings.SplitSeq(path.text(), ".") {
		all = append(all, path.part(from, from+len(step)))
		from += len(step) + len(".")
	}
	return all
}

// resolve says what a path may end at, from any of the roots.
func (x *index) resolve(roots frameworks, path string) (all rulebook.Target) {
	for _, root := range roots {
		target, _ := x.Model.ResolvePath(root, path)
		all.Frameworks = append(all.Frameworks, target.Frameworks...)
		all.Types = append(all.Types, target.Types...)
	}
	return all
}

// path gives a mention for each step.
func (x *index) path(at span, roots frameworks, use pathUse) (found []mention) {
	for _, step := range steps(at) {
		before := strings.TrimSuffix(at.file.Text[at.start:step.start], ".")
		target := x.resolve(roots, before)
		m := mention{span: step, kind: Value, owners: target.Frameworks}
		if len(m.owners) > 0 {
			m.kind = Field
		}
		m.choices = func() []Choice {
			return append(memberChoices(target.Frameworks, use...), x.partChoices(roots, before, use)...)
		}
		found = append(found, m)
	}
	return found
}

// partChoices offers what follows a list or an object in a path.
func (x *index) partChoices(roots frameworks, before string, use pathUse) []Choice {
	parts := []string{"0"}
	if slices.Contains(use, flow.OfField) {
		parts = append(parts, "length")
	}
	if before == "" || len(x.resolve(roots, before+".length").Types) == 0 {
		parts = nil
	}
	for _, t := range x.resolve(roots, before).Types {
		parts = append(parts, t.Properties.Keys()...)
	}
	return plainChoices(Value, parts)
}

func literalsOf(target rulebook.Target) (texts []string) {
	for _, t := range target.Types {
		texts = append(texts, textsOf(t.Literals...)...)
	}
	return texts
}

// placeholders finds what follows each opening brace: up to the closing one or, while that is missing, the end of the word.
func placeholders(template span) (found []span) {
	text := template.text()
	for from := range len(text) {
		if text[from] != '{' {
			continue
		}
		rest := text[from+1:]
		length := strings.IndexAny(rest, "{}")
		if length < 0 || rest[length] == '{' {
			length = len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r == '.' || rulebook.InID(r) }))
		}
		found = append(found, template.part(from+1, from+1+length))
	}
	return found
}

// template searches a text that locales have as a key, and keeps the way to search its translations.
func (s *search) template(text span, search func(span) []mention) {
	s.templates[templateKey(text)] = append(s.templates[templateKey(text)], search)
	s.note(search(text)...)
}

// templateKey is the same for a text in JSON and in TypeScript, which escape different quotes.
func templateKey(text span) string { return strings.ReplaceAll(text.text(), `\`, "") }

// logMentions searches an action's log or, where values are given, a template that it reports.
func logMentions(template span, owners frameworks, action string, given []string) (found []mention) {
	owners = those(owners, func(f *rulebook.Framework) bool { return f.Action(action) != nil })
	shadows := slices.Concat(given, inputs(owners, action).Keys())
	choices := func() []Choice {
		all := slices.Concat(plainChoices(Value, shadows), memberChoices(owners, flow.OfField))
		return those(all, func(c Choice) bool {
			return !slices.ContainsFunc(owners, func(f *rulebook.Framework) bool {
				return f.CheckLog(f.Action(action), "{"+c.Name+"}", given) != nil
			})
		})
	}
	for _, name := range placeholders(template) {
		m := mention{span: name, kind: Field, owners: owners, shadows: shadows, choices: choices}
		if slices.Contains(shadows, name.text()) && action != rulebook.SetterID(name.text()) {
			m.kind = Value
		}
		found = append(found, m)
	}
	return found
}
