package names

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
)

// layout searches a node of a layout that draws the owners.
func (s *search) layout(n *node, owners frameworks) {
	for _, value := range n.entries() {
		switch key := value.key.text(); {
		case key == "children":
			for _, child := range value.each() {
				s.layout(child, owners)
			}
		case key == "when" && !value.isText():
			s.condition(value, owners)
		case value.isText():
			s.layoutKey(n, value, owners)
		}
	}
}

func (s *search) layoutKey(n, value *node, owners frameworks) {
	switch key := value.key.text(); key {
	case "text":
		s.template(value.span, func(text span) (found []mention) {
			for _, path := range placeholders(text) {
				found = append(found, s.path(path, owners, shownPath)...)
			}
			return found
		})
	case "field", "max", "when":
		s.shown(value, owners)
	case "action":
		s.action(value.span, owners)
	case "collection":
		s.member(value, owners, flow.OfCollection)
	case "refs", "current":
		s.member(value, owners, flow.OfRefs)
	case "frame":
		s.values(value, func() []string { return s.frames(owners, n.word("slot")+n.word("collection")+n.word("refs")) })
	case "slot", "color", "background", "size":
		if key == "slot" && n.word("type") != "media" {
			s.member(value, owners, flow.OfSlot)
		} else {
			s.skinSlot(value, key)
		}
	}
}

// shown notes a path, or a slot of the skin in its place.
func (s *search) shown(value *node, owners frameworks) {
	if _, isSlot := rulebook.SkinSlot(value.text()); isSlot {
		s.skinSlot(value, "when")
	} else {
		s.note(s.path(value.span, owners, shownPath)...)
	}
}

func (s *search) condition(when *node, owners frameworks) {
	for _, field := range when.get("field").texts() {
		s.shown(field, owners)
		literals := func() []string { return literalsOf(s.resolve(owners, field.text())) }
		s.values(when.get("is"), literals)
		s.values(when.get("not"), literals)
	}
}

// frames lists those that every element in a slot, a collection or refs has.
func (s *search) frames(owners frameworks, holder string) (ids []string) {
	held := slices.Concat(s.resolve(owners, holder).Frameworks, s.resolve(owners, holder+".0").Frameworks)
	counts := map[string]int{}
	for _, f := range held {
		for _, frame := range f.Frames {
			counts[frame.ID]++
			if counts[frame.ID] == len(held) {
				ids = append(ids, frame.ID)
			}
		}
	}
	return ids
}

// skinSlot offers the slots whose type suits a key of a node.
func (s *search) skinSlot(value *node, key string) {
	name, _ := rulebook.SkinSlot(value.text())
	bare := textNode(value.part(len(value.text())-len(name), len(value.text())))
	suited := map[string]string{
		"color": "color", "background": "color image", "size": "number range", "slot": "image audio video",
	}[key]
	s.values(bare, func() (slots []string) {
		for _, slot := range parseJSON(s.file(s.Project.Shown("skins/skins.json"))).get("schema").entries() {
			kind := slot.word("type")
			if slot.isText() {
				kind = slot.text()
			}
			if suited == "" || slices.Contains(strings.Fields(suited), kind) {
				slots = append(slots, slot.key.text())
			}
		}
		return slots
	})
}
