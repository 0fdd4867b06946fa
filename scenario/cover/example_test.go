package cover_test

import (
	"fmt"
	"log"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/cover"
)

func ExampleMeasure() {
	keeper, err := compiler.Compile("../../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	book, coverage, err := keeper.Rulebook.Covered()
	if err != nil {
		log.Fatal(err)
	}
	s := &scenario.Scenario{Preset: "mira-scout", Steps: []scenario.Step{{Action: "check_lore"}}}
	s.Replay(book, scenario.ReplayOptions{})
	fmt.Println("Never tried:", cover.Measure(book.Model(), coverage).Actions.Missed)
	// Output: Never tried: [keeper.hurt keeper.heal]
}
