package runtime

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

const (
	codeBadResult  diag.Code = "bad-result"
	codeTreeLimit  diag.Code = "tree-limit"
	codeStoredData diag.Code = "stored-data"
)

// CodeBrokenInvariant is the code of the Fault for an invariant that does not hold.
const CodeBrokenInvariant diag.Code = "broken-invariant"

// CodeOverBudget is the code of the Fault for a rule that runs away.
const CodeOverBudget = sandbox.CodeOverBudget
