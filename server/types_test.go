package server

import (
	"testing"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/internal/rulebook"
	ts "fabled.example/fabledc/internal/testkit/typescript"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/score"
	"fabled.example/fabledc/server/internal/form"
	"fabled.example/fabledc/server/internal/sheet"
)

func TestScriptTypes(t *testing.T) {
	ts.Check(t, map[string]ts.File{
		"assets/types.d.ts": {
			"Campaign":    ts.Of[campaign.Campaign](),
			"Die":         ts.Of[dice.Die](),
			"Entry":       ts.Of[wordedEntry](),
			"Explanation": ts.Of[wordedExplanation](),
			"Form":        ts.Of[form.Form](),
			"Glance":      ts.Of[glance](),
			"Identity":    ts.Of[identity](),
			"Input":       ts.Of[form.Input](),
			"Line":        ts.Of[campaign.Line](),
			"MadeLink":    ts.Of[madeLink](),
			"Member":      ts.Of[campaign.Member](),
			"Meter":       ts.Of[sheet.Meter](),
			"Named":       ts.Of[campaign.Named](),
			"Offer":       ts.Of[campaign.Offer](),
			"Choice":      ts.Of[rulebook.Option](),
			"Part":        ts.Of[rulebook.Part](),
			"Preset":      ts.Of[form.Preset](),
			"Readers":     ts.As[campaign.Readers](`"all" | string[]`),
			"Roll":        ts.Of[dice.Roll](),
			"Rolled":      ts.Of[campaign.Rolled](),
			"RosterItem":  ts.Of[rosterItem](),
			"Secrecy":     ts.As[ledger.Secrecy](`"owner" | "gm"`),
			"Setting":     ts.Of[setting](),
			"Sheet":       ts.Of[sheet.Sheet](),
			"SheetNode":   ts.Of[sheet.Node](),
			"Update":      ts.Of[update](),
			"Value":       ts.Of[sheet.Value](),
			"Want":        ts.As[rulebook.Want](`"value" | "bounds" | "whole" | "shorter"`),
			"Wizard":      ts.Of[form.Wizard](),
			"Write":       ts.Of[wordedChange](),
		},
		"assets/scores.d.ts": {
			"ScoreCategory":   ts.Of[score.Category](),
			"ScoreCell":       ts.Of[scoring.Cell](),
			"ScoreDefinition": ts.Of[score.Definition](),
			"ScoreDiagnostic": ts.Of[diag.Diagnostic](),
			"ScoreGame":       ts.Of[scoring.Game](),
			"ScoreOption":     ts.Of[score.Option](),
			"ScoreSeverity":   ts.As[diag.Severity](`"error" | "warning"`),
			"ScoreStanding":   ts.Of[scoring.Standing](),
			"ScoreSummary":    ts.Of[scoring.Summary](),
			"ScoreTile":       ts.Of[scoring.Tile](),
		},
		"assets/skin/types.d.ts": {
			"ListedPreset": ts.Of[listedPreset](),
			"SkinFault":    ts.Of[display.Fault](),
			"SkinPreview":  ts.Of[preview](),
			"SkinSlot":     ts.Of[previewSlot](),
		},
	})
}
