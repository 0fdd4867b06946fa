package sheet

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A Value is a field's value as a reader sees it.
type Value struct {
	Kind  string   `json:"kind,omitempty"` // number, yes, no, list, pairs or table; empty for text
	Text  string   `json:"text,omitempty"`
	Head  []string `json:"head,omitempty"`  // the labels of pairs, or of a table's columns
	Items []*Value `json:"items,omitempty"` // each row of a table is a list

	Parts []rulebook.Part `json:"parts,omitempty"` // of a text that is a filled template
}

// filled leaves out the parts of a text that has only one, as most have.
func filled(parts []rulebook.Part) *Value {
	value := &Value{Text: rulebook.Join(parts)}
	if len(parts) > 1 || len(parts) == 1 && parts[0].Kind == "number" {
		value.Parts = parts
	}
	return value
}

// Show draws the value of one of f's fields.
func Show(words *rulebook.Translator, f *rulebook.Framework, field string, value any) *Value {
	return shower{words, f}.show(field, f.Field(field), words.FieldValue(f, field, value))
}

// ShowPlain draws a value of no known field, as it is stored.
func ShowPlain(words *rulebook.Translator, value any) *Value {
	return shower{words, new(rulebook.Framework)}.show("", nil, value)
}

func showText(value any) string {
	if value == nil {
		return "–"
	}
	return rulebook.Show(value)
}

type shower struct {
	words     *rulebook.Translator
	framework *rulebook.Framework
}

// show takes a nil type where it is not known.
func (s shower) show(path string, t *rulebook.Type, value any) *Value {
	switch value := value.(type) {
	case float64:
		return &Value{Kind: "number", Text: rulebook.Show(value)}
	case bool:
		if value {
			return &Value{Kind: "yes"}
		}
		return &Value{Kind: "no"}
	case []any:
		return s.list(path, inner(t, ""), value)
	case ledger.Object:
		pairs := &Value{Kind: "pairs"}
		for key, member := range value.All() {
			label, path := s.label(path, t, key)
			pairs.Head, pairs.Items = append(pairs.Head, label), append(pairs.Items, s.show(path, inner(t, key), member))
		}
		return pairs
	}
	return &Value{Text: showText(value)}
}

// list makes a table of objects of a declared shape.
func (s shower) list(path string, t *rulebook.Type, items []any) *Value {
	if t == nil || t.Kind != rulebook.Object || len(items) == 0 || slices.Contains(items, nil) {
		list := &Value{Kind: "list"}
		for _, item := range items {
			list.Items = append(list.Items, s.show(path, t, item))
		}
		return list
	}
	table := &Value{Kind: "table"}
	for key := range t.Properties.All() {
		label, _ := s.label(path, t, key)
		table.Head = append(table.Head, label)
	}
	for _, item := range items {
		object, _ := item.(ledger.Object)
		row := &Value{Kind: "list"}
		for key, property := range t.Properties.All() {
			cell, _ := object.Get(key)
			row.Items = append(row.Items, s.show(path+"."+key, property, cell))
		}
		table.Items = append(table.Items, row)
	}
	return table
}

// label words a key, and gives the path of its value. A record's keys are data, and stay as they are.
func (s shower) label(path string, t *rulebook.Type, key string) (label, below string) {
	if t != nil && t.Kind == rulebook.Record {
		return key, path
	}
	return s.words.Field(s.framework, path+"."+key), path + "." + key
}

func inner(t *rulebook.Type, key string) *rulebook.Type {
	if t == nil {
		return nil
	}
	if property, ok := t.Properties.Get(key); ok {
		return property
	}
	return t.Item
}
