package rulebook

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// Limits on what an action says in the log.
const (
	MaxLogLength    = 200 // code points in one template
	MaxPlaceholders = 16  // in one template
	MaxReports      = 200 // in one action

	MaxLineBytes = 64 << 10 // the values that one action's sentences show
)

// Placeholders lists the names between braces in a template, in order.
// ok is false if a brace stands alone.
func Placeholders(template string) (names []string, ok bool) {
	ok = true
	for {
		before, name, rest, found := cutPlaceholder(template)
		ok = ok && !strings.ContainsAny(before, "{}")
		if !found {
			return names, ok
		}
		if names == nil {
			names = make([]string, 0, 1+strings.Count(rest, "{"))
		}
		names, template = append(names, name), rest
	}
}

// Fill replaces each placeholder, in one pass, so that a value is never read as a template.
func Fill(template string, text func(name string) string) string {
	var b strings.Builder
	for {
		before, name, rest, found := cutPlaceholder(template)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		b.WriteString(text(name))
		template = rest
	}
}

// LineText writes a log line in the rulebook's own language.
func LineText(line ledger.Line) string {
	parts := make([]string, len(line))
	for i, sentence := range line {
		parts[i] = Fill(sentence.Template, func(name string) string {
			value, _ := sentence.Values.Get(name)
			return diag.Printable(showInSentence(value))
		})
	}
	return strings.Join(parts, " ")
}

// showInSentence is Show, with commas between the items of a list.
func showInSentence(value any) string {
	if items, isList := value.([]any); isList {
		return strings.Join(mapped(items, Show), ", ")
	}
	return Show(value)
}

// CheckLog holds a template to the log rules: an action's own, or one that its rule
// reports, in which case reported names the values that come with it.
func (f *Framework) CheckLog(a *Action, template string, reported []string) []Mistake {
	faults := f.CheckSecretLog(a, template, reported)
	if faults != nil || !f.hasSecrets(a) {
		return faults
	}
	names, _ := Placeholders(template)
	for i, name := range names {
		secrecy := f.Secrecy(name)
		if a.Inputs.Has(name) {
			secrecy = f.InputSecrecy(a, name)
		}
		if secrecy != ledger.Open && !slices.Contains(reported, name) && !slices.Contains(names[:i], name) {
			faults = append(faults, Mistake{
				Code: CodeSecretLeak, Part: name, Message: fmt.Sprintf("The log may not show {%s}: it is a secret.", name),
				Hint: "Take the placeholder out, or report it inside secretly. To tell it to all, pass it to report as a value.",
			})
		}
	}
	return faults
}

func (f *Framework) hasSecrets(a *Action) bool {
	isSecret := func(in ordered.Pair[*Input]) bool { return in.Value.Secret != "" }
	return len(f.Secret) > 0 || slices.ContainsFunc(a.Inputs, isSecret)
}

// CheckFilled holds a template to the log rules outside an action, where its values are all that it may name.
func CheckFilled(template string, values []string) []Mistake {
	names, _ := Placeholders(template)
	faults := new(Framework).CheckSecretLog(new(Action), template, names)
	for _, name := range names {
		if !slices.Contains(values, name) {
			faults = append(faults, Mistake{
				Code: CodeBadLog, Part: name, Message: fmt.Sprintf("This sentence has no value for {%s}.", name),
				Hint: fmt.Sprintf("Pass it in the second argument, as in { %s }.", name), Near: diag.Nearest(name, values),
			})
		}
	}
	return faults
}

// CheckSecretLog is CheckLog for a report inside secretly, which may name secrets.
func (f *Framework) CheckSecretLog(a *Action, template string, reported []string) []Mistake {
	var faults []Mistake
	whole := func(hint, format string, args ...any) {
		faults = append(faults, Mistake{Code: CodeBadLog, Message: fmt.Sprintf(format, args...), Hint: hint})
	}
	if n := utf8.RuneCountInString(template); n > MaxLogLength {
		whole("Shorten it.", "This log template has %d characters, and the limit is %d.", n, MaxLogLength)
		return faults
	}
	if strings.ContainsFunc(template, diag.IsControl) {
		whole("Write it as one line, with no tabs.", "This log template holds a control character.")
	}
	names, paired := Placeholders(template)
	if !paired {
		whole("Braces only mark placeholders, as in {name}.", "This log template has a stray brace.")
		return faults
	}
	if len(names) > MaxPlaceholders {
		whole("Use fewer.", "This log template has %d placeholders, and the limit is %d.", len(names), MaxPlaceholders)
	}
	for i, name := range names {
		if slices.Contains(reported, name) || slices.Contains(names[:i], name) {
			continue
		}
		if why, hint := f.unloggable(a, name); why != "" {
			fault := Mistake{Code: CodeBadLog, Part: name, Message: fmt.Sprintf("The log may not show {%s}: %s.", name, why),
				Hint: hint}
			if !a.Inputs.Has(name) && f.Field(name) == nil {
				fault.Near = diag.Nearest(name, slices.Concat(reported, a.Inputs.Keys(), f.Fields.Keys()))
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

func (f *Framework) unloggable(a *Action, name string) (why, hint string) {
	const secret = "The whole table may read the log. Take the placeholder out."
	if in, ok := a.Inputs.Get(name); ok {
		if in.Hidden {
			return "it is a hidden input", secret
		}
		return "", ""
	}
	field := f.Field(name)
	in, _ := f.Inputs.Get(name)
	switch {
	case f.isHealth(name):
		return "it is a health or status field", "Health stays off the log. Show the damage or the healing instead."
	case field == nil && (f.Fields == nil || !Known(a.Inputs)):
		return "", ""
	case field == nil:
		why = "it is neither an input of " + a.ID + " nor a field of " + f.ID
		return why, "Name an input, or a number, text or true/false field."
	case !field.IsScalar():
		return "it is not a number, text or true/false field", "Work out a text in the rule, and pass it to report()."
	case in != nil && in.Hidden:
		return "a hidden input feeds that field", secret
	}
	return "", ""
}

func (f *Framework) isHealth(name string) bool {
	switch name {
	case "hp", "current_hp", "hit_points", "temp_hp", "current_health", "max_health", "hitPoints":
		return true
	}
	c := f.Combat
	return c != nil && name != "" && (name == c.Health || name == c.MaxHealth || slices.Contains(c.Status, name))
}
