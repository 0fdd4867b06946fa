package simulate_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/simulate"
)

func TestASimulationThatIsCutShortIsOneOfFewerRuns(t *testing.T) {
	book := compilertest.Build(t, "../../examples/keeper").Rulebook
	s := &scenario.Scenario{Preset: "mira-scout", Steps: []scenario.Step{{Action: "check_lore"}}}
	cut := simulate.Run(book, s, simulate.Options{Path: "last_roll", Runs: simulate.MaxRuns, Patience: time.Nanosecond})
	if cut.Runs == 0 || cut.Runs == simulate.MaxRuns {
		t.Fatalf("it made %d runs", cut.Runs)
	}
	if diff := cmp.Diff(cut, simulate.Run(book, s, simulate.Options{Path: "last_roll", Runs: cut.Runs})); diff != "" {
		t.Error(diff)
	}
}
