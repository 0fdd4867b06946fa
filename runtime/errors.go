package runtime

import (
	"errors"
	"fmt"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// An Unknown says that the caller named a Framework, preset, action, element or path that does not exist.
// Its Code, Message and Near are set.
type Unknown = rulebook.Mistake

// A Fault is a mistake in the rules that showed while they ran.
type Fault struct {
	Code    diag.Code
	Message string
	Hint    string
	Near    string
	// Stack holds the TypeScript places of the calls under way, innermost first.
	// They have no text, and their columns count UTF-16 units.
	Stack []diag.Place
	Cause error // the dice source's error or the host's, if it was that
	// AboveRoot says that the rules had looked for the root's owner, or tried to detach the root.
	AboveRoot bool
	// Secret is the most secret thing that the rules had touched, which Message may quote.
	Secret ledger.Secrecy
	// Framework and Invariant are the ids of a broken invariant.
	Framework, Invariant string
	InvariantName        string

	offsets []int
}

func (f *Fault) Error() string {
	if len(f.Stack) == 0 {
		return f.Message
	}
	return f.Stack[0].String() + ": " + f.Message
}

// Unwrap returns the Cause.
func (f *Fault) Unwrap() error { return f.Cause }

// IsHosts reports whether the host is to blame, and not the rules: the machine
// stalled for seconds, or fabledc has a bug. The same action may pass another time.
func (f *Fault) IsHosts() bool { return f.Code == sandbox.CodeWatchdog || f.Code == sandbox.CodeCrash }

// Diagnostic puts the fault at its innermost place, with its first few callers as notes.
func (f *Fault) Diagnostic() *diag.Diagnostic {
	const callers = 3
	d := &diag.Diagnostic{Severity: diag.Error, Code: f.Code, Message: f.Message, Hint: f.Hint, Near: f.Near}
	seen := map[diag.Place]bool{}
	for i, at := range f.Stack {
		if i == 0 {
			d.At = at
		} else if !seen[at] && len(d.Notes) < callers {
			d.Also(at, "It is reached from here.")
		}
		seen[at] = true
	}
	return d
}

func faultf(code diag.Code, format string, args ...any) *Fault {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (f *Fault) advise(hint string) *Fault {
	f.Hint = hint
	return f
}

func (f *Fault) suggest(written string, known []string) *Fault {
	f.Near = diag.Nearest(written, known)
	return f
}

// in places a fault that is found in what a function returned.
func (f *Fault) in(fn function) *Fault {
	f.offsets = append(f.offsets, fn.offset)
	return f
}

func (f *Fault) unknown() *Unknown { return &Unknown{Code: f.Code, Message: f.Message, Near: f.Near} }

func mistyped(code diag.Code, subject string, m *rulebook.Mistake) *Fault {
	f := faultf(code, "%s%s %s.", subject, m.Part, m.Message)
	f.Near = m.Near
	return f
}

// callerError turns what ended a run into the error that callers see.
func (r *Rulebook) callerError(err error) error {
	if failure, ok := errors.AsType[hostError](err); ok {
		return failure.error
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	fault, isFault := errors.AsType[*Fault](err)
	if abort, ok := errors.AsType[*sandbox.Abort](err); ok {
		if !isFault {
			fault = &Fault{Code: abort.Code, Message: abort.Message, Hint: abort.Hint, Cause: abort.Cause}
		}
		fault.offsets = append(fault.offsets, abort.Offsets...)
	} else if !isFault {
		return err
	}
	for _, offset := range fault.offsets {
		if at, ok := r.model.Code.Locate(offset); ok {
			fault.Stack = append(fault.Stack, at)
		}
	}
	return fault
}
