package rulebook

import (
	"slices"
	"sync"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/ordered"
)

// Inputs are a function's inputs by name. In a compiled rulebook there is one
// for each parameter (an action's self apart), in the function's order.
type Inputs = ordered.Map[*Input]

// Known reports whether inputs come from a signature that could be read. Until a
// rulebook compiles, a Type may be nil, and an input with no name stands for any others.
func Known(inputs Inputs) bool {
	return !slices.ContainsFunc(inputs, func(in ordered.Pair[*Input]) bool { return in.Key == "" })
}

// An Input says how a parameter is asked for, and which values it takes.
type Input struct {
	Label        string       `json:"label,omitempty" jsonschema:"The words that ask for it, in place of the parameter's name."`
	Description  string       `json:"description,omitempty" jsonschema:"Help text under the label."`
	DefaultValue any          `json:"defaultValue,omitzero" jsonschema:"The value when none is given."`
	Min          *float64     `json:"min,omitzero" jsonschema:"The least number, or the fewest choices of a multiple choice."`
	Max          *float64     `json:"max,omitzero" jsonschema:"The greatest number, or the most choices of a multiple choice."`
	Integer      bool         `json:"integer,omitzero" jsonschema:"Refuse numbers with decimals."`
	Options      []any        `json:"options,omitzero" jsonschema:"The only values allowed."`
	OptionsFrom  *OptionsFrom `json:"optionsFrom,omitzero" jsonschema:"Take the options from a function, a table or a Framework's presets, or on an action from a field, a collection or other sheets."`
	Fields       []string     `json:"fields,omitzero" jsonschema:"On an action: the field names to choose among."`
	Roll         string       `json:"roll,omitempty" jsonschema:"The dice that the server rolls for it, such as 2d6+1."`
	Hidden       bool         `json:"hidden,omitzero" jsonschema:"Never ask players for it. It needs a defaultValue."`
	Secret       string       `json:"secret,omitempty" enum:"owner,gm" jsonschema:"Who may give and read it: the sheet's owners and the GMs, or the GMs."`

	Type *Type `json:"type" compiled:"true"`

	parse   sync.Once
	dice    *dice.Expr
	diceErr error
}

// OptionsFrom names one source of an input's options.
type OptionsFrom struct {
	Function   string   `json:"function,omitempty" jsonschema:"An export of the action's or constructor's file. It takes self (on an action) and earlier inputs by name, and returns the options."`
	Table      string   `json:"table,omitempty" jsonschema:"The table whose keys are the options. Beside a function, it says how they are shown."`
	Label      string   `json:"label,omitempty" jsonschema:"The table's column that players see in place of the key."`
	Note       string   `json:"note,omitempty" jsonschema:"Words in brackets after each of a table's options, with {column} placeholders."`
	Presets    string   `json:"presets,omitempty" jsonschema:"The Framework whose presets are the options. The value is a preset's id."`
	Field      string   `json:"field,omitempty" jsonschema:"A field that holds a list of strings."`
	Collection string   `json:"collection,omitempty" jsonschema:"A collection. The parameter is then an ElementRef, or an array of them."`
	Sheets     []string `json:"sheets,omitzero" jsonschema:"The Frameworks whose sheets may be targeted. The parameter is then an ElementRef, or an array of them."`

	// Takes names the inputs that Function is given, in the order of its parameters.
	Takes []string `json:"takes,omitempty" compiled:"true"`
}

// Key is the Function's key in the script, given the file of its action or constructor.
func (o *OptionsFrom) Key(file string) string { return FunctionKey(file, o.Function) }

// Dice returns the parsed Roll, or nil and nil for an input that is not rolled.
func (in *Input) Dice() (*dice.Expr, error) {
	if in.Roll == "" {
		return nil, nil
	}
	in.parse.Do(func() { in.dice, in.diceErr = dice.Parse(in.Roll) })
	return in.dice, in.diceErr
}

// IsLive reports whether the options depend on the state of play.
func (in *Input) IsLive() bool {
	return in.OptionsFrom != nil && (in.OptionsFrom.Field != "" || in.OptionsFrom.Collection != "" || in.IsTarget())
}

// IsComputed reports whether a function gives the options.
func (in *Input) IsComputed() bool { return in.OptionsFrom != nil && in.OptionsFrom.Function != "" }

// TakesElements reports whether the value is an element, or a list of them.
func (in *Input) TakesElements() bool { return in.Type != nil && in.Type.One().Kind == ElementRef }

// IsTarget reports whether the input takes a sheet, or a list of them.
func (in *Input) IsTarget() bool { return in.OptionsFrom != nil && in.OptionsFrom.Sheets != nil }

// An Option is one value that an input may take.
type Option struct {
	Value any    `json:"value"`
	Label string `json:"label"`
	Parts []Part `json:"parts,omitempty" doc:"The label in pieces, if its note has a number with decimals."`
}

// Options lists the values that an input is limited to, or nil where it has no
// list or its list is live or computed.
func (b *Rulebook) Options(in *Input) []Option {
	if in.IsComputed() {
		return nil
	}
	values := in.listed()
	var labels []any
	if t := b.optionsTable(in); t != nil {
		values, labels = t.Keys(), t.Column(in.OptionsFrom.Label)
	}
	if f := b.optionsFramework(in); f != nil {
		values = nil
		for _, preset := range f.Content {
			values, labels = append(values, preset.ID), append(labels, preset.Name)
		}
	}
	if values == nil && in.Type.Kind == FrameworkRef {
		for _, f := range b.Frameworks {
			values, labels = append(values, f.ID), append(labels, f.Name)
		}
	}
	var options []Option
	for i, value := range values {
		label := value
		if labels != nil && labels[i] != nil {
			label = labels[i]
		}
		options = append(options, Option{Value: value, Label: Show(label)})
	}
	return options
}

// listed gives the options that the schema or the parameter's type spells out.
func (in *Input) listed() []any {
	switch {
	case in.Options != nil:
		return in.Options
	case in.Fields != nil:
		return listOf(in.Fields)
	}
	return in.Type.One().Literals
}

// optionsFramework is the Framework whose presets are the options, if all of them are known.
func (b *Rulebook) optionsFramework(in *Input) *Framework {
	if in.OptionsFrom == nil || in.OptionsFrom.Presets == "" {
		return nil
	}
	if f := b.Framework(in.OptionsFrom.Presets); f != nil && !f.Partial {
		return f
	}
	return nil
}

func (b *Rulebook) optionsTable(in *Input) *Table {
	if in.OptionsFrom == nil {
		return nil
	}
	if t := b.Table(in.OptionsFrom.Table); t != nil && t.Columns != nil {
		return t
	}
	return nil
}

// One is the type of one choice of a multiple choice, and otherwise t itself.
func (t *Type) One() *Type {
	if t.Kind == Array {
		return t.Item
	}
	return t
}
