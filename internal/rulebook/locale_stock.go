package rulebook

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Stock texts are those that a rulebook supplies as values: the cells of its tables, the parameters of its presets
// and its defaults. A locale translates each under its own text. A stored text keeps no note of where it came from,
// so it is recognised by its words, and where players can type it is recognised only in the place that it was made for.

// A stockText is one such text in one place.
type stockText struct {
	text  string
	place string // an input's key, or a column's name
}

// A stock is a translator's index of them.
type stock struct {
	texts  map[string]string
	places map[stockText]bool
	keys   map[string]string // the translations of tables' keys, each from the first table that has one
	labels map[string]string // by table, the column that its keys' translations stand for
}

// addStock lists a text, unless the phrase with the key same translates it already.
func (p *phrases) addStock(text, place, same string, unseen bool) {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return
	}
	if p.visitStock != nil {
		p.visitStock(stockText{text, place}, same)
	} else if same == "" {
		p.list = append(p.list, Phrase{Key: text, Source: text, Unseen: unseen || p.names[PlainKey(text)]})
	}
}

// cellNames lists the keys that have their own entries, and the names of fields, which a cell may hold for a rule to read.
func (b *Rulebook) cellNames() map[string]bool {
	names := map[string]bool{}
	for _, t := range b.Tables {
		if t.Columns != nil && t.KeyType().Base() == "string" {
			for _, key := range texts(t.Keys()) {
				names[key] = true
			}
		}
	}
	for _, f := range b.Frameworks {
		for name := range f.Fields.All() {
			names[name] = true
		}
	}
	return names
}

// startingTexts adds what free texts start as. The names of characters need no translation.
func (p *phrases) startingTexts(f *Framework, a *Action) {
	for name, in := range f.InputsOf(a).All() {
		if !in.isFreeText() {
			continue
		}
		place, unseen := inputKey(f, a, name), in.Hidden || a == nil && name == "name" && f.ElementType == "character"
		text, _ := in.DefaultValue.(string)
		p.addStock(text, place, "", unseen)
		for i := 0; a == nil && i < len(f.Content); i++ {
			preset, same := f.Content[i], ""
			text, _ := preset.Parameters[name].(string)
			if text == preset.Name {
				same = presetKey(f, preset) + ".name"
			}
			p.addStock(text, place, same, unseen)
		}
	}
}

// cells adds the texts of a table, each once for its column.
func (p *phrases) cells(t *Table) {
	keys := t.Keys()
	for i, column := range t.Columns {
		name, kind := column.Key, column.Value
		if name == t.Key || kind.Base() != "string" || kind.Table != "" || kind.Presets != "" {
			continue
		}
		unseen, added := !p.mayShow(t, name, kind), map[any]bool{}
		for row, cells := range t.Rows {
			same := ""
			if name == p.labels[t.ID] {
				same = rowKey(t.ID, keys[row])
			}
			items, isList := cells[i].([]any)
			if !isList {
				items = cells[i : i+1]
			}
			for _, item := range items {
				if text, isText := item.(string); isText && !added[item] {
					added[item] = true
					p.addStock(text, name, same, unseen)
				}
			}
		}
	}
}

// mayShow reports whether a column's cells can reach a player: an option shows them, or a rule names the column.
// Rules mostly only test a cell that is one of a few, so that counts where a field of plain text has the column's name.
func (p *phrases) mayShow(t *Table, column string, kind ColumnType) bool {
	if p.shown[dotted(t.ID, column)] {
		return true
	}
	if kind.OneOf == nil {
		return p.book.Code != nil && strings.Contains(p.book.Code.Script, column)
	}
	return slices.ContainsFunc(p.book.Frameworks, func(f *Framework) bool {
		field := f.Field(column)
		return field != nil && field.One().Kind == String && field.One().Literals == nil
	})
}

func (in *Input) isFreeText() bool {
	return in.Type != nil && in.Type.Kind == String && in.OptionsFrom == nil && in.listed() == nil
}

// isTyped reports whether players write a field themselves, going by the inputs that have its name.
func (f *Framework) isTyped(field string) bool {
	asks := func(inputs Inputs) bool {
		in, ok := inputs.Get(field)
		return ok && !in.Hidden && in.isFreeText()
	}
	return f.Create != CreateRules && asks(f.Inputs) || asks(f.Editable) ||
		slices.ContainsFunc(f.Actions, func(a *Action) bool { return asks(a.Inputs) })
}

func (t *Translator) newStock() *stock {
	s := &stock{texts: map[string]string{}, places: map[stockText]bool{}, keys: map[string]string{}}
	for _, table := range t.book.Tables {
		for _, key := range texts(table.Keys()) {
			s.keys[key] = cmp.Or(s.keys[key], t.texts[rowKey(table.ID, key)])
		}
	}
	p := t.book.newPhrases()
	p.visitStock = func(found stockText, same string) {
		translation := cmp.Or(t.texts[found.text], t.texts[same], s.keys[found.text])
		if translation != "" {
			s.texts[found.text], s.places[found] = cmp.Or(s.texts[found.text], translation), true
		}
	}
	p.all()
	s.labels = p.labels
	return s
}

// anyStock is the translation of a value that no player typed, or "". It may be a table's key too.
func (t *Translator) anyStock(value any) string {
	text, isText := value.(string)
	if !isText || len(t.texts) == 0 {
		return ""
	}
	return cmp.Or(t.stock().keys[text], t.stock().texts[text])
}

// stockOf is the translation of a value that is stock in one of the places, or "".
func (t *Translator) stockOf(value any, places ...string) string {
	text, _ := value.(string)
	s := t.stock()
	if slices.ContainsFunc(places, func(place string) bool { return s.places[stockText{text, place}] }) {
		return s.texts[text]
	}
	return ""
}

// numbered also translates a name with a number after it, as rules tell the members of a pack apart.
func numbered(value any, translate func(any) string) string {
	if whole := translate(value); whole != "" {
		return whole
	}
	name, _ := value.(string)
	stem, hasNumber := strings.CutSuffix(strings.TrimRight(name, "0123456789"), " ")
	if !hasNumber || len(stem)+1 == len(name) {
		return ""
	}
	if translation := translate(stem); translation != "" {
		return translation + name[len(stem):]
	}
	return ""
}
