package campaign_test

import (
	"context"
	"fmt"
	"log"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/compiler"
)

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The operator starts a campaign and invites a player. A Caller serves for one request, so each enters anew.
func Example() {
	ctx := context.Background()
	keeper := orExit(compiler.Compile("../examples/keeper")) // or os.ReadFile of a bundle
	service := orExit(campaign.Open(ctx, campaign.Options{Store: campaign.Memory, Bundle: keeper.Bundle, OperatorToken: "secret"}))
	defer service.Close()

	game := orExit(orExit(service.Enter(ctx, "", "secret")).CreateCampaign(ctx, "The Long Night"))
	invitation := orExit(orExit(service.Enter(ctx, game.ID, "secret")).Invite(ctx, "Ana", campaign.Player))
	ana := func() *campaign.Caller { return orExit(service.Enter(ctx, game.ID, invitation.Token)) }

	mira := orExit(ana().Create(ctx, campaign.Creation{Preset: "mira-scout"}))
	orExit(ana().Act(ctx, mira.ID, "hurt", campaign.Arguments{Inputs: map[string]any{"amount": 3}}))
	lines, _, err := ana().Log(ctx, campaign.Window{})
	fmt.Println(orExit(lines, err)[0].Text)
	// Output: Mira takes 3 damage.
}
