package names

import (
	"maps"
	"slices"
)

// locale searches a file of translations. A key is a dotted id, or a text of a layout or a rule.
func (s *search) locale(root *node) {
	for _, name := range slices.Sorted(maps.Keys(s.drawn)) {
		s.in(name)
	}
	for _, name := range s.ruleFiles(s.Model.Frameworks) {
		s.in(name)
	}
	for _, entry := range root.entries() {
		searches, isTemplate := s.templates[templateKey(entry.key.span)]
		for _, search := range searches {
			s.note(search(entry.key.span)...)
			for _, translation := range entry.texts() {
				s.note(search(translation.span)...)
			}
		}
		if !isTemplate {
			s.localeKey(entry)
		}
	}
}

func (s *search) localeKey(entry *node) {
	parts := steps(entry.key.span)
	if len(parts) < 2 {
		return
	}
	if parts[0].text() == "tables" {
		s.note(mention{span: parts[1], kind: Table})
		return
	}
	owners := s.holders(parts[0].text())
	if len(owners) == 0 {
		return
	}
	s.note(mention{span: parts[0], kind: Framework})
	if len(parts) < 3 {
		return
	}
	switch name := parts[2]; parts[1].text() {
	case "fields":
		s.member(textNode(name), owners)
	case "inputs":
		s.input(name, owners, "")
	case "actions":
		s.action(name, owners)
		s.actionKey(entry, parts[3:], owners, name.text())
	}
}

// actionKey takes the parts of a key that follow an action's id.
func (s *search) actionKey(entry *node, parts []span, owners frameworks, action string) {
	switch {
	case len(parts) == 1 && parts[0].text() == "log" && entry.isText():
		s.note(logMentions(entry.span, owners, action, nil)...)
	case len(parts) > 1 && parts[0].text() == "inputs":
		s.input(parts[1], owners, action)
	}
}
