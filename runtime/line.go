package runtime

import (
	"math"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func (r *run) Report(template string, values ledger.Object) error {
	if len(r.reports) == rulebook.MaxReports {
		return faultf(rulebook.CodeBadLog, "An action may report at most %d sentences.", rulebook.MaxReports).
			advise("Gather the results, and report them in one sentence.")
	}
	if faults := r.actor.kind.CheckLog(r.action.Action, template, values.Keys()); len(faults) > 0 {
		return &Fault{Code: rulebook.CodeBadLog, Message: faults[0].Message, Hint: faults[0].Hint, Near: faults[0].Near}
	}
	for name, value := range values.All() {
		if !isShowable(value) {
			return faultf(rulebook.CodeBadLog,
				"The reported value %s must be a number, text or true/false, not %s.", name, rulebook.Quote(value))
		}
	}
	r.reports = append(r.reports, ledger.Sentence{Template: template, Values: values, Reported: true})
	return nil
}

func isShowable(value any) bool {
	switch v := value.(type) {
	case float64:
		return !math.IsNaN(v) && !math.IsInf(v, 0)
	case string, bool, ledger.ID:
		return true
	}
	return false
}

// line fills the action's template and those that it reported, once it has run.
func (r *run) line(inputs ledger.Object) (line ledger.Line, err error) {
	if r.action.Log != "" {
		line = append(line, r.fill(ledger.Sentence{Template: r.action.Log}, r.action.logged, inputs))
	}
	for _, report := range r.reports {
		names, _ := rulebook.Placeholders(report.Template)
		line = append(line, r.fill(report, names, inputs))
	}
	bytes := 0
	for _, sentence := range line {
		for _, value := range sentence.Values.All() {
			bytes += ledger.Size(value)
		}
	}
	if bytes > rulebook.MaxLineBytes {
		return nil, faultf(rulebook.CodeBadLog,
			"An action's line may show at most %d KiB of values.", rulebook.MaxLineBytes>>10).
			advise("Report a short part of a long text.")
	}
	return line, nil
}

// fill keeps a value for each name: the reported one, else the input, else the field.
func (r *run) fill(s ledger.Sentence, names []string, inputs ledger.Object) ledger.Sentence {
	reported := s.Values
	s.Values = make(ledger.Object, 0, len(names))
	for _, name := range names {
		value, ok := reported.Get(name)
		if !ok {
			value, ok = inputs.Get(name)
		}
		if !ok {
			value = r.logged(name)
		}
		s.Values.Set(name, r.tree.shown(value))
	}
	return s
}

// logged gives a stored field as it is after the action, and a derived one as it was before.
func (r *run) logged(field string) any {
	c, _ := r.actor.field(field)
	if c.staleIn == r.number {
		return c.before
	}
	return c.value
}
