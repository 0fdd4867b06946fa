package score_test

import (
	"fmt"
	"log"

	"fabled.example/fabledc/score"
)

func Example() {
	definition, diags := score.Parse("race.json", []byte(`{
		"schemaVersion": 1, "id": "race", "name": "Race", "minPlayers": 2, "maxPlayers": 4,
		"scoreType": "target", "scoreFormula": {"strategy": "sum_rounds"},
		"targetScore": {"type": "fixed", "value": 10}, "colors": {"primary": "#0b5d7a"}}`))
	if definition == nil {
		log.Fatal(diags[0].Message)
	}
	game, diags := definition.ReadSheet("friday.csv", []byte("Ana;Bo\n4;0,1\n6;0,2\n"), nil)
	if game == nil {
		log.Fatal(diags[0].Message)
	}
	tally, err := definition.Tally(game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("finished:", tally.Finished)
	for _, standing := range tally.Standings {
		fmt.Println(standing.Rank, standing.Player, standing.Total)
	}
	// Output:
	// finished: true
	// 1 Ana 10
	// 2 Bo 0.3
}
