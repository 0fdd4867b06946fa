package skin

import (
	"slices"
	"strings"
	"unicode"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/source"
)

// schema reads the slots. One that is badly declared stays known but has no Type,
// so that its uses bring no further diagnostics.
func (r *reader) schema(s *Skin) {
	s.index = map[string]int{}
	before := r.mistakes
	declarations := r.section(s.content, "schema", maxSlots)
	r.slotsUnknown = r.mistakes > before || declarations == nil && before > 0
	for key, declaration := range declarations.All() {
		before := r.mistakes
		slot := r.slot(key, declaration)
		if r.mistakes > before {
			slot = Slot{Key: key}
		}
		s.index[key] = len(s.slots)
		s.slots = append(s.slots, slot)
	}
}

func isSlotName(key string) bool {
	return key != "" && key[0] != '_' && !strings.ContainsFunc(key, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-'
	})
}

func (r *reader) slot(key string, declaration any) Slot {
	path := []any{"schema", key}
	if !isSlotName(key) {
		r.keyError(codeBadSlot, path, "%s cannot be the name of a slot.", quote(key)).
			Advise("Use letters, digits, - and _, and do not start with _.")
	}
	var keys ordered.Map[any]
	switch d := declaration.(type) {
	case []any:
		return Slot{Key: key, Type: List, Values: r.choices(d, path)}
	case ordered.Map[any]:
		keys = d
		declaration, _ = keys.Get("type")
	}
	word, _ := declaration.(string)
	if !slices.Contains(typeNames, word) {
		r.valueError(codeBadSlot, append(path, "type"),
			"The slot %s needs a type: %s.", quote(key), strings.Join(typeNames, ", ")).
			Suggest(word, typeNames)
		return Slot{}
	}
	slot := Slot{Key: key, Type: Type(word)}
	r.describe(&slot, keys, path)
	return slot
}

// describe reads the keys of a slot that is declared as an object.
func (r *reader) describe(slot *Slot, keys ordered.Map[any], path []any) {
	texts := map[string]*string{"type": new(string), "name": &slot.Name, "description": &slot.Description}
	numbers := map[string]*float64{"min": &slot.Min, "max": &slot.Max, "step": &slot.Step}
	ownKeys := map[Type][]string{Range: {"min", "max", "step"}, List: {"values"}}
	known := append([]string{"type", "name", "description"}, ownKeys[slot.Type]...)
	before := r.mistakes
	for key, value := range keys.All() {
		at := append(slices.Clip(path), key)
		text, isText := value.(string)
		number, isNumber := value.(float64)
		switch {
		case !slices.Contains(known, key):
			r.keyError(codeUnknownKey, at, "Unknown key %s.", quote(key)).Suggest(key, known).
				Advise("The keys of a slot of type %s are %s.", slot.Type, strings.Join(known, ", "))
		case key == "values":
			list, _ := value.([]any)
			slot.Values = r.choices(list, at)
		case texts[key] != nil && isText:
			*texts[key] = text
		case texts[key] != nil:
			r.valueError(source.CodeWrongValue, at, "%q must be text in double quotes.", key)
		case isNumber:
			*numbers[key] = number
		default:
			r.valueError(source.CodeWrongValue, at, "%q must be a number, without quotes.", key)
		}
	}
	if r.mistakes == before {
		r.complete(slot, keys.Keys(), path)
	}
}

// complete checks what a range or a list cannot do without.
func (r *reader) complete(slot *Slot, given []string, path []any) {
	has := func(key string) bool { return slices.Contains(given, key) }
	switch {
	case slot.Type == List && !has("values"):
		r.choices(nil, path)
	case slot.Type != Range:
	case !has("min") || !has("max"):
		r.valueError(codeBadSlot, path, "The range %s needs a min and a max.", quote(slot.Key)).
			Advise(`Write {"type": "range", "min": 0, "max": 10}, or "number" for a slot without bounds.`)
	case slot.Min > slot.Max:
		r.valueError(codeBadSlot, append(path, "min"), "The min of %s is above its max.", quote(slot.Key)).Advise("Swap them.")
	case has("step") && slot.Step <= 0:
		r.valueError(codeBadSlot, append(path, "step"), "The step of %s must be above 0.", quote(slot.Key))
	}
}

func (r *reader) choices(list []any, path []any) []string {
	if len(list) == 0 {
		r.valueError(codeBadSlot, path, "The list %s has no values to choose from.", quote(path[1])).
			Advise(`Write them as in ["plain", "ornate"].`)
	}
	values := make([]string, len(list))
	seen := map[string]bool{}
	for i, item := range list {
		text, ok := item.(string)
		if !ok {
			r.valueError(codeBadSlot, append(path, i),
				"The values of a list are text in double quotes, and %s is not.", quote(item))
		} else if seen[text] {
			r.valueError(codeBadSlot, append(path, i), "The list has %s twice.", quote(item)).Advise("Keep one of the two.")
		}
		values[i], seen[text] = text, ok
	}
	return values
}
