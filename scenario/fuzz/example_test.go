package fuzz_test

import (
	"context"
	"fmt"
	"log"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/scenario/fuzz"
)

func ExampleRun() {
	keeper, err := compiler.Compile("../../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	result, err := fuzz.Run(context.Background(), keeper.Rulebook, fuzz.Options{Seed: 7, Runs: 50})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Findings), "faults in", result.Runs, "games")
	// Output: 0 faults in 50 games
}
