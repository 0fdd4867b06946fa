package score

import "fabled.example/fabledc/diag"

// CodeBadDefinition is for a definition that cannot be played.
const CodeBadDefinition diag.Code = "bad-score-game"

const (
	codeIgnoredSetting diag.Code = "ignored-score-setting"
	codeEndless        diag.Code = "endless-score-game"
	codeUnknownIcon    diag.Code = "unknown-icon"
	codeDoubtfulImage  diag.Code = "doubtful-image"
	codeBadSheet       diag.Code = "bad-score-sheet"
	codeDoubtfulSheet  diag.Code = "doubtful-score-sheet"
	codeLateRound      diag.Code = "round-after-end"
)
