// Package editor makes what editors need to complete and check a project's files.
package editor

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"fabled.example/fabledc/internal/source"
)

// Schema returns the JSON Schema of a file that decodes into T, from the tags that [source.Key]
// describes. The tag jsonschema gives a description; minimum, maximum, maxLength and pattern
// pass on limits that the file's reader enforces.
func Schema[T any](title string) ([]byte, error) {
	t := reflect.TypeFor[T]()
	g := generator{defs: map[string]*jsonschema.Schema{}, names: map[reflect.Type]string{}}
	var s *jsonschema.Schema
	if t.Kind() == reflect.Struct {
		s = g.structure(t)
	} else {
		s = g.of(t, nil)
	}
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{}
	}
	s.Properties["$schema"] = &jsonschema.Schema{Type: "string", Description: "Where editors find this schema."}
	s.PropertyOrder = slices.Insert(s.PropertyOrder, 0, "$schema")
	s.Defs = g.defs
	return encodeSchema(s, title)
}

// encodeSchema writes the schema of a whole file.
func encodeSchema(s *jsonschema.Schema, title string) ([]byte, error) {
	s.Schema, s.Title = "https://json-schema.org/draft/2020-12/schema", title
	// VS Code marks comments and trailing commas, which a build accepts, unless the schema allows them.
	s.Extra = map[string]any{"allowComments": true, "allowTrailingCommas": true}
	text, err := json.MarshalIndent(s, "", "  ") // the library's types are made for encoding/json
	return append(text, '\n'), err
}

// A generator defines each named struct once, so that one may contain itself.
type generator struct {
	defs  map[string]*jsonschema.Schema
	names map[reflect.Type]string
}

// of describes a type. The enum applies to the strings in it, as it does in decoding.
func (g generator) of(t reflect.Type, enum []string) *jsonschema.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return g.of(t.Elem(), enum)
	case reflect.Interface:
		return &jsonschema.Schema{}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	case reflect.Uint64:
		return &jsonschema.Schema{Type: "integer", Minimum: new(0.0)}
	case reflect.String:
		s := &jsonschema.Schema{Type: "string"}
		for _, word := range enum {
			s.Enum = append(s.Enum, word)
		}
		return s
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: g.of(t.Elem(), nil)}
	case reflect.Slice:
		if source.IsOrderedMap(t) {
			return &jsonschema.Schema{Type: "object", AdditionalProperties: g.of(t.Elem().Field(1).Type, enum)}
		}
		return &jsonschema.Schema{Type: "array", Items: g.of(t.Elem(), enum)}
	case reflect.Struct:
		if words := source.ShortForm(t); words != nil {
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{g.of(t.Field(0).Type, words), g.reference(t)}}
		}
		return g.reference(t)
	}
	return &jsonschema.Schema{Type: "integer"}
}

func (g generator) reference(t reflect.Type) *jsonschema.Schema {
	if t.Name() == "" {
		return g.structure(t)
	}
	name, known := g.names[t]
	if !known {
		name = t.Name()
		for n := 2; g.defs[name] != nil; n++ {
			name = t.Name() + strconv.Itoa(n)
		}
		def := new(jsonschema.Schema)
		g.names[t], g.defs[name] = name, def
		*def = *g.structure(t)
	}
	return &jsonschema.Schema{Ref: "#/$defs/" + name}
}

func (g generator) structure(t reflect.Type) *jsonschema.Schema {
	s := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, key := range source.Keys(t) {
		property := g.of(key.Field.Type, key.Enum)
		annotate(property, key.Field.Tag)
		s.Properties[key.Name] = property
		s.PropertyOrder = append(s.PropertyOrder, key.Name)
		if key.Required {
			s.Required = append(s.Required, key.Name)
		}
	}
	return s
}

func annotate(s *jsonschema.Schema, tag reflect.StructTag) {
	s.Description, s.Pattern = tag.Get("jsonschema"), tag.Get("pattern")
	if n, err := strconv.ParseFloat(tag.Get("minimum"), 64); err == nil {
		s.Minimum = &n
	}
	if n, err := strconv.ParseFloat(tag.Get("maximum"), 64); err == nil {
		s.Maximum = &n
	}
	if n, err := strconv.Atoi(tag.Get("maxLength")); err == nil {
		s.MaxLength = &n
	}
}
