package rulebook

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A ColumnType is written either as a name such as "number?", or as an object that lists what a cell may hold.
type ColumnType struct {
	Name string `json:"-" short:"true" enum:"string,number,boolean,dice,range,string?,number?,boolean?,dice?,range?,string[]"`

	OneOf      []string `json:"oneOf,omitzero" jsonschema:"The texts that a cell may hold, in any letter case."`
	Table      string   `json:"table,omitempty" jsonschema:"The id of the table whose keys a cell may hold."`
	Presets    string   `json:"presets,omitempty" jsonschema:"The id of the Framework whose presets a cell may name."`
	Several    bool     `json:"list,omitzero" jsonschema:"A cell holds several, between commas or semicolons."`
	MayBeEmpty bool     `json:"optional,omitzero" jsonschema:"A cell may be empty."`
	Numbered   bool     `json:"numbered,omitzero" compiled:"true"` // the keys of Table are numbers
}

// Base is the type of a cell, or of each item of a list: string, number, boolean, dice or range.
func (c ColumnType) Base() string {
	switch {
	case c.Name != "":
		return strings.TrimRight(c.Name, "?[]")
	case c.Numbered:
		return "number"
	}
	return "string"
}

// Optional reports whether a rule may get null. An empty list is not null.
func (c ColumnType) Optional() bool {
	return !c.IsList() && (c.MayBeEmpty || strings.HasSuffix(c.Name, "?"))
}

// IsList reports whether a rule gets an array.
func (c ColumnType) IsList() bool { return c.Several || strings.HasSuffix(c.Name, "[]") }

// IsText reports whether a cell is any text at all.
func (c ColumnType) IsText() bool { return c.Name == "string" || c.Name == "string?" }

// columnObject is a ColumnType without its methods.
type columnObject ColumnType

// MarshalJSONTo writes the name, or else the object.
func (c ColumnType) MarshalJSONTo(enc *jsontext.Encoder) error {
	if c.Name != "" {
		return json.MarshalEncode(enc, c.Name)
	}
	return json.MarshalEncode(enc, columnObject(c))
}

// UnmarshalJSONFrom reads either form.
func (c *ColumnType) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		return json.UnmarshalDecode(dec, &c.Name)
	}
	return json.UnmarshalDecode(dec, (*columnObject)(c))
}

// KeyType is the type of the table's keys.
func (t *Table) KeyType() ColumnType {
	if t.Key == "" {
		return ColumnType{Name: "number"}
	}
	kind, _ := t.Columns.Get(t.Key)
	return kind
}

// Keys returns the key of every row. A table with no key column numbers its rows from 1.
func (t *Table) Keys() []any {
	if t.Key != "" {
		return t.Column(t.Key)
	}
	numbers := make([]any, len(t.Rows))
	for i := range numbers {
		numbers[i] = float64(i + 1)
	}
	return numbers
}

// ColumnTexts lists every text that a typed column allows. It is nil for any other column.
func (b *Rulebook) ColumnTexts(kind ColumnType) []string {
	if t := b.Table(kind.Table); t != nil && !kind.Numbered {
		return texts(t.Keys())
	}
	if f := b.Framework(kind.Presets); f != nil {
		return f.PresetIDs()
	}
	return kind.OneOf
}
