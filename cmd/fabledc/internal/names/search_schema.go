package names

import (
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
)

// schema searches the file of a Framework or a trait. Its migrations are left out, as they tell of the past.
func (s *search) schema(root *node) {
	owners := s.holders(root.word("id"))
	s.add(root.get("id"), mention{kind: Framework, declares: true})
	s.listedIDs(root.get("extends"))
	s.add(root.get("traits"), mention{kind: Framework, choices: s.traitChoices})
	for _, key := range []string{"fields", "childFrameworks", "collections", "refs"} {
		for _, declared := range root.get(key).entries() {
			s.add(declared.key, mention{kind: Field, owners: owners, declares: true})
			s.listedIDs(declared.get("frameworks"))
		}
	}
	for _, slot := range root.get("childFrameworks").entries() {
		s.frameworkIDs(slot)
	}
	s.declaredInputs(root.get("inputs"), owners, "")
	for _, section := range root.get("sections").each() {
		for _, name := range section.get("inputs").texts() {
			s.input(name.span, owners, "")
		}
	}
	for _, preset := range root.get("content").each() {
		s.given(preset.get("parameters"), owners, "", nil)
	}
	for _, action := range root.get("actions").each() {
		s.declaredAction(action, owners)
	}
	for _, function := range root.get("ledgerFunctions").each() {
		s.scalars(function.get("field"), owners)
		s.scalars(function.get("fields"), owners)
	}
	for _, field := range root.get("editable").entries() {
		s.scalars(field.key, owners)
		s.inputSources(field, owners)
	}
	for _, secret := range root.get("secret").entries() {
		s.member(secret.key, owners, flow.OfField, flow.OfSlot, flow.OfCollection)
	}
	s.fields(root.get("seen"), owners, isBoolean)
	s.scalars(root.get("public"), owners)
	s.combat(root.get("combat"), owners)
}

func isBoolean(t *rulebook.Type) bool { return t.Kind == rulebook.Boolean }

func (s *search) combat(block *node, owners frameworks) {
	for _, value := range block.entries() {
		switch value.key.text() {
		case "order", "turn":
			s.member(value, owners, flow.OfRefs)
		case "waiting":
			s.add(value, mention{kind: Field, owners: owners, choices: func() []Choice {
				return append(memberChoices(owners, flow.OfCollection), fieldChoices(owners, isBoolean)...)
			}})
		default:
			s.scalars(value, owners)
		}
	}
}

func (s *search) declaredAction(action *node, owners frameworks) {
	id := action.word("id")
	if id == "" {
		return
	}
	s.add(action.get("id"), mention{kind: Action, owners: owners, declares: true})
	s.declaredInputs(action.get("inputs"), owners, id)
	for _, log := range action.get("log").texts() {
		s.note(logMentions(log.span, owners, id, nil)...)
	}
}

func (s *search) declaredInputs(object *node, owners frameworks, action string) {
	for _, entry := range object.entries() {
		s.input(entry.key.span, owners, action)
		s.inputSources(entry, owners)
		if in, ok := inputs(owners, action).Get(entry.key.text()); ok {
			s.inputValue(entry.get("defaultValue"), in, owners, nil)
			if in != nil && in.Type != nil && in.Type.Kind == rulebook.FrameworkRef {
				s.frameworkIDs(entry.get("options"))
			}
		}
	}
}

// inputSources searches the keys that say where an input's options come from.
func (s *search) inputSources(entry *node, owners frameworks) {
	s.member(entry.get("fields"), owners, flow.OfField)
	from := entry.get("optionsFrom")
	s.tableIDs(from.get("table"))
	s.frameworkIDs(from.get("presets"))
	s.listedIDs(from.get("sheets"))
	s.member(from.get("collection"), owners, flow.OfCollection)
	s.fields(from.get("field"), owners, func(t *rulebook.Type) bool { return t.Kind == rulebook.Array })
	table := s.Model.Table(from.word("table"))
	if table == nil {
		return
	}
	s.values(from.get("label"), table.ColumnNames)
	for _, note := range from.get("note").texts() {
		for _, column := range placeholders(note.span) {
			s.values(textNode(column), table.ColumnNames)
		}
	}
}
