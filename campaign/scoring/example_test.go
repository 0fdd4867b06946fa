package scoring_test

import (
	"context"
	"fmt"
	"log"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/campaign/scoring"
)

const race = `{"schemaVersion": 1, "id": "race", "name": "Race", "minPlayers": 2, "maxPlayers": 4,
	"scoreType": "positive", "scoreFormula": {"strategy": "sum_rounds"}, "colors": {"primary": "#0b5d7a"}}`

// The operator imports a definition, and keeps score of a game.
func Example() {
	ctx := context.Background()
	campaigns, err := campaign.Open(ctx, campaign.Options{Store: campaign.Memory, OperatorToken: "secret"})
	check(err)
	defer campaigns.Close()
	operator, err := campaigns.Enter(ctx, "", "secret")
	check(err)
	club, err := operator.CreateCampaign(ctx, "Games night")
	check(err)
	operator, err = campaigns.Enter(ctx, club.ID, "secret")
	check(err)

	keeper := scoring.New(campaigns).Keeper(operator)
	_, err = keeper.Import(ctx, []byte(race))
	check(err)
	game, err := keeper.Start(ctx, "race", []string{"Ana", "Bo"}, nil)
	check(err)
	game, err = keeper.EnterRound(ctx, game.ID, 1, scoring.Scores{[]byte("3"), []byte("7")})
	check(err)
	fmt.Println(game.Standings[0].Player, game.Standings[0].Total)
	// Output: Bo 7
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
