package rulebook

import (
	"cmp"
	"maps"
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
		options[i].Label = cmp.Or(t.option(f, a, name, option.Value), option.Label) + t.note(in, i)
	}
	return options
}

// Option words a text that an input's function or field gave as an option.
func (t *Translator) Option(f *Framework, a *Action, name, value string) Option {
	in, _ := f.InputsOf(a).Get(name)
	label := Show(t.InputValue(f, a, name, value))
	if table := t.book.optionsTable(in); table != nil && table.Find(value) >= 0 {
		label = cmp.Or(t.option(f, a, name, value), t.rowLabel(in, value), value) + t.note(in, table.Find(value))
	}
	return Option{value, label}
}

// note gives what follows the label of the option for a table's row: nothing where it would show an empty cell.
func (t *Translator) note(in *Input, row int) string {
	table := t.book.optionsTable(in)
	if table == nil || in.OptionsFrom.Note == "" {
		return ""
	}
	cells, whole := table.Row(row), true
	note := Fill(t.text(in.OptionsFrom.Note, in.OptionsFrom.Note), func(column string) string {
		cell, _ := cells.Get(column)
		whole = whole && cell != nil
		return Show(cell)
	})
	if !whole {
		return ""
	}
	return " (" + note + ")"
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
	return t.replace(name, value, func(name string, value any) string { return t.option(f, a, name, value) })
}

// FieldValue is InputValue for a field, or for a property such as gear.kind. It knows the field's own
// options, those of the inputs of that name, and tables' keys unless players type the field themselves.
// A key that a player picked by its row's label is shown by that label.
func (t *Translator) FieldValue(f *Framework, path string, value any) any {
	picked := f.labelledFeeder(path)
	if len(t.texts) == 0 && picked == nil {
		return value
	}
	return t.replace(path, value, func(path string, value any) string {
		text, isText := value.(string)
		if isText && t.texts[optionKey(fieldKey(f, path), text)] != "" {
			return t.texts[optionKey(fieldKey(f, path), text)]
		}
		if option := t.option(f, nil, path, value); option != "" {
			return option
		}
		for _, a := range f.Actions {
			if option := t.option(f, a, path, value); option != "" {
				return option
			}
		}
		if in := f.feeder(path); in != nil && !in.Hidden {
			return t.rowLabel(picked, value)
		}
		return t.anyRow(path, value)
	})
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
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = t.replace(path, item, translate)
		}
		return items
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
	case in.OptionsFrom != nil:
		return t.texts[rowKey(in.OptionsFrom.Table, value)]
	case !isText:
		return ""
	case in.Fields != nil:
		return t.Field(f, text)
	case in.Type.Kind == FrameworkRef:
		return t.texts[text+".name"]
	}
	return t.texts[optionKey(inputKey(f, a, name), text)]
}

// presetName is the translation of a preset's name, or "".
func (t *Translator) presetName(framework, id string) string {
	if f := t.book.Framework(framework); f != nil && f.Preset(id) != nil {
		return t.texts[presetKey(f, f.Preset(id))+".name"]
	}
	return ""
}

// anyRow is the translation of a text in the first table that has it as a key, or "".
func (t *Translator) anyRow(_ string, value any) string {
	if _, isText := value.(string); isText {
		for _, table := range t.book.Tables {
			if text := t.texts[rowKey(table.ID, value)]; text != "" {
				return text
			}
		}
	}
	return ""
}

// Sentences is a line in the reader's language. f and a are those of the line's entry, and are
// nil if the rulebook has them no longer. A sentence keeps its stored template where the
// rulebook has reworded it since, or where its translation needs a value that it did not store.
func (t *Translator) Sentences(f *Framework, a *Action, line ledger.Line) ledger.Line {
	if len(t.texts) == 0 || f == nil || a == nil {
		return line
	}
	translated := make(ledger.Line, len(line))
	for i, sentence := range line {
		translated[i] = ledger.Sentence{Template: t.template(f, a, sentence), Values: slices.Clone(sentence.Values)}
		for j, member := range sentence.Values {
			translated[i].Values[j].Value = t.loggedValue(f, a, member)
		}
	}
	return translated
}

// Said writes a refusal or a summary that has values. a is nil outside an action.
func (t *Translator) Said(f *Framework, a *Action, line ledger.Line) string {
	return LineText(t.Sentences(f, cmp.Or(a, new(Action)), line))
}

func (t *Translator) template(f *Framework, a *Action, sentence ledger.Sentence) string {
	var template string
	if sentence.Reported {
		template = t.texts[sentence.Template]
	} else if sentence.Template == a.Log {
		template = t.texts[actionKey(f, a)+".log"]
	}
	names, _ := Placeholders(template)
	for _, name := range names {
		if _, stored := sentence.Values.Get(name); !stored {
			return sentence.Template
		}
	}
	return cmp.Or(template, sentence.Template)
}

func (t *Translator) loggedValue(f *Framework, a *Action, member ledger.Member) any {
	if _, isInput := a.Inputs.Get(member.Key); isInput {
		return t.InputValue(f, a, member.Key, member.Value)
	}
	if f.Field(member.Key) != nil {
		return t.FieldValue(f, member.Key, member.Value)
	}
	return t.replace("", member.Value, t.anyRow)
}

// LogNames lists the values that a line stores for an action's own log: those that its template
// names, then those of its translations. A translation that breaks the log rules adds none.
func (b *Rulebook) LogNames(f *Framework, a *Action) []string {
	if a.Log == "" {
		return nil
	}
	templates := []string{a.Log}
	for _, name := range slices.Sorted(maps.Keys(b.Locales)) {
		if template := b.Locales[name][actionKey(f, a)+".log"]; f.CheckLog(a, template, nil) == nil {
			templates = append(templates, template)
		}
	}
	var names []string
	for _, template := range templates {
		placeholders, _ := Placeholders(template)
		for _, name := range placeholders {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
