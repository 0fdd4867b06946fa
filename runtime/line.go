package runtime

import (
	"math"
	"slices"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func (r *run) report(template string, values ledger.Object) error {
	if len(r.reports) == rulebook.MaxReports {
		return faultf(rulebook.CodeBadLog, "An action may report at most %d sentences.", rulebook.MaxReports).
			advise("Gather the results, and report them in one sentence.")
	}
	if err := r.checkSentence(template, values); err != nil {
		return err
	}
	sentence := ledger.Sentence{Template: template, Values: values, Reported: true, Secret: r.toldSecrecy()}
	r.reports = append(r.reports, sentence)
	return nil
}

// checkSentence holds a report or a refusal to the log rules.
func (r *run) checkSentence(template string, values ledger.Object) error {
	var mistakes []rulebook.Mistake
	switch {
	case r.role != binding.Action:
		mistakes = rulebook.CheckFilled(template, values.Keys())
	case r.secretly:
		mistakes = r.actor.kind.CheckSecretLog(r.action.Action, template, values.Keys())
	default:
		mistakes = r.actor.kind.CheckLog(r.action.Action, template, values.Keys())
	}
	if len(mistakes) > 0 {
		m := mistakes[0]
		return &Fault{Code: m.Code, Message: m.Message, Hint: m.Hint, Near: m.Near}
	}
	for name, value := range values.All() {
		if !isShowable(value) {
			return faultf(rulebook.CodeBadLog,
				"The reported value %s must be a number, text or true/false, not %s.", name, rulebook.Quote(value)).
				advise("An element will do too, or an array of elements or of texts.")
		}
	}
	return nil
}

var allTexts = &rulebook.Type{Kind: rulebook.Array, Item: &rulebook.Type{Kind: rulebook.String}}

func isShowable(value any) bool {
	switch v := value.(type) {
	case float64:
		return !math.IsNaN(v) && !math.IsInf(v, 0)
	case string, bool, ledger.ID:
		return true
	case []any:
		return allElements(v) || allTexts.Check(v) == nil
	}
	return false
}

func allElements(list []any) bool {
	return !slices.ContainsFunc(list, func(item any) bool {
		_, isElement := item.(ledger.ID)
		return !isElement
	})
}

// line fills the action's template and those that it reported, once it has run.
func (r *run) line() (line ledger.Line, err error) {
	if r.action.Log != "" {
		own := ledger.Sentence{Template: r.action.Log, Secret: r.actor.secrecy}
		line = append(line, r.fill(own, r.action.logged))
	}
	for _, report := range r.reports {
		names, _ := rulebook.Placeholders(report.Template)
		line = append(line, r.fill(report, names))
	}
	return line, checkLineBytes(line)
}

func checkLineBytes(line ledger.Line) error {
	bytes := 0
	for _, sentence := range line {
		for _, value := range sentence.Values.All() {
			bytes += ledger.Size(value)
		}
	}
	if bytes > rulebook.MaxLineBytes {
		return faultf(rulebook.CodeBadLog,
			"An action's line may show at most %d KiB of values.", rulebook.MaxLineBytes>>10).
			advise("Report a short part of a long text.")
	}
	return nil
}

// fill keeps a value for each name: the reported one, else the input, else the field.
func (r *run) fill(s ledger.Sentence, names []string) ledger.Sentence {
	reported := s.Values
	s.Values = make(ledger.Object, 0, len(names))
	for _, name := range names {
		value, ok := reported.Get(name)
		if !ok {
			value, ok = r.values.Get(name)
		}
		switch {
		case ok:
			value = r.nameElements(&s, name, value)
		case name == "name":
			value = r.nameActor(&s)
		default:
			value = r.logged(name)
		}
		s.Values.Set(name, value)
	}
	return s
}

// nameActor gives the acting element's name, and mentions it in the sentence.
func (r *run) nameActor(s *ledger.Sentence) any {
	name, actor := r.logged("name"), r.tree.nodes[r.actor.id]
	if r.needsMention(s, actor) {
		mention := r.mention(actor)
		mention.Name = name.(string)
		s.Mentions.Set("name", []ledger.Mention{mention})
	}
	return name
}

// logged gives a stored field as it is after the action, and a derived one as it was before.
func (r *run) logged(field string) any {
	c := r.actor.cell(field)
	// After a move within its tree the actor is another node, whose values may be told unless it is more secret.
	if now := r.tree.nodes[r.actor.id]; c.rules() == nil && now.secrecy <= r.actor.secrecy {
		c = &now.cells[c.index]
	}
	if c.staleIn == r.tree.number {
		return c.before
	}
	return c.value
}

// nameElements puts names in place of an element or a list of them, and mentions those in the sentence.
func (r *run) nameElements(s *ledger.Sentence, placeholder string, value any) any {
	switch v := value.(type) {
	case ledger.ID:
		n := r.element(v)
		if r.needsMention(s, n) {
			s.Mentions.Set(placeholder, []ledger.Mention{r.mention(n)})
		}
		return n.cell("name").value
	case []any:
		if !allElements(v) {
			return value
		}
		names, mentions := make([]any, len(v)), make([]ledger.Mention, len(v))
		for i, ref := range v {
			n := r.element(ref.(ledger.ID))
			names[i], mentions[i] = n.cell("name").value, r.mention(n)
		}
		s.Mentions.Set(placeholder, mentions)
		return names
	}
	return value
}

// needsMention is false where all who can get the sentence may read the element,
// unless a function may have offered it, as nothing else would then say which Framework it has.
func (r *run) needsMention(s *ledger.Sentence, n *node) bool {
	leavesSheet := s.Reported && (len(r.trees) > 1 || r.tree.root.kind.MayBeSeen())
	return leavesSheet || n.tree != r.tree || n.secrecy != ledger.Open || r.action.form.judges != nil
}

func (r *run) mention(n *node) ledger.Mention {
	m := ledger.Mention{Sheet: n.tree.sheet, Element: n.id, Secret: n.secrecy, Name: n.name(), Framework: n.kind.ID}
	if moved := r.moved[n]; moved != nil {
		m.Moved = new(r.mention(moved.tree.nodes[moved.id])) // it may have moved within that tree since
	}
	return m
}

// noteMove pairs a member and all below it with what they became in another sheet.
func (r *run) noteMove(from, to *node) {
	if r.moved == nil {
		r.moved = map[*node]*node{}
	}
	var became []*node
	to.walk(func(n *node) { became = append(became, n) })
	from.walk(func(n *node) { r.moved[n], became = became[0], became[1:] })
}
