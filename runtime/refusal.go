package runtime

import (
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A Refusal is a "no" in words for the player: a rule's own, or the runtime's where something is full.
type Refusal struct {
	// Message is in the rulebook's own words. The runtime's refusals name a collection as the rules do.
	Message string

	template string // of one of the runtime's own
	values   ledger.Object
}

// A listName is a collection's name among a refusal's values. Players read its label.
type listName struct {
	owner *rulebook.Framework
	name  string
}

func (l listName) String() string { return l.name }

func refusal(template string, values ...ledger.Member) *Refusal {
	message := rulebook.LineText(ledger.Line{{Template: template, Values: values}})
	return &Refusal{Message: message, template: template, values: values}
}

func noRoom(owner *rulebook.Framework, list string, most int) *Refusal {
	return refusal(rulebook.RefusalNoRoom,
		ledger.Member{Key: "list", Value: listName{owner, list}}, ledger.Member{Key: "max", Value: most})
}

func sheetFull() *Refusal {
	return refusal(rulebook.RefusalSheetFull, ledger.Member{Key: "max", Value: rulebook.MaxSheetBytes >> 20})
}

func (r *Refusal) Error() string { return r.Message }

// Text gives the refusal as a player reads it in the translator's language. With nil it gives the Message.
func (r *Refusal) Text(words *rulebook.Translator) string {
	if words == nil {
		return r.Message
	}
	if r.template == "" {
		return words.Refusal(r.Message)
	}
	return rulebook.Fill(words.Refusal(r.template), func(name string) string {
		value, _ := r.values.Get(name)
		if list, ok := value.(listName); ok {
			return words.Field(list.owner, list.name)
		}
		return rulebook.Show(value)
	})
}
