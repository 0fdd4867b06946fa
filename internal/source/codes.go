package source

import "fabled.example/fabledc/diag"

const (
	codeEncoding    diag.Code = "text-encoding"
	codeSyntax      diag.Code = "json-syntax"
	codeUnknownKey  diag.Code = "unknown-key"
	codeRepeatedKey diag.Code = "repeated-key"
	codeLetterCase  diag.Code = "path-case"
)

// Codes that readers of particular files report too.
const (
	CodeOutside     diag.Code = "outside-project"
	CodeMissingFile diag.Code = "missing-file"
	CodeMissingKey  diag.Code = "missing-key"
	CodeWrongValue  diag.Code = "wrong-value"
	CodeTooLarge    diag.Code = "too-large"
)
