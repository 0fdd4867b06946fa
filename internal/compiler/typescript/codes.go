package typescript

import "fabled.example/fabledc/diag"

// The codes that the transpiler reports too.
const (
	CodeSyntax     diag.Code = "rule-syntax"
	CodeFeature    diag.Code = "unsupported-typescript"
	CodeTooComplex diag.Code = "rules-too-complex"
)

const (
	codeImport   diag.Code = "bad-import"
	codeNoExport diag.Code = "missing-export"
	codeType     diag.Code = "unsupported-type"
)
