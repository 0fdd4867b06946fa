package campaign

import (
	"errors"
	"fmt"
	"net/http"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A Problem is a request that was turned down, in words that its caller may read.
// Any other error is the host's failure.
type Problem struct {
	Status  int           `json:"status"` // as in HTTP
	Code    string        `json:"code"`
	Detail  string        `json:"detail"`
	Input   string        `json:"input,omitempty" doc:"The input, parameter or key that is at fault."`
	Near    string        `json:"near,omitempty" doc:"A near spelling that would be right."`
	Want    rulebook.Want `json:"want,omitempty" doc:"What the input lacks, for a form to say in its own words: value, bounds, whole or shorter."`
	Current *ledger.Value `json:"current,omitzero" doc:"For field-changed: the value that the field has now."`

	Parts []rulebook.Part `json:"parts,omitempty" doc:"For refused: the detail in pieces, if it has a number with decimals."`

	cause error
}

func (p *Problem) Error() string { return p.Detail }

// Unwrap returns the runtime's own error, if a rule was turned down. It is for the host, as it may quote hidden values.
func (p *Problem) Unwrap() error { return p.cause }

// Problemf makes a Problem.
func Problemf(status int, code, format string, args ...any) *Problem {
	return &Problem{Status: status, Code: code, Detail: fmt.Sprintf(format, args...)}
}

// BadInput makes the Problem for a value that a request got wrong.
func BadInput(input, format string, args ...any) *Problem {
	p := Problemf(http.StatusUnprocessableEntity, string(rulebook.CodeBadInput), format, args...)
	p.Input = input
	return p
}

// Wanting says what the input lacks, and returns p.
func (p *Problem) Wanting(want rulebook.Want) *Problem {
	p.Want = want
	return p
}

// NotFound makes a Problem that reads the same whether the thing is missing or hidden.
func NotFound(thing string) *Problem {
	return Problemf(http.StatusNotFound, "not-found", "There is no such %s.", thing)
}

func forbidden(detail string) *Problem {
	return Problemf(http.StatusForbidden, "forbidden", "%s", detail)
}

// ruleProblem words the runtime's errors for the caller, and returns others as they are.
// inputs are those of the rule that was run.
func (c *Caller) ruleProblem(err error, inputs form) error {
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		c.service.options.Log.Warn("a rule failed", "campaign", c.Campaign.ID, "code", fault.Code, "fault", fault.Error())
	}
	p := c.viewer().problem(err, inputs)
	if p == nil {
		return err
	}
	p.cause = err
	return p
}

// problem is what the viewer may read of one of the runtime's errors, or nil for any other error.
func (v viewer) problem(err error, inputs form) *Problem {
	const status = http.StatusUnprocessableEntity
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		p := Problemf(status, "refused", "%s", refusal.Text(v.words.translator))
		p.Parts = rulebook.IfDecimal(refusal.Parts(v.words.translator))
		return p
	}
	if misfit, ok := errors.AsType[*rulebook.Misfit](err); ok {
		p := &Problem{Status: status, Code: string(misfit.Code), Input: misfit.Input}
		if inputs.withholds(misfit.Input) {
			p.Detail = "A hidden input's value does not fit, so this cannot be done now."
			return p
		}
		p.Detail, p.Want = misfit.Message, misfit.Want
		if misfit.Code == rulebook.CodeUnknownInput && inputs.hasSecrets() { // which the message lists
			p.Detail = "There is no parameter " + rulebook.Quote(misfit.Input) + "."
		}
		if !inputs.withholds(misfit.Near) {
			p.Near = misfit.Near
		}
		return p
	}
	if unknown, ok := errors.AsType[*runtime.Unknown](err); ok {
		return &Problem{Status: status, Code: string(unknown.Code), Detail: unknown.Message, Near: unknown.Near}
	}
	fault, ok := errors.AsType[*runtime.Fault](err)
	if !ok {
		return nil
	}
	const failed = "A rule of this rulebook failed, and nothing was changed. "
	p := Problemf(status, "rule-fault", failed+"The server's log says why.")
	// A fault may quote any value that the rule had in hand, hidden ones included.
	if v.isGM() && fault.Secret < ledger.Nobody {
		p.Detail = failed + fault.Error()
	} else if fault.Code == runtime.CodeBrokenInvariant {
		p.Detail = v.words.invariant(fault)
	}
	if isHostFault(err) {
		p.Status = http.StatusInternalServerError
	}
	return p
}

// isHostFault reports whether a rule was stopped by something that a replay would not meet.
func isHostFault(err error) bool {
	fault, ok := errors.AsType[*runtime.Fault](err)
	return ok && (fault.Cause != nil || fault.IsHosts())
}
