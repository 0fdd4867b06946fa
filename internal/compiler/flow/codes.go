package flow

import "fabled.example/fabledc/diag"

const (
	codeUnknownColumn   diag.Code = "unknown-column"
	codeUnknownProperty diag.Code = "unknown-property"
	codeEmptyCell       diag.Code = "empty-cell"
	codeLostEdit        diag.Code = "lost-edit"
	codeNeverEqual      diag.Code = "never-equal"
	codeNeverSucceeds   diag.Code = "never-succeeds"
	codeUnseenWrite     diag.Code = "unseen-write"
)
