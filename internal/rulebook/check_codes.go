package rulebook

import "fabled.example/fabledc/diag"

// Codes that the compiler reports or acts on too.
const (
	CodeBadSignature diag.Code = "bad-signature"
	CodeMissingName  diag.Code = "missing-name"
	codeBadField     diag.Code = "bad-field"
)

const (
	codeBadID     diag.Code = "bad-id"
	codeDuplicate diag.Code = "duplicate-id"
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
