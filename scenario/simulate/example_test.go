package simulate_test

import (
	"fmt"
	"log"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/simulate"
)

func ExampleRun() {
	keeper, err := compiler.Compile("../../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	s := &scenario.Scenario{Preset: "mira-scout", Steps: []scenario.Step{{Action: "check_lore"}}}
	result := simulate.Run(keeper.Rulebook, s, simulate.Options{Path: "last_roll", Runs: 2000})
	fmt.Println(len(result.Outcomes), "different rolls in", result.Runs, "runs")
	// Output: 100 different rolls in 2000 runs
}
