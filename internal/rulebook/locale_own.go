package rulebook

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
)

// The texts that the runtime adds to a rulebook's. A locale translates each under its own text.
const (
	RefusalNoRoom       = "There is no room in {list}, which holds at most {max}."
	RefusalSheetFull    = "This is more than one sheet can hold, which is {max} MiB."
	RefusalInsideItself = "Nothing can be put inside itself."

	someone = "Someone"
)

// ownTranslations are those that every rulebook has, by language.
var ownTranslations = map[string]map[string]string{"fr": {
	RefusalNoRoom:       "Il n’y a plus de place dans {list} : le maximum est de {max}.",
	RefusalSheetFull:    "C’est plus que ne peut contenir une fiche, soit {max} Mio.",
	RefusalInsideItself: "Rien ne peut être rangé à l’intérieur de soi-même.",
	someone:             "Quelqu’un",
}}

// own adds the runtime's texts. A locale needs only those that ordinary play of this rulebook can meet.
func (p *phrases) own() {
	needed := func(test func(*Framework) bool) bool { return slices.ContainsFunc(p.book.Frameworks, test) }
	add := func(text string, needed bool) {
		p.list = append(p.list, Phrase{Key: text, Source: text, Unseen: !needed, Closed: true})
	}
	add(RefusalNoRoom, needed((*Framework).canFillUp))
	add(RefusalSheetFull, false)
	add(RefusalInsideItself, false)
	add(someone, needed((*Framework).canHideNames))
}

func (f *Framework) canFillUp() bool {
	hasMax := func(list ordered.Pair[*Collection]) bool { return list.Value.Max != nil }
	return slices.ContainsFunc(f.Collections, hasMax) || slices.ContainsFunc(f.Refs, hasMax)
}

func (f *Framework) canHideNames() bool {
	isTarget := func(in ordered.Pair[*Input]) bool { return in.Value.IsTarget() }
	targets := func(a *Action) bool { return slices.ContainsFunc(a.Inputs, isTarget) }
	return f.MayBeSeen() || len(f.Refs)+len(f.Secret) > 0 || slices.ContainsFunc(f.Actions, targets)
}
