package rulebook

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// A Kind is the outline of a Type.
type Kind string

// The kinds.
const (
	Number       Kind = "number"
	String       Kind = "string"
	Boolean      Kind = "boolean"
	Mixed        Kind = "mixed" // a union of literals of several kinds
	Array        Kind = "array"
	Object       Kind = "object"
	Record       Kind = "record"
	FrameworkRef Kind = "FrameworkRef" // its value is a Framework's id
	ElementRef   Kind = "ElementRef"   // its value is a ledger.ID
)

// A Type is the declared type of a field or parameter.
type Type struct {
	Kind       Kind               `json:"kind"`
	Literals   []any              `json:"literals,omitempty"`   // the only values of a literal union
	Item       *Type              `json:"item,omitempty"`       // of an array or record
	Properties ordered.Map[*Type] `json:"properties,omitempty"` // of an object
	Nullable   bool               `json:"nullable,omitzero"`
	Optional   bool               `json:"optional,omitzero"` // as a property, it may be left out
}

// IsScalar reports whether t is a number, a string, a boolean or a literal union.
func (t *Type) IsScalar() bool {
	return !t.Nullable && (t.Kind == Number || t.Kind == String || t.Kind == Boolean || t.Kind == Mixed)
}

// String writes the type as TypeScript.
func (t *Type) String() string {
	text := string(t.Kind)
	switch {
	case len(t.Literals) > 0:
		text = quoteAll(t.Literals, " | ")
	case t.Kind == Array && (t.Item.Nullable || len(t.Item.Literals) > 1):
		text = "(" + t.Item.String() + ")[]"
	case t.Kind == Array:
		text = t.Item.String() + "[]"
	case t.Kind == Record:
		text = "Record<string, " + t.Item.String() + ">"
	case t.Kind == Object:
		var parts []string
		for name, property := range t.Properties.All() {
			if property.Optional {
				name += "?"
			}
			parts = append(parts, name+": "+property.String())
		}
		text = "{ " + strings.Join(parts, "; ") + " }"
	}
	if t.Nullable {
		text += " | null"
	}
	return text
}

// Check returns nil if the value has the type.
func (t *Type) Check(value any) *Mistake {
	fits := false
	switch v := value.(type) {
	case nil:
		if t.Nullable {
			return nil
		}
	case float64:
		fits = (t.Kind == Number || t.Kind == Mixed) && !math.IsNaN(v) && !math.IsInf(v, 0)
	case string:
		fits = t.Kind == String || t.Kind == Mixed || t.Kind == FrameworkRef
	case bool:
		fits = t.Kind == Boolean || t.Kind == Mixed
	case ledger.ID:
		fits = t.Kind == ElementRef
	case []any:
		if t.Kind == Array {
			return t.checkItems(v)
		}
	case ledger.Object:
		if t.Kind == Object || t.Kind == Record {
			return t.checkMembers(v)
		}
	}
	if fits && (len(t.Literals) == 0 || slices.Contains(t.Literals, value)) {
		return nil
	}
	return &Mistake{Message: fmt.Sprintf("must be %s, not %s", t.describe(), Quote(value)), Near: nearest(value, t.Literals)}
}

func (t *Type) checkItems(items []any) *Mistake {
	for i, item := range items {
		if m := t.Item.Check(item); m != nil {
			return m.under(fmt.Sprint(i))
		}
	}
	return nil
}

func (t *Type) checkMembers(object ledger.Object) *Mistake {
	for i, member := range object {
		declared := t.Item
		if t.Kind == Object {
			if declared = t.property(i, member.Key); declared == nil {
				return &Mistake{Part: "." + member.Key, Message: "is not in the declared type",
					Near: diag.Nearest(member.Key, t.Properties.Keys())}
			}
		}
		if m := declared.Check(member.Value); m != nil {
			return m.under(member.Key)
		}
	}
	if len(object) == len(t.Properties) {
		return nil
	}
	for name, property := range t.Properties.All() {
		if !object.Has(name) && !property.Optional {
			return &Mistake{Part: "." + name, Message: "is missing, and must be " + property.describe()}
		}
	}
	return nil
}

// property tries the place that a value in declared order has the key at, before it searches.
func (t *Type) property(place int, name string) *Type {
	if place < len(t.Properties) && t.Properties[place].Key == name {
		return t.Properties[place].Value
	}
	property, _ := t.Properties.Get(name)
	return property
}

func (m *Mistake) under(step string) *Mistake {
	m.Part = "." + step + m.Part
	return m
}

var kindWords = map[Kind]string{
	Number: "a number", String: "text", Boolean: "true or false", Array: "a list",
	FrameworkRef: "a Framework's id", ElementRef: "an element",
}

// describe names the type in a designer's words.
func (t *Type) describe() string {
	text := cmp.Or(kindWords[t.Kind], "an object")
	if len(t.Literals) > 0 {
		text = "one of " + quoteAll(t.Literals, ", ")
	}
	if t.Nullable {
		text += " or null"
	}
	return text
}

// nearest finds the option that a text value most likely misspells.
func nearest(value any, options []any) string {
	written, ok := value.(string)
	if !ok {
		return ""
	}
	return diag.Nearest(written, texts(options))
}

func texts(values []any) (list []string) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			list = append(list, text)
		}
	}
	return list
}
