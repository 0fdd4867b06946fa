package rulebook

// The refusals that the runtime makes by itself. A locale translates each under its own text.
const (
	RefusalNoRoom    = "There is no room in {list}, which holds at most {max}."
	RefusalSheetFull = "This is more than one sheet can hold, which is {max} MiB."
)

// ownTranslations are those that every rulebook has, by language.
var ownTranslations = map[string]map[string]string{"fr": {
	RefusalNoRoom:    "Il n’y a plus de place dans {list} : le maximum est de {max}.",
	RefusalSheetFull: "C’est plus que ne peut contenir une fiche, soit {max} Mio.",
}}

// refusals adds the runtime's own. A locale needs only those that ordinary play can meet.
func (p *phrases) refusals() {
	limited := false
	for _, f := range p.book.Frameworks {
		for _, c := range f.Collections.All() {
			limited = limited || c.Max != nil
		}
	}
	p.list = append(p.list,
		Phrase{Key: RefusalNoRoom, Source: RefusalNoRoom, Unseen: !limited, Closed: true},
		Phrase{Key: RefusalSheetFull, Source: RefusalSheetFull, Unseen: true, Closed: true})
}
