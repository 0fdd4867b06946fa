// Package editor makes what editors need to complete and check a project's files.
package editor

import (
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/source"
)

// A schema has the keywords of JSON Schema that a project's files need.
type schema struct {
	Type                 string             `json:"type,omitzero"`
	Properties           any                `json:"properties,omitzero"` // a map of schemas, which may be ordered
	Items                *schema            `json:"items,omitzero"`
	Dialect              string             `json:"$schema,omitzero"`
	Ref                  string             `json:"$ref,omitzero"`
	Defs                 map[string]*schema `json:"$defs,omitempty"`
	Title                string             `json:"title,omitzero"`
	Description          string             `json:"description,omitzero"`
	Enum                 []any              `json:"enum,omitzero"`
	Minimum              *float64           `json:"minimum,omitzero"`
	Maximum              *float64           `json:"maximum,omitzero"`
	MaxLength            *int               `json:"maxLength,omitzero"`
	Pattern              string             `json:"pattern,omitzero"`
	Required             []string           `json:"required,omitzero"`
	AdditionalProperties any                `json:"additionalProperties,omitzero"` // a schema, or false
	AnyOf                []*schema          `json:"anyOf,omitzero"`

	// VS Code marks comments and trailing commas, which a build accepts, unless the schema allows them.
	AllowComments       bool `json:"allowComments,omitzero"`
	AllowTrailingCommas bool `json:"allowTrailingCommas,omitzero"`
}

// Schema returns the JSON Schema of a file that decodes into T, from the tags that [source.Key]
// describes. The tag jsonschema gives a description; minimum, maximum, maxLength and pattern
// pass on limits that the file's reader enforces.
func Schema[T any](title string) []byte {
	t := reflect.TypeFor[T]()
	g := generator{defs: map[string]*schema{}, names: map[reflect.Type]string{}}
	var s *schema
	if t.Kind() == reflect.Struct {
		s = g.structure(t)
	} else {
		s = g.of(t, nil)
	}
	own, _ := s.Properties.(ordered.Map[*schema])
	link := &schema{Type: "string", Description: "Where editors find this schema."}
	s.Properties = append(ordered.Map[*schema]{{Key: "$schema", Value: link}}, own...)
	s.Defs = g.defs
	return encodeSchema(s, title)
}

// encodeSchema writes the schema of a whole file.
func encodeSchema(s *schema, title string) []byte {
	s.Dialect, s.Title = "https://json-schema.org/draft/2020-12/schema", title
	s.AllowComments, s.AllowTrailingCommas = true, true
	return indented(s)
}

func indented(value any) []byte {
	text, _ := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  ")) // it holds only plain data
	return append(text, '\n')
}

// A generator defines each named struct once, so that one may contain itself.
type generator struct {
	defs  map[string]*schema
	names map[reflect.Type]string
}

// of describes a type. The enum applies to the strings in it, as it does in decoding.
func (g generator) of(t reflect.Type, enum []string) *schema {
	switch t.Kind() {
	case reflect.Pointer:
		return g.of(t.Elem(), enum)
	case reflect.Interface:
		return &schema{}
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Float64:
		return &schema{Type: "number"}
	case reflect.Uint64:
		return &schema{Type: "integer", Minimum: new(0.0)}
	case reflect.String:
		s := &schema{Type: "string"}
		for _, word := range enum {
			s.Enum = append(s.Enum, word)
		}
		return s
	case reflect.Map:
		return &schema{Type: "object", AdditionalProperties: g.of(t.Elem(), nil)}
	case reflect.Slice:
		if source.IsOrderedMap(t) {
			return &schema{Type: "object", AdditionalProperties: g.of(t.Elem().Field(1).Type, enum)}
		}
		return &schema{Type: "array", Items: g.of(t.Elem(), enum)}
	case reflect.Struct:
		if words := source.ShortForm(t); words != nil {
			return &schema{AnyOf: []*schema{g.of(t.Field(0).Type, words), g.reference(t)}}
		}
		return g.reference(t)
	}
	return &schema{Type: "integer"}
}

func (g generator) reference(t reflect.Type) *schema {
	if t.Name() == "" {
		return g.structure(t)
	}
	name, known := g.names[t]
	if !known {
		name = t.Name()
		for n := 2; g.defs[name] != nil; n++ {
			name = t.Name() + strconv.Itoa(n)
		}
		def := new(schema)
		g.names[t], g.defs[name] = name, def
		*def = *g.structure(t)
	}
	return &schema{Ref: "#/$defs/" + name}
}

func (g generator) structure(t reflect.Type) *schema {
	s := &schema{Type: "object", AdditionalProperties: false}
	var properties ordered.Map[*schema]
	for _, key := range source.Keys(t) {
		property := g.of(key.Field.Type, key.Enum)
		annotate(property, key.Field.Tag)
		properties.Set(key.Name, property)
		if key.Required {
			s.Required = append(s.Required, key.Name)
		}
	}
	s.Properties = properties
	return s
}

func annotate(s *schema, tag reflect.StructTag) {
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
