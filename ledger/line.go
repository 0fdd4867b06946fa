package ledger

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
)

// A Line is what an action says in the table's log. It is kept as templates
// and values, so that each reader can have it in their language.
type Line []Sentence

// A Sentence is an action's log template, or one that its rule reported.
type Sentence struct {
	Template string  `json:"template"`
	Values   Object  `json:"values,omitempty"` // one for each placeholder; for an element, its name
	Reported bool    `json:"reported,omitzero"`
	Secret   Secrecy `json:"secret,omitzero"`
	// Mentions are the elements behind the names, by placeholder. It leaves out an
	// element that every reader of the sentence may read.
	Mentions ordered.Map[[]Mention] `json:"mentions,omitempty"`
}

// A Mention is an element in a sentence, as the action left it.
type Mention struct {
	Sheet     string  `json:"sheet"`
	Element   ID      `json:"element"`
	Secret    Secrecy `json:"secret,omitzero"`
	Name      string  `json:"name"`
	Framework string  `json:"framework,omitempty"` // by which the name is translated
	// Moved is what the element became, if the action moved it to another sheet.
	Moved *Mention `json:"moved,omitzero"`
}

// Mentioned lists the sheets of the line's Mentions, each once.
func (l Line) Mentioned() (sheets []string) {
	for _, sentence := range l {
		for _, mentions := range sentence.Mentions.All() {
			for _, first := range mentions {
				for m := &first; m != nil; m = m.Moved {
					sheets = append(sheets, m.Sheet)
				}
			}
		}
	}
	slices.Sort(sheets)
	return slices.Compact(sheets)
}

// Naming returns the line for one reader, with someone in place of each element that they may not name.
// The result has no Mentions.
func (l Line) Naming(mayName func(Mention) bool, someone string) Line {
	name := func(first Mention) any {
		for m := &first; m != nil; m = m.Moved {
			if mayName(*m) {
				return m.Name
			}
		}
		return someone
	}
	named := slices.Clone(l)
	for i, sentence := range l {
		values := slices.Clone(sentence.Values)
		for placeholder, mentions := range sentence.Mentions.All() {
			names := make([]any, len(mentions))
			for j, m := range mentions {
				names[j] = name(m)
			}
			stored, _ := values.Get(placeholder)
			if _, isList := stored.([]any); isList || len(names) != 1 {
				values.Set(placeholder, names)
			} else {
				values.Set(placeholder, names[0])
			}
		}
		named[i].Values, named[i].Mentions = values, nil
	}
	return named
}
