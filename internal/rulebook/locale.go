package rulebook

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/language"
)

// A Translator gives a rulebook's texts in one language, and the source text where
// that has none. It changes no stored value, and is safe for concurrent use.
type Translator struct {
	book     *Rulebook
	language string
	texts    map[string]string
	stock    func() *stock
	layouts  sync.Map // a layout's root, to its translation
}

// Translator returns the one that best suits a reader, or else that of the rulebook's own
// language. Each preference is a language tag or an Accept-Language header; earlier ones win.
func (b *Rulebook) Translator(preferences ...string) *Translator {
	all, matcher := b.translators()
	if matcher == nil {
		return all[0]
	}
	_, i := language.MatchStrings(matcher, preferences...)
	return all[i]
}

// newTranslators makes one for each of the Languages and, if those are several, the means to choose among them.
func (b *Rulebook) newTranslators() (all []*Translator, matcher language.Matcher) {
	names := b.Languages()
	for _, name := range names {
		t := &Translator{book: b, language: name, texts: b.Translations(name)}
		t.stock = sync.OnceValue(t.newStock)
		all = append(all, t)
	}
	if len(all) > 1 {
		matcher = language.NewMatcher(mapped(names, language.Make))
	}
	return all, matcher
}

// Languages lists the tags of the rulebook's languages, its own first.
func (b *Rulebook) Languages() []string {
	own := cmp.Or(b.Locale, "en")
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Locales)), func(name string) bool { return name == own })
	return append([]string{own}, others...)
}

// Translations returns a language's texts by key. A regional
// language has those of the general one where it has none: fr-CA those of fr.
func (b *Rulebook) Translations(name string) map[string]string {
	texts := map[string]string{}
	if parent := language.Make(name).Parent(); !parent.IsRoot() {
		texts = b.Translations(parent.String())
	}
	maps.Copy(texts, ownTranslations[name])
	maps.Copy(texts, b.Locales[name])
	return texts
}

// Language is the tag of the language that t writes.
func (t *Translator) Language() string { return t.language }

func (t *Translator) text(key, source string) string { return cmp.Or(t.texts[key], source) }

// A Wording is what a reader sees of one thing. Name is a section's title, and an input's label.
type Wording struct{ Name, Description string }

func (t *Translator) wording(key, nameKey, name, description string) Wording {
	if len(t.texts) == 0 {
		return Wording{name, description}
	}
	return Wording{t.text(key+"."+nameKey, name), t.text(key+".description", description)}
}

// Rulebook words the rulebook itself.
func (t *Translator) Rulebook() Wording {
	return t.wording(rulebookKey, "name", t.book.Name, t.book.Description)
}

// Framework words a Framework.
func (t *Translator) Framework(f *Framework) Wording {
	return t.wording(f.ID, "name", f.Name, f.Description)
}

// Section words a step of the wizard.
func (t *Translator) Section(f *Framework, s *Section) Wording {
	return t.wording(dotted(f.ID, "sections", s.ID), "title", s.Title, s.Description)
}

// Action words an action.
func (t *Translator) Action(f *Framework, a *Action) Wording {
	return t.wording(actionKey(f, a), "name", a.Name, a.Description)
}

// Preset words a preset.
func (t *Translator) Preset(f *Framework, p *Preset) Wording {
	return t.wording(presetKey(f, p), "name", p.Name, p.Description)
}

// Input words an input of an action or, where a is nil, of the constructor.
func (t *Translator) Input(f *Framework, a *Action, name string) Wording {
	in, ok := f.InputsOf(a).Get(name)
	if !ok {
		return Wording{Name: Humanize(name)}
	}
	return t.wording(inputKey(f, a, name), "label", inputLabel(name, in), in.Description)
}

// LedgerFunction names a ledger function.
func (t *Translator) LedgerFunction(f *Framework, l *LedgerFunction) string {
	return t.text(dotted(f.Owner(l.Trait), "ledgerFunctions", l.ID, "name"), l.Name)
}

// Invariant names an invariant.
func (t *Translator) Invariant(f *Framework, i *Invariant) string {
	return t.text(dotted(f.Owner(i.Trait), "invariants", i.ID, "name"), i.Name)
}

// Field labels a field, a slot, a collection, or a field's property such as gear.weight.
func (t *Translator) Field(f *Framework, path string) string {
	if text := t.texts[fieldKey(f, path)]; text != "" {
		return text
	}
	label := f.fieldLabel(path)
	if in, ok := f.Inputs.Get(path); ok && inputLabel(path, in) == label {
		return t.Input(f, nil, path).Name
	}
	return label
}

// Refusal translates the message of a refusal, if its rule gives it as a literal.
func (t *Translator) Refusal(message string) string { return t.text(message, message) }

// Someone is what a sentence calls an element that its reader may not name.
func (t *Translator) Someone() string { return t.text(someone, someone) }

// Layout is [Framework.Layout] with each title, text, label and alt translated.
// A node that has no label is given none.
func (t *Translator) Layout(f *Framework, frame string) *Node {
	root := f.Layout(frame)
	if root == nil || len(t.texts) == 0 {
		return root
	}
	translated, ok := t.layouts.Load(root)
	if !ok {
		translated, _ = t.layouts.LoadOrStore(root, t.layout(f, frame))
	}
	return translated.(*Node)
}

func (t *Translator) layout(f *Framework, frame string) *Node {
	var tabs []*Node
	if f.isDefault(frame) {
		tabs = mapped(f.Tabs, func(tab *Frame) *Node { return t.node(f, *tab.tab(), false) })
	}
	return withTabs(t.node(f, *f.ownLayout(frame), len(f.Frames) == 0), tabs)
}

func (t *Translator) node(f *Framework, n Node, generated bool) *Node {
	switch {
	case !generated:
		for _, text := range []*string{&n.Title, &n.Text, &n.Label, &n.Alt} {
			*text = t.text(*text, *text)
		}
	case n.Label != "":
		n.Label = t.Field(f, n.Field)
	case n.Title != "":
		n.Title = t.Field(f, cmp.Or(n.Children[0].Slot, n.Children[0].Collection, n.Children[0].Refs))
	}
	n.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		n.Children[i] = t.node(f, *child, generated)
	}
	return &n
}
