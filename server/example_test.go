package server_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/server"
)

// A Go program mounts the API beside its own routes, and seats its players itself.
func Example() {
	ctx := context.Background()
	keeper := orExit(compiler.Compile("../examples/keeper")) // or os.ReadFile of a bundle
	service := orExit(campaign.Open(ctx, campaign.Options{Store: campaign.Memory, Bundle: keeper.Bundle, OperatorToken: "secret"}))
	defer service.Close()

	mux := http.NewServeMux()
	mux.Handle("/table/", http.StripPrefix("/table", server.New(service, server.Options{})))
	site := httptest.NewServer(mux)
	defer site.Close()

	game := orExit(orExit(service.Enter(ctx, "", "secret")).CreateCampaign(ctx, "The Long Night"))
	invitation := orExit(orExit(service.Enter(ctx, game.ID, "secret")).Invite(ctx, "Ana", campaign.Player))
	ana := orExit(service.Enter(ctx, game.ID, invitation.Token))
	mira := orExit(ana.Create(ctx, campaign.Creation{Preset: "mira-scout"}))

	for _, amount := range []string{"3", "300"} {
		url := site.URL + "/table/api/campaigns/" + game.ID + "/elements/" + mira.ID + "/actions/hurt"
		request := orExit(http.NewRequest("POST", url, strings.NewReader(`{"inputs": {"amount": `+amount+`}}`)))
		request.Header.Set("Authorization", "Bearer "+invitation.Token)
		response := orExit(site.Client().Do(request))
		response.Body.Close()
		fmt.Println(response.Status)
	}
	lines, _, err := ana.Log(ctx, campaign.Window{})
	fmt.Println(orExit(lines, err)[0].Text)
	// Output:
	// 200 OK
	// 422 Unprocessable Entity
	// Mira takes 3 damage.
}

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
