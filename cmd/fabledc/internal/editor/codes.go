package editor

import "fabled.example/fabledc/diag"

const (
	codeTypeError    diag.Code = "type-error"
	codeNoTypeScript diag.Code = "no-typescript"
)
