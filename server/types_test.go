package server

import (
	"testing"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/internal/campaign/migration"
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
			"Campaign":        ts.Of[campaign.Campaign](),
			"Die":             ts.Of[dice.Die]("value", "compounded"),
			"Entry":           ts.Of[wordedEntry]("bundle", "framework", "writes", "inputs"),
			"Explanation":     ts.Of[wordedExplanation](),
			"Form":            ts.Of[form.Form](),
			"Glance":          ts.Of[glance](),
			"Identity":        ts.Of[identity](),
			"Input":           ts.Of[form.Input]("integer"),
			"Line":            ts.Of[campaign.Line]("framework"),
			"LineRoll":        ts.Of[ledger.Roll]("input"),
			"ProblemDocument": ts.Of[campaign.Problem]("near"),
			"Sentences":       ts.As[ledger.Line]("unknown[]"),
			"StoredBundle":    ts.Of[campaign.Bundle](),
			"Upgrade":         ts.Of[migration.Upgrade]("foreign"),
			"MadeLink":        ts.Of[madeLink]("element", "token"),
			"Member":          ts.Of[campaign.Member](),
			"Meter":           ts.Of[sheet.Meter](),
			"Named":           ts.Of[campaign.Named](),
			"Offer":           ts.Of[campaign.Offer](),
			"Choice":          ts.Of[rulebook.Option](),
			"Part":            ts.Of[rulebook.Part](),
			"Preset":          ts.Of[form.Preset](),
			"Readers":         ts.As[campaign.Readers](`"all" | string[]`),
			"Roll":            ts.Of[dice.Roll](),
			"Rolled":          ts.Of[campaign.Rolled]("expires"),
			"RosterItem":      ts.Of[rosterItem](),
			"Secrecy":         ts.As[ledger.Secrecy](`"owner" | "gm"`),
			"Setting":         ts.Of[setting](),
			"Sheet":           ts.Of[sheet.Sheet](),
			"SheetNode":       ts.Of[sheet.Node](),
			"Update":          ts.Of[update](),
			"Value":           ts.Of[sheet.Value](),
			"Want":            ts.As[rulebook.Want](`"value" | "bounds" | "whole" | "shorter"`),
			"Wizard":          ts.Of[form.Wizard](),
			"Write":           ts.Of[wordedChange](),
		},
		"assets/scores.d.ts": {
			"ScoreCategory": ts.Of[score.Category]("requiresOption"),
			"ScoreCell":     ts.Of[scoring.Cell](),
			"ScoreDefinition": ts.Of[score.Definition]("schemaVersion", "id", "name", "minPlayers", "maxPlayers",
				"scoringCategories", "colors", "icon", "iconImage", "bannerImage"),
			"ScoreDiagnostic": ts.Of[diag.Diagnostic]("code", "detail", "notes"),
			"ScoreGame":       ts.Of[scoring.Game](),
			"ScoreOption":     ts.Of[score.Option](),
			"ScoreSeverity":   ts.As[diag.Severity](`"error" | "warning"`),
			"ScoreStanding":   ts.Of[scoring.Standing](),
			"ScoreSummary":    ts.Of[scoring.Summary](),
			"ScoreTile":       ts.Of[scoring.Tile](),
		},
		"assets/skin/types.d.ts": {
			"ListedPreset": ts.Of[listedPreset](),
			"SkinFault":    ts.Of[display.Fault]("code", "near"),
			"SkinPreview":  ts.Of[preview](),
			"SkinSlot":     ts.Of[previewSlot](),
		},
	})
}
