package rulebook

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/source"
)

// wellFormed reports whether the model can be walked at all: no list holds a nil,
// and types and layouts are whole and shallow. A nil Type, Fields or Layout is left for later.
func (b *Rulebook) wellFormed() bool {
	return !slices.Contains(b.Tables, nil) && !slices.Contains(b.Parts, nil) &&
		every(b.Frameworks, (*Framework).wellFormed)
}

func (f *Framework) wellFormed() bool {
	return every(f.Actions, func(a *Action) bool { return everyValue(a.Inputs, (*Input).wellFormed) }) &&
		everyValue(f.Inputs, (*Input).wellFormed) && everyValue(f.Editable, (*Input).wellFormed) &&
		everyValue(f.Fields, func(t *Type) bool { return t.wellFormed(source.MaxNesting) }) &&
		everyValue(f.Collections, func(*Collection) bool { return true }) &&
		everyValue(f.Refs, func(*Collection) bool { return true }) &&
		every(f.Drawn(),
			func(frame *Frame) bool { return frame.Layout == nil || frame.Layout.wellFormed(source.MaxNesting) }) &&
		!slices.Contains(f.Sections, nil) && !slices.Contains(f.LedgerFunctions, nil) &&
		!slices.Contains(f.Invariants, nil) &&
		!slices.Contains(f.Content, nil) && !slices.Contains(f.Migrations, nil)
}

func (in *Input) wellFormed() bool { return in.Type == nil || in.Type.wellFormed(source.MaxNesting) }

func (n *Node) wellFormed(levels int) bool {
	return levels > 0 && every(n.Children, func(child *Node) bool { return child.wellFormed(levels - 1) })
}

func (t *Type) wellFormed(levels int) bool {
	plain := Type{Kind: t.Kind}
	for _, literal := range t.Literals {
		if !plain.IsScalar() || plain.Check(literal) != nil {
			return false
		}
	}
	if levels < 0 || t.Item != nil && t.Kind != Array && t.Kind != Record || len(t.Properties) > 0 && t.Kind != Object {
		return false
	}
	switch t.Kind {
	case Number, String, Boolean, Mixed, FrameworkRef, ElementRef:
		return true
	case Array, Record:
		return t.Item != nil && t.Item.wellFormed(levels-1)
	case Object:
		return everyValue(t.Properties, func(property *Type) bool { return property.wellFormed(levels - 1) })
	}
	return false
}

func every[T any](items []*T, holds func(*T) bool) bool {
	return !slices.ContainsFunc(items, func(item *T) bool { return item == nil || !holds(item) })
}

func everyValue[T any](members ordered.Map[*T], holds func(*T) bool) bool {
	return !slices.ContainsFunc(members, func(m ordered.Pair[*T]) bool { return m.Value == nil || !holds(m.Value) })
}
