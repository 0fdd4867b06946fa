package dev

import (
	"testing"

	"fabled.example/fabledc/internal/campaign"
	ts "fabled.example/fabledc/internal/testkit/typescript"
)

func TestScriptTypes(t *testing.T) {
	ts.Check(t, map[string]ts.File{"assets/status.d.ts": {
		"DevStatus": ts.Of[status](),
		"Finding":   ts.Of[entry](),
		"Saved":     ts.Of[saved](),
		"Findings":  ts.Of[list](),
		"Seat":      ts.As[seat](`"gm" | "owner" | "reader" | "onlooker"`),
		"StopKind":  ts.As[campaign.Kind]("string"),
	}})
}
