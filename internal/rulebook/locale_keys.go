package rulebook

import (
	"cmp"
	"slices"
	"strings"
)

// A Phrase is a text of the rulebook that a locale may translate.
type Phrase struct {
	Key    string // a dotted id, or Source itself
	Source string
	// Unseen says that no player reads it, so that a locale need not have it.
	Unseen bool

	// A template is filled from this Framework: an action's log if Action is set, else a layout's text.
	Framework *Framework
	Action    *Action
	// The note of an input's options is filled from this table.
	Table *Table
	// Closed says that a translation may name only the placeholders of Source.
	Closed bool
}

const rulebookKey = "rulebook"

func dotted(parts ...string) string { return strings.Join(parts, ".") }

func actionKey(f *Framework, a *Action) string { return f.Owner(a.Trait) + ".actions." + a.ID }

func fieldKey(f *Framework, path string) string { return f.Owner(f.Lender(path)) + ".fields." + path }

func presetKey(f *Framework, p *Preset) string { return dotted(f.Owner(p.Trait), "content", p.ID) }

// inputKey is for an action's input or, where a is nil, the constructor's.
func inputKey(f *Framework, a *Action, name string) string {
	if a == nil {
		return dotted(f.ID, "inputs", name)
	}
	return dotted(actionKey(f, a), "inputs", name)
}

func optionKey(owner, option string) string { return owner + ".options." + option }

func rowKey(table string, key any) string { return dotted("tables", table, Show(key)) }

// Phrases lists every text of the model that can be translated, in the order of its
// files. The texts in rules are the compiler's to add. A key may come more than once.
func (b *Rulebook) Phrases() []Phrase {
	p := b.newPhrases()
	p.names = b.cellNames()
	p.all()
	return p.list
}

type phrases struct {
	book   *Rulebook
	list   []Phrase
	unseen bool
	labels map[string]string // for each table that gives options, its label column or ""
	shown  map[string]bool   // the columns that options show, each after its table's id and a dot
	names  map[string]bool   // see cellNames

	visitStock func(found stockText, same string) // if it is set, it hears the stock texts in place of list
}

func (b *Rulebook) newPhrases() *phrases {
	return &phrases{book: b, labels: map[string]string{}, shown: map[string]bool{}}
}

func (p *phrases) all() {
	p.wording(rulebookKey, p.book.Name, p.book.Description)
	for _, f := range p.book.Frameworks {
		p.framework(f)
	}
	for _, t := range p.book.Tables {
		p.table(t)
		p.cells(t)
	}
	p.own()
}

func (p *phrases) add(key, source string) { p.template(key, source, nil, nil) }

func (p *phrases) template(key, source string, f *Framework, a *Action) {
	if source != "" {
		p.list = append(p.list, Phrase{Key: key, Source: source, Unseen: p.unseen, Framework: f, Action: a})
	}
}

func (p *phrases) wording(key, name, description string) {
	p.add(key+".name", name)
	p.add(key+".description", description)
}

func (p *phrases) framework(f *Framework) {
	p.wording(f.ID, f.Name, f.Description)
	for _, s := range f.Sections {
		p.add(dotted(f.ID, "sections", s.ID, "title"), s.Title)
		p.add(dotted(f.ID, "sections", s.ID, "description"), s.Description)
	}
	p.inputs(f, nil)
	for _, preset := range f.Content {
		p.wording(presetKey(f, preset), preset.Name, preset.Description)
	}
	for name, start := range f.Starts.All() {
		text, _ := start.(string)
		p.addStock(text, inputKey(f, nil, name), "", false)
	}
	for name, t := range f.Fields.All() {
		p.add(fieldKey(f, name), f.fieldLabel(name))
		var listed []any
		if in, ok := f.Inputs.Get(name); ok && in.Type != nil && !in.Hidden {
			listed = in.listed()
		}
		p.fieldParts(fieldKey(f, name), t, listed)
	}
	for _, name := range slices.Concat(f.ChildFrameworks.Keys(), f.Collections.Keys(), f.Refs.Keys()) {
		p.add(fieldKey(f, name), Humanize(name))
	}
	for _, a := range f.Actions {
		p.wording(actionKey(f, a), a.Name, a.Description)
		p.template(actionKey(f, a)+".log", a.Log, f, a)
		p.inputs(f, a)
	}
	for _, l := range f.LedgerFunctions {
		p.add(dotted(f.Owner(l.Trait), "ledgerFunctions", l.ID, "name"), l.Name)
	}
	for _, i := range f.Invariants {
		p.add(dotted(f.Owner(i.Trait), "invariants", i.ID, "name"), i.Name)
	}
	for _, frame := range f.Drawn() {
		p.add(frame.Title, frame.Title)
		p.layout(f, frame.Layout)
	}
}

