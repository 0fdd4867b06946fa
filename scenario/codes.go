package scenario

import "fabled.example/fabledc/diag"

// CodeUnknownSheet is the code of a path whose @name leads to no sheet.
const CodeUnknownSheet diag.Code = "unknown-sheet"

const (
	codeBadScenario       diag.Code = "bad-scenario"
	codeFailedExpectation diag.Code = "failed-expectation"
	codeUnexpectedRefusal diag.Code = "unexpected-refusal"
	codeScriptedDice      diag.Code = "scripted-dice"
	codeNoScenarios       diag.Code = "no-scenarios"
	codeGoldenDiffers     diag.Code = "golden-differs"
	codeGoldenMissing     diag.Code = "golden-missing"
	codeGoldenOrphan      diag.Code = "golden-orphan"
	codeGoldenUnwritable  diag.Code = "golden-unwritable"
)
