package scenario_test

import (
	"fmt"
	"log"
	"testing"
	"testing/fstest"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/scenario"
)

func ExampleScenario_Replay() {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	s := &scenario.Scenario{
		Preset: "mira-scout",
		Steps: []scenario.Step{
			{Action: "hurt", Inputs: map[string]any{"amount": 3}, Expect: ledger.Object{{Key: "hp", Value: 4.0}}},
		},
	}
	for _, d := range s.Replay(keeper.Rulebook, scenario.ReplayOptions{}).Diagnostics {
		fmt.Println(d.Message)
	}
	// Output: Expected hp to be 4, but found 5.
}

func ExampleRun() {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		log.Fatal(err)
	}
	outcome := scenario.Run(keeper.Project, keeper.Rulebook, keeper.Scenarios, scenario.Options{})
	fmt.Println(len(outcome.Results), "scenarios,", len(outcome.All()), "diagnostics")
	// Output: 4 scenarios, 0 diagnostics
}

// A bundle and a folder of scenarios are enough: the rules' sources are not needed.
func ExampleRead() {
	keeper, err := compiler.Compile("../examples/keeper") // or runtime.Load of a bundle
	if err != nil {
		log.Fatal(err)
	}
	files := fstest.MapFS{"scenarios/hurt.json": {Data: []byte(`{
		"preset": "mira-scout",
		"steps": [{ "action": "hurt", "inputs": { "amount": 3 }, "expect": { "hp": 4 } }]
	}`)}}
	var diags diag.List
	scenarios := scenario.Read(files, &diags)
	diags = append(diags, scenario.Check(keeper.Rulebook.Model(), scenarios)...)
	if !diags.HasErrors() {
		diags = scenario.Run(files, keeper.Rulebook, scenarios, scenario.Options{}).All()
	}
	for _, d := range diags {
		fmt.Println(d.At.Path, d.At.Line, d.Message)
	}
	// Output: scenarios/hurt.json 3 Expected hp to be 4, but found 5.
}

func BenchmarkReplay(b *testing.B) {
	keeper, err := compiler.Compile("../examples/keeper")
	if err != nil {
		b.Fatal(err)
	}
	s := &scenario.Scenario{Preset: "mira-scout"}
	for hp := 7.5; hp > 2.5; hp -= 0.5 {
		s.Steps = append(s.Steps, scenario.Step{Action: "hurt", Inputs: map[string]any{"amount": 0.5}, Expect: ledger.Object{{Key: "hp", Value: hp}}})
	}
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if diags := scenario.Check(keeper.Model, []*scenario.Scenario{s}); len(diags) > 0 {
				b.Fatal(diags[0].Message)
			}
		}
	})
	for name, options := range map[string]scenario.ReplayOptions{"plain": {}, "transcript": {Transcript: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if played := s.Replay(keeper.Rulebook, options); len(played.Diagnostics) > 0 {
					b.Fatal(played.Diagnostics[0].Message)
				}
			}
		})
	}
}
