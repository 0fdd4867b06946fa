package flow

import "fabled.example/fabledc/diag"

const (
	codeUnknownColumn diag.Code = "unknown-column"
	codeNeverEqual    diag.Code = "never-equal"
	codeNeverSucceeds diag.Code = "never-succeeds"
	codeUnseenWrite   diag.Code = "unseen-write"
)
