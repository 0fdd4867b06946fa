package campaign

import (
	"maps"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A mask lists, by Framework, the fields that are kept from a viewer because hidden inputs feed them.
type mask map[string][]string

// mask keeps back what any of the rulebooks conceals.
func (v viewer) mask(models ...*rulebook.Rulebook) mask {
	if v.isGM() {
		return nil
	}
	m := mask{}
	for _, model := range models {
		for framework, fields := range model.Concealed() {
			m[framework] = append(m[framework], fields...)
		}
	}
	return m
}

// hides takes "" for a Framework that is not known, and that may therefore be any.
func (m mask) hides(framework, field string) bool {
	if framework == "" {
		return slices.ContainsFunc(slices.Collect(maps.Keys(m)), func(id string) bool { return m.hides(id, field) })
	}
	return slices.Contains(m[framework], field)
}

// fields gives those of an element that are not hidden.
func (m mask) fields(e *runtime.View) ledger.Object {
	if m[e.Framework] == nil {
		return e.Fields
	}
	return slices.DeleteFunc(slices.Clone(e.Fields), func(f ledger.Member) bool { return m.hides(e.Framework, f.Key) })
}
