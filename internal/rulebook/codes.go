package rulebook

import (
	"fmt"

	"fabled.example/fabledc/diag"
)

// A Mistake is a name, path, value or template that does not suit the rulebook.
// Whoever knows where it was written makes a diagnostic or a fault of it.
type Mistake struct {
	Code diag.Code
	// Part is the placeholder at fault, or the part of a value with a dot before each step. It is empty for the whole.
	Part string
	// Message is a sentence. From [Type.Check] it is the end of one: "must be a number, not NaN".
	Message, Hint string
	Near          string // a near spelling that would be right
}

func (m *Mistake) Error() string { return m.Message }

func mistakef(code diag.Code, format string, args ...any) *Mistake {
	return &Mistake{Code: code, Message: fmt.Sprintf(format, args...)}
}

// The codes of a Misfit.
const (
	CodeBadInput     diag.Code = "bad-input"
	CodeMissingInput diag.Code = "missing-input"
	CodeUnknownInput diag.Code = "unknown-input"
)

// Codes that the compiler and the runtime both report.
const (
	CodeBadLog           diag.Code = "bad-log"
	CodeUnknownField     diag.Code = "unknown-field"
	CodeUnknownSlot      diag.Code = "unknown-slot"
	CodeUnknownFramework diag.Code = "unknown-framework"
	CodeUnknownAction    diag.Code = "unknown-action"
	CodeUnknownPreset    diag.Code = "unknown-preset"
	CodeUnknownTable     diag.Code = "unknown-table"
	CodeUnknownRow       diag.Code = "unknown-row"
	CodeBadDice          diag.Code = "bad-dice"
	CodeBadWrite         diag.Code = "bad-write"
	CodeBadValue         diag.Code = "bad-value-in-rule"
	CodeBadChild         diag.Code = "bad-child"
	CodeForbiddenCall    diag.Code = "forbidden-call"
	CodeDerivedCycle     diag.Code = "derived-cycle"
	CodeSecretLeak       diag.Code = "secret-leak"
)

// Codes that the compiler reports or acts on too.
const (
	CodeBadSignature diag.Code = "bad-signature"
	CodeBadID        diag.Code = "bad-id"
	CodeDuplicate    diag.Code = "duplicate-id"
	CodeMissingName  diag.Code = "missing-name"
	codeBadField     diag.Code = "bad-field"
)

const (
	codeEntry     diag.Code = "bad-entry"
	codeOwner     diag.Code = "owner-contract"
	codeInputKey  diag.Code = "bad-input-key"
	codeDefault   diag.Code = "bad-default"
	codeSection   diag.Code = "bad-section"
	codeTarget    diag.Code = "ledger-target"
	codeSlotLoop  diag.Code = "slot-loop"
	codeLayout    diag.Code = "bad-layout"
	codeFrame     diag.Code = "bad-frame"
	codeMigration diag.Code = "bad-migration"
)
