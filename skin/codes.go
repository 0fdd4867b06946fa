package skin

import "fabled.example/fabledc/diag"

const (
	codeBadSlot    diag.Code = "bad-skin-slot"
	codeBadPreset  diag.Code = "bad-skin-preset"
	codeBadValue   diag.Code = "bad-skin-value"
	codeUnknownKey diag.Code = "unknown-key"
	codeExtends    diag.Code = "bad-skin-extends"
)

// Codes that users of a skin report too.
const (
	CodeUnknownSlot diag.Code = "unknown-skin-slot"
	CodeBadAsset    diag.Code = "bad-skin-asset"
)
