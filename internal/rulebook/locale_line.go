package rulebook

import (
	"cmp"
	"maps"
	"slices"

	"fabled.example/fabledc/ledger"
)

// Sentences is a line in the reader's language, the names of its Mentions included. f and a are those of the
// line's entry, and are nil if the rulebook has them no longer. typed are texts that a player is known to have
// written, which stay as they are. A sentence keeps its stored template where the rulebook has reworded it
// since, or where its translation needs a value that it did not store.
func (t *Translator) Sentences(f *Framework, a *Action, line ledger.Line, typed ...any) ledger.Line {
	if len(t.texts) == 0 || f == nil || a == nil {
		return line
	}
	translated := make(ledger.Line, len(line))
	for i, sentence := range line {
		made := ledger.Sentence{Template: t.template(f, a, sentence), Values: slices.Clone(sentence.Values)}
		for j, member := range sentence.Values {
			if mentions, isElement := sentence.Mentions.Get(member.Key); isElement {
				made.Mentions.Set(member.Key, t.mentions(mentions))
			} else if text, isText := member.Value.(string); !isText || !slices.Contains(typed, any(text)) {
				made.Values[j].Value = t.loggedValue(f, a, member)
			}
		}
		translated[i] = made
	}
	return translated
}

// Typed lists those of an entry's open inputs that its player wrote freely.
func (t *Translator) Typed(f *Framework, a *Action, entry *ledger.Entry) (texts []any) {
	for name, value := range entry.Inputs.All() {
		in, exists := a.Inputs.Get(name)
		isOpen := exists && !entry.SecretInputs.Has(name)
		text, isText := value.(string)
		if isOpen && isText && in.isFreeText() && t.InputValue(f, a, name, text) == text {
			texts = append(texts, text)
		}
	}
	return texts
}

// Name is what a reader calls an element of a Framework, which the rulebook may have no longer.
func (t *Translator) Name(framework, name string) string {
	if f := t.book.Framework(framework); f != nil {
		return Show(t.FieldValue(f, "name", name))
	}
	return name
}

func (t *Translator) mentions(stored []ledger.Mention) []ledger.Mention {
	mentions := slices.Clone(stored)
	for i, m := range stored {
		mentions[i].Name = t.Name(m.Framework, m.Name)
		if m.Moved != nil {
			mentions[i].Moved = &t.mentions([]ledger.Mention{*m.Moved})[0]
		}
	}
	return mentions
}

func (t *Translator) template(f *Framework, a *Action, sentence ledger.Sentence) string {
	var template string
	if sentence.Reported {
		template = t.texts[sentence.Template]
	} else if sentence.Template == a.Log {
		template = t.texts[actionKey(f, a)+".log"]
	}
	names, _ := Placeholders(template)
	if slices.ContainsFunc(names, func(name string) bool { return !sentence.Values.Has(name) }) {
		return sentence.Template
	}
	return cmp.Or(template, sentence.Template)
}

func (t *Translator) loggedValue(f *Framework, a *Action, member ledger.Member) any {
	in, isInput := a.Inputs.Get(member.Key)
	switch {
	case isInput && in.TakesElements() && in.OptionsFrom.Collection != "":
		collection, _ := f.Collections.Get(in.OptionsFrom.Collection)
		return t.replace("", member.Value, func(_ string, name any) string { return t.memberName(collection, Show(name)) })
	case isInput && !in.TakesElements():
		return t.InputValue(f, a, member.Key, member.Value)
	case !isInput && f.Field(member.Key) != nil:
		return t.FieldValue(f, member.Key, member.Value)
	}
	return t.replace("", member.Value, func(_ string, value any) string { return numbered(value, t.anyStock) })
}

// memberName translates the name of a member as the first of its possible Frameworks does, or gives "".
func (t *Translator) memberName(collection *Collection, name string) string {
	for _, id := range collection.Frameworks {
		if translated := t.Name(id, name); translated != name {
			return translated
		}
	}
	return ""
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
