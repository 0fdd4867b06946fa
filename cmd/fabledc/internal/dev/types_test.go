package dev

import (
	"testing"

	ts "fabled.example/fabledc/internal/testkit/typescript"
)

func TestScriptTypes(t *testing.T) {
	ts.Check(t, map[string]ts.File{"assets/status.d.ts": {
		"DevStatus": ts.Of[status](),
		"Finding":   ts.Of[entry](),
		"Findings":  ts.Of[list](),
		"StopKind":  ts.As[kind](`"create" | "action" | "undo" | "other"`),
	}})
}
