package source

import "fabled.example/fabledc/diag"

const (
	codeEncoding    diag.Code = "text-encoding"
	codeSyntax      diag.Code = "json-syntax"
	codeUnknownKey  diag.Code = "unknown-key"
	codeRepeatedKey diag.Code = "repeated-key"
	codeLetterCase  diag.Code = "path-case"
	codeOutside     diag.Code = "outside-project"
	codeMissingFile diag.Code = "missing-file"
)

// Codes that readers of particular files report too.
const (
	CodeMissingKey diag.Code = "missing-key"
	CodeWrongValue diag.Code = "wrong-value"
	CodeTooLarge   diag.Code = "too-large"
)
