package rulebook

import (
	"cmp"
	"slices"

	"fabled.example/fabledc/ledger"
)

// Options is [Rulebook.Options] with translated labels and their notes, for an
// input of an action or, where a is nil, of the constructor.
func (t *Translator) Options(f *Framework, a *Action, name string) []Option {
	in, ok := f.InputsOf(a).Get(name)
	if !ok {
		return nil
	}
	options := t.book.Options(in)
	for i, option := range options {
		options[i] = noted(option.Value, cmp.Or(t.option(f, a, name, option.Value), option.Label), t.note(in, i))
	}
	return options
}

// Option words a text that an input's function or field gave as an option.
func (t *Translator) Option(f *Framework, a *Action, name, value string) Option {
	in, _ := f.InputsOf(a).Get(name)
	label := Show(t.InputValue(f, a, name, value))
	if table := t.book.optionsTable(in); table != nil && table.Find(value) >= 0 {
		label = cmp.Or(t.option(f, a, name, value), t.rowLabel(in, value), value)
		return noted(value, label, t.note(in, table.Find(value)))
	}
	return Option{Value: value, Label: label}
}

// noted makes an option whose label is followed by a note, if there is one.
func noted(value any, label string, note []Part) Option {
	if note == nil {
		return Option{Value: value, Label: label}
	}
	parts := slices.Concat([]Part{{Text: label + " ("}}, note, []Part{{Text: ")"}})
	return Option{Value: value, Label: Join(parts), Parts: IfDecimal(parts)}
}

// note gives what follows the label of the option for a table's row: nothing where it would show an empty cell.
func (t *Translator) note(in *Input, row int) []Part {
	table := t.book.optionsTable(in)
	if table == nil || in.OptionsFrom.Note == "" {
		return nil
	}
	cells, whole := table.Row(row), true
	note := Parts(t.text(in.OptionsFrom.Note, in.OptionsFrom.Note), func(column string) (any, string) {
		cell, _ := cells.Get(column)
		whole = whole && cell != nil
		kind, _ := table.Columns.Get(column)
		shown := t.replace("", cell, func(_ string, item any) string { return t.cell(kind, item) })
		return shown, showInSentence(shown)
	})
	if !whole {
		return nil
	}
	return note
}

// cell is what a reader sees in place of a table's cell or of an item in it, or "".
func (t *Translator) cell(kind ColumnType, value any) string {
	text, _ := value.(string)
	if f := t.book.Framework(kind.Presets); f != nil && f.Preset(text) != nil {
		return t.Preset(f, f.Preset(text)).Name
	}
	if kind.Table != "" {
		return t.texts[rowKey(kind.Table, value)]
	}
	return cmp.Or(t.texts[text], t.anyStock(value))
}

// InputValue gives a value of an input as a reader sees it: a translated option
// becomes its text, also inside a list, and everything else stays as it is.
func (t *Translator) InputValue(f *Framework, a *Action, name string, value any) any {
	if in, ok := f.InputsOf(a).Get(name); ok && in.OptionsFrom != nil && in.OptionsFrom.Field != "" {
		return t.FieldValue(f, in.OptionsFrom.Field, value)
	}
	if len(t.texts) == 0 {
		return value
	}
	return t.replace(name, value, func(name string, value any) string {
		return cmp.Or(t.option(f, a, name, value), t.stockOf(value, inputKey(f, a, name)))
	})
}

// FieldValue is InputValue for a field, or for a property such as gear.kind. It knows the field's own
// options, those of the inputs of that name, and the rulebook's stock texts.
// A key that a player picked by its row's label is shown by that label.
func (t *Translator) FieldValue(f *Framework, path string, value any) any {
	picked := f.labelledFeeder(path)
	if len(t.texts) == 0 && picked == nil {
		return value
	}
	return t.replace(path, value, func(path string, value any) string {
		translate := func(value any) string { return t.fieldText(f, path, picked, value) }
		if path == "name" {
			return numbered(value, translate)
		}
		return translate(value)
	})
}

func (t *Translator) fieldText(f *Framework, path string, picked *Input, value any) string {
	text, isText := value.(string)
	if !isText {
		return ""
	}
	if own := cmp.Or(t.texts[optionKey(fieldKey(f, path), text)], t.option(f, nil, path, value)); own != "" {
		return own
	}
	for _, a := range f.Actions {
		if option := t.option(f, a, path, value); option != "" {
			return option
		}
	}
	switch label := t.rowLabel(picked, value); {
	case label != "" || len(t.texts) == 0:
		return label
	case !f.isTyped(path):
		return t.anyStock(value)
	case path == "name": // too many tables have a column of that name
		return t.stockOf(value, inputKey(f, nil, path))
	}
	return t.stockOf(value, inputKey(f, nil, path), path)
}

// labelledFeeder is the feeder of a field, if it offers a table's rows by a column other than the key.
func (f *Framework) labelledFeeder(field string) *Input {
	if in := f.feeder(field); in != nil && in.OptionsFrom != nil && in.OptionsFrom.Label != "" {
		return in
	}
	return nil
}

// rowLabel is the untranslated label under which an input offers a key, or "". The input may be nil.
func (t *Translator) rowLabel(in *Input, key any) string {
	if in == nil {
		return ""
	}
	table := t.book.optionsTable(in)
	if table == nil {
		return ""
	}
	if row := table.Find(key); row >= 0 {
		if label, _ := table.Row(row).Get(in.OptionsFrom.Label); label != nil {
			return Show(label)
		}
	}
	return ""
}

// replace copies a value, with the text that translate gives for a scalar in its place.
func (t *Translator) replace(path string, value any, translate func(path string, scalar any) string) any {
	switch v := value.(type) {
	case []any:
		return mapped(v, func(item any) any { return t.replace(path, item, translate) })
	case ledger.Object:
		members := slices.Clone(v)
		for i, member := range v {
			members[i].Value = t.replace(dotted(path, member.Key), member.Value, translate)
		}
		return members
	}
	if text := translate(path, value); text != "" {
		return text
	}
	return value
}

// option is the translation of one of an input's options, or "".
func (t *Translator) option(f *Framework, a *Action, name string, value any) string {
	in, ok := f.InputsOf(a).Get(name)
	text, isText := value.(string)
	switch {
	case !ok:
		return ""
	case in.OptionsFrom != nil && in.OptionsFrom.Presets != "":
		return t.presetName(in.OptionsFrom.Presets, text)
	case in.OptionsFrom != nil && in.OptionsFrom.Table != "":
		return t.rowOption(in, value)
	case in.IsComputed():
		return cmp.Or(t.texts[optionKey(inputKey(f, a, name), text)], t.anyStock(value))
	case !isText:
		return ""
	case in.Fields != nil:
		return t.Field(f, text)
	case in.Type != nil && in.Type.Kind == FrameworkRef:
		return t.texts[text+".name"]
	}
	return t.texts[optionKey(inputKey(f, a, name), text)]
}

// rowOption is the translation of a key, or of the label that the input shows for it.
func (t *Translator) rowOption(in *Input, key any) string {
	from := in.OptionsFrom
	if from.Label != "" && len(t.texts) > 0 && from.Label != t.stock().labels[from.Table] {
		return t.stock().texts[t.rowLabel(in, key)]
	}
	return t.texts[rowKey(from.Table, key)]
}

// presetName is the translation of a preset's name, or "".
func (t *Translator) presetName(framework, id string) string {
	if f := t.book.Framework(framework); f != nil && f.Preset(id) != nil {
		return t.texts[presetKey(f, f.Preset(id))+".name"]
	}
	return ""
}
