package server

import (
	"testing"

	"fabled.example/fabledc/internal/campaign"
	ts "fabled.example/fabledc/internal/testkit/typescript"
)

func TestScriptTypesOfTheOperator(t *testing.T) {
	ts.Check(t, map[string]ts.File{
		"assets/operator-types.d.ts": {"StoredBundle": ts.Of[campaign.Bundle](), "Upgrade": ts.Of[campaign.Upgrade]()},
	})
}
