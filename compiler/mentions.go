package compiler

import "fabled.example/fabledc/internal/compiler/flow"

// A Mention is a place where a rule names a field, a table, a Framework or the like.
type Mention = flow.Mention

// Mentions lists what the rules name, for an editor. It follows every rule again, so keep what it returns.
// The places have no text. It is nil if no rule could be compiled.
func (r *Result) Mentions() []Mention {
	if r.Model.Code == nil {
		return nil
	}
	return flow.Mentions(r.Model)
}
