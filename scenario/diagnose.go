package scenario

import (
	"errors"
	"fmt"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// Diagnose locates an error that Create or Take returned: a fault in its rule, and anything else in the scenario.
func (s *Scenario) Diagnose(at Position, err error) *diag.Diagnostic {
	place := s.at(at, "action")
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		d := fault.Diagnostic()
		switch {
		case d.At.Path == "":
			d.At = place
		case at == Position{}:
			d.Also(place, "The scenario's creation leads here.")
		case at.Step == 0:
			d.Also(place, "%s leads here.", capitalise(at.String()))
		default:
			d.Also(place, "%s of the scenario leads here.", capitalise(at.String()))
		}
		return d
	}
	if misfit, ok := errors.AsType[*rulebook.Misfit](err); ok {
		return s.misfit(at, misfit)
	}
	d := &diag.Diagnostic{Severity: diag.Error, Code: codeBadScenario, At: place, Message: err.Error()}
	if unknown, ok := errors.AsType[*runtime.Unknown](err); ok {
		d.Code, d.Near = unknown.Code, unknown.Near
		if at.Step > 0 && unknown.Code != rulebook.CodeUnknownAction && s.step(at).On != "" {
			d.At = s.at(at, "on")
		}
	}
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		d.Code = codeUnexpectedRefusal
		d.Message = fmt.Sprintf("Expected %s to go through, but it was refused: %q", s.subject(at), refusal.Message)
		switch {
		case at.Cast != "":
			d.Advise("Give it parameters that its constructor takes.")
		case at.Outer != nil:
			d.Advise(`If the rule is right to refuse in some rounds, add "optional": true here.`)
		default:
			d.Advise(`If the rule is right, add "refused" here with a part of that message.`)
		}
	}
	return d
}

func (s *Scenario) misfit(at Position, m *rulebook.Misfit) *diag.Diagnostic {
	key := at.inputsKey()
	d := &diag.Diagnostic{Severity: diag.Error, Code: m.Code, At: s.at(at, key, m.Input), Message: m.Message, Near: m.Near}
	switch m.Code {
	case rulebook.CodeUnknownInput:
		d.At = s.keyAt(at, key, m.Input)
	case rulebook.CodeMissingInput:
		d.Advise("Give it under %q.", key)
	}
	return d
}

// subject names a creation, or a step by its action.
func (s *Scenario) subject(at Position) string {
	if at.Step == 0 {
		return at.String()
	}
	return s.step(at).Action
}

// capitalise starts a sentence with words of our own.
func capitalise(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
