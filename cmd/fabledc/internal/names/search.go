package names

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// A search gathers the mentions of one file.
type search struct {
	*index
	found []mention
}

func (x *index) searchJSON(file *source.File) []mention {
	s := &search{index: x}
	root := parseJSON(file)
	_, local := x.Project.Owner(file.Path)
	switch folder, _, _ := strings.Cut(local, "/"); folder {
	case "manifest":
		if local == source.ManifestPath {
			s.frameworkIDs(root.get("entry"))
		}
	case "schemas", "traits":
		s.schema(root)
	case "tables":
		s.table(root)
	case scenario.Folder:
		s.scenario(root)
	case "locales":
		s.locale(root)
	}
	if drawn := x.drawn[file.Path]; drawn != nil {
		s.layout(root, drawn)
	}
	return s.found
}

func (s *search) note(found ...mention) { s.found = append(s.found, found...) }

// add notes each text of a node.
func (s *search) add(n *node, m mention) {
	for _, text := range n.texts() {
		m.span = text.span
		s.note(m)
	}
}

func (s *search) frameworkIDs(n *node) {
	s.add(n, mention{kind: Framework, choices: s.frameworkChoices})
}

// listedIDs is for a list of Frameworks, in which a trait may stand.
func (s *search) listedIDs(n *node) {
	choices := func() []Choice { return append(s.frameworkChoices(), s.traitChoices()...) }
	s.add(n, mention{kind: Framework, choices: choices})
}

func (s *search) tableIDs(n *node) { s.add(n, mention{kind: Table, choices: s.tableChoices}) }

// member notes names of the owners' fields, slots, collections or refs, of which those subjects are offered.
func (s *search) member(n *node, owners frameworks, offered ...flow.MentionKind) {
	s.add(n, mention{kind: Field, owners: owners, choices: func() []Choice { return memberChoices(owners, offered...) }})
}

// fields is member for the places that take only fields of some types.
func (s *search) fields(n *node, owners frameworks, suits func(*rulebook.Type) bool) {
	s.add(n, mention{kind: Field, owners: owners, choices: func() []Choice { return fieldChoices(owners, suits) }})
}

func (s *search) scalars(n *node, owners frameworks) { s.fields(n, owners, (*rulebook.Type).IsScalar) }

// values notes texts that name nothing which can be renamed, but can be completed.
func (s *search) values(n *node, choices func() []string) {
	s.add(n, mention{kind: Value, choices: func() []Choice { return plainChoices(Value, choices()) }})
}

// action notes the id of one. That of an editable field holds the field's name.
func (s *search) action(at span, owners frameworks) {
	setter := rulebook.SetterID("")
	sets := func(f *rulebook.Framework) bool { return f.Action(at.text()) != nil && f.Action(at.text()).Sets != "" }
	if slices.ContainsFunc(owners, sets) {
		s.note(mention{span: at.part(len(setter), len(at.text())), kind: Field, owners: those(owners, sets)})
	}
	s.note(mention{span: at, kind: Action, owners: owners, choices: func() []Choice { return actionChoices(owners) }})
}

// inputs gives those of the owners' constructors or, with an id, of that action.
func inputs(owners frameworks, action string) (all rulebook.Inputs) {
	for _, f := range owners {
		if a := f.Action(action); a != nil || action == "" {
			all = append(all, f.InputsOf(a)...)
		}
	}
	return all
}

// input notes the name of one. It is that of a field where it feeds the field.
func (s *search) input(at span, owners frameworks, action string) {
	m := mention{span: at, kind: Value, owners: owners}
	m.choices = func() []Choice { return inputChoices(inputs(owners, action)) }
	if (action == "" || action == rulebook.SetterID(at.text())) && len(m.having()) > 0 {
		m.kind = Field
	}
	s.note(m)
}

// given notes the inputs and values that a preset or a scenario gives. element notes the path of an element.
func (s *search) given(object *node, owners frameworks, action string, element func(span)) {
	for _, value := range object.entries() {
		s.input(value.key.span, owners, action)
		if in, ok := inputs(owners, action).Get(value.key.text()); ok {
			s.inputValue(value, in, owners, element)
		}
	}
}

func (s *search) inputValue(value *node, in *rulebook.Input, owners frameworks, element func(span)) {
	switch {
	case in == nil || in.Type == nil:
	case in.Type.Kind == rulebook.FrameworkRef:
		s.frameworkIDs(value)
	case in.Fields != nil:
		choices := func() []Choice { return plainChoices(Field, in.Fields) }
		s.add(value, mention{kind: Field, owners: owners, choices: choices})
	case element != nil && in.TakesElements():
		for _, path := range value.texts() {
			element(path.span)
		}
	default:
		s.values(value, func() (options []string) {
			for _, option := range s.Model.Options(in) {
				options = append(options, textsOf(option.Value)...)
			}
			return options
		})
	}
}

// textsOf lists the values that are texts, and those in lists.
func textsOf(values ...any) (texts []string) {
	for _, value := range values {
		switch value := value.(type) {
		case string:
			texts = append(texts, value)
		case []any:
			texts = append(texts, textsOf(value...)...)
		}
	}
	return texts
}

func (s *search) table(root *node) {
	s.add(root.get("id"), mention{kind: Table, declares: true})
	s.tableIDs(root.get("extends"))
	for _, column := range root.get("columns").entries() {
		s.tableIDs(column.get("table"))
		s.frameworkIDs(column.get("presets"))
	}
}