func (p *phrases) inputs(f *Framework, a *Action) {
	for name, in := range f.InputsOf(a).All() {
		key := inputKey(f, a, name)
		p.unseen = in.Hidden
		p.add(key+".label", inputLabel(name, in))
		p.add(key+".description", in.Description)
		if in.OptionsFrom != nil {
			p.optionsFrom(in)
		}
		spelt := in.OptionsFrom == nil || in.IsComputed() && in.OptionsFrom.Table == ""
		if spelt && in.Type != nil && in.Type.Kind != FrameworkRef && in.Fields == nil {
			p.options(key, in.listed(), nil)
		}
	}
	p.unseen = false
	p.startingTexts(f, a)
}

func (p *phrases) optionsFrom(in *Input) {
	from := in.OptionsFrom
	p.labels[from.Table] = cmp.Or(p.labels[from.Table], from.Label)
	columns, _ := Placeholders(from.Note)
	for _, column := range append(columns, from.Label) {
		p.shown[dotted(from.Table, column)] = true
	}
	if from.Note != "" {
		unseen := p.unseen || !hasWords(from.Note)
		p.list = append(p.list, Phrase{Key: from.Note, Source: from.Note, Unseen: unseen, Table: p.book.optionsTable(in)})
	}
}

func (p *phrases) options(key string, values, except []any) {
	for _, value := range values {
		if text, ok := value.(string); ok && !slices.Contains(except, value) {
			p.add(optionKey(key, text), text)
		}
	}
}

// fieldParts adds a field's properties, and the literals that its input has not listed already.
func (p *phrases) fieldParts(key string, t *Type, listed []any) {
	if t == nil {
		return
	}
	p.options(key, t.Literals, listed)
	p.fieldParts(key, t.Item, listed)
	for name, property := range t.Properties.All() {
		p.add(dotted(key, name), Humanize(name))
		p.fieldParts(dotted(key, name), property, nil)
	}
}

func (p *phrases) layout(f *Framework, n *Node) {
	if n == nil {
		return
	}
	for _, text := range []string{n.Title, n.Label, n.Alt} {
		p.add(text, text)
	}
	p.unseen = !hasWords(n.Text)
	p.template(n.Text, n.Text, f, nil)
	p.unseen = false
	for _, child := range n.Children {
		p.layout(f, child)
	}
}

func hasWords(template string) bool {
	return strings.TrimSpace(Fill(template, func(string) string { return "" })) != ""
}

// table adds the keys that are words, and any that an input shows by a label.
func (p *phrases) table(t *Table) {
	kind := t.KeyType()
	labels := t.Column(p.labels[t.ID])
	for row, key := range t.Keys() {
		if labels != nil && labels[row] != nil {
			p.add(rowKey(t.ID, key), Show(labels[row]))
		} else if kind.Base() == "string" {
			p.add(rowKey(t.ID, key), Show(key))
		}
	}
}

// InputsOf gives an action's inputs or, for nil, the constructor's.
func (f *Framework) InputsOf(a *Action) Inputs {
	if a == nil {
		return f.Inputs
	}
	return a.Inputs
}

func inputLabel(name string, in *Input) string { return cmp.Or(in.Label, Humanize(name)) }

// feeder is the input by which a player gives a field its value, or nil.
func (f *Framework) feeder(field string) *Input {
	if in, ok := f.Editable.Get(field); ok {
		return in
	}
	in, _ := f.Inputs.Get(field)
	return in
}

// fieldLabel names a field, a slot, a collection, or a property such as gear.weight.
func (f *Framework) fieldLabel(path string) string {
	if in := f.feeder(path); in != nil {
		return inputLabel(path, in)
	}
	return Humanize(path[strings.LastIndexByte(path, '.')+1:])
}

// CheckNote holds the translation of a note to the rules of its source.
func (b *Rulebook) CheckNote(t *Table, note string) []Mistake {
	return b.mistakes(func(c *checker) { c.note(t, note, Spot{}) })
}

// CheckText holds the translation of a layout's text to the rules of its source.
func (b *Rulebook) CheckText(f *Framework, text string) []Mistake {
	return b.mistakes(func(c *checker) { c.placeholders(text, Spot{Framework: f}) })
}

func (b *Rulebook) mistakes(check func(*checker)) (found []Mistake) {
	c := &checker{Rulebook: b}
	check(c)
	for _, p := range c.problems {
		found = append(found, Mistake{Code: p.Code, Message: p.Message, Hint: p.Hint, Near: p.Near})
	}
	return found
}
