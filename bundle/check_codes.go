package bundle

import "fabled.example/fabledc/diag"

// Codes that the compiler's own checks report too.
const (
	CodeBadSignature diag.Code = "bad-signature"
	CodeBadField     diag.Code = "bad-field"
	CodeBadLimits    diag.Code = "bad-input-key"
)

const (
	codeBadID       diag.Code = "bad-id"
	codeDuplicate   diag.Code = "duplicate-id"
	codeEntry       diag.Code = "bad-entry"
	codeOwner       diag.Code = "owner-contract"
	codeDefault     diag.Code = "bad-default"
	codeSection     diag.Code = "bad-section"
	codeTarget      diag.Code = "ledger-target"
	codeMissingName diag.Code = "missing-name"
	codeSlotLoop    diag.Code = "slot-loop"
	codeLayout      diag.Code = "bad-layout"
	codeFrame       diag.Code = "bad-frame"
	codeMigration   diag.Code = "bad-migration"
)
