package sandbox

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

const codeBadValue = rulebook.CodeBadValue

const (
	codeUnsupported   diag.Code = "unsupported-in-rule"
	codeUnknownGlobal diag.Code = "unknown-global"
	codeKeptState     diag.Code = "kept-state"
	codeTooComplex    diag.Code = "rules-too-complex"
	codeThrown        diag.Code = "rule-threw"
)

// The codes of an [Abort] that is the host's failure, and no mistake of the author's.
const (
	// CodeWatchdog ends an action that is within its budget but has run for seconds.
	CodeWatchdog diag.Code = "rule-watchdog"
	// CodeCrash ends a call in which Go code panicked.
	CodeCrash diag.Code = "sandbox-crash"
)

// CodeOverBudget ends a rule that runs away.
const CodeOverBudget diag.Code = "over-budget"
