package rulebook

import "fabled.example/fabledc/diag"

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
)
