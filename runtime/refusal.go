package runtime

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A Refusal is a "no" in words for the player: a rule's own, or the runtime's where something is full.
type Refusal struct {
	// Message is in the rulebook's own words. The runtime's refusals name a collection as the rules do.
	Message string

	template string // of one of the runtime's own
	values   ledger.Object

	line   ledger.Line // of a rule's that has values. An element that the caller does not see has no name in it
	owner  *rulebook.Framework
	action *rulebook.Action // both are empty outside an action
}

// refuse takes the message as a template only if values come with it.
func (r *run) refuse(message string, given any) error {
	if given == nil {
		return sandbox.Refusal(&Refusal{Message: diag.Printable(message)})
	}
	values := given.(ledger.Object)
	if err := r.checkSentence(message, values); err != nil {
		return err
	}
	refusal := &Refusal{owner: new(rulebook.Framework), action: new(rulebook.Action)}
	if r.role == binding.Action {
		refusal.owner, refusal.action = r.actor.kind.Framework, r.action.Action
	}
	names, _ := rulebook.Placeholders(message)
	sentence := r.fill(ledger.Sentence{Template: message, Values: values, Reported: true}, names)
	for _, mentions := range sentence.Mentions.All() {
		for i, m := range mentions {
			mentions[i].Moved = nil // as no move is kept
			if !r.callerSees(m) {
				mentions[i].Name = ""
			}
		}
	}
	refusal.line = ledger.Line{sentence}
	if err := checkLineBytes(refusal.line); err != nil {
		return err
	}
	refusal.Message = rulebook.LineText(named(refusal.line, r.model.Translator()))
	return sandbox.Refusal(refusal)
}

func named(line ledger.Line, words *rulebook.Translator) ledger.Line {
	return line.Naming(func(m ledger.Mention) bool { return m.Name != "" }, words.Someone())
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

func (r *Refusal) Error() string { return r.Message }

// Parts gives [Refusal.Text] in pieces, where a rule refused with values. Otherwise, or with nil, it gives none.
func (r *Refusal) Parts(words *rulebook.Translator) []rulebook.Part {
	if words == nil || r.line == nil {
		return nil
	}
	return rulebook.LineParts(named(words.Sentences(r.owner, r.action, r.line), words))
}

// Text gives the refusal as a player reads it in the translator's language. With nil it gives the Message.
func (r *Refusal) Text(words *rulebook.Translator) string {
	if words == nil {
		return r.Message
	}
	if r.line != nil {
		return rulebook.LineText(named(words.Sentences(r.owner, r.action, r.line), words))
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
