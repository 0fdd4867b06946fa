package server_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"fabled.example/fabledc/internal/campaign"
)

// slowDice keep a rule running until they are handed a face.
type slowDice chan int

func (d slowDice) Face(int, int) (int, error) { return max(<-d, 1), nil }

func TestMembersTakeTurns(t *testing.T) {
	book := crypt(t)
	synctest.Test(t, func(t *testing.T) {
		ctx, faces := t.Context(), make(slowDice)
		service := orExit(campaign.Open(ctx, campaign.Options{Store: campaign.Memory, Bundle: book, OperatorToken: operatorToken, Dice: faces}))
		defer service.Close()
		game := orExit(orExit(service.Enter(ctx, "", operatorToken)).CreateCampaign(ctx, "The Crypt"))
		as := func(token string) *campaign.Caller { return orExit(service.Enter(ctx, game.ID, token)) }
		ana := orExit(as(operatorToken).Invite(ctx, "Ana", campaign.Player)).Token
		gm := orExit(as(operatorToken).Invite(ctx, "Gwen", campaign.GM)).Token
		var sheets []string
		for range 16 {
			sheets = append(sheets, orExit(as(ana).Create(ctx, campaign.Creation{Preset: "ash"})).ID)
		}

		var done atomic.Int64
		send := func(request func()) {
			go request()
			synctest.Wait()
		}
		for _, sheet := range sheets {
			send(func() {
				orExit(as(ana).Act(ctx, sheet, "gamble", campaign.Arguments{Inputs: map[string]any{"outcome": "win"}}))
			})
			send(func() { orExit(as(ana).RollTray(ctx, "2d6")) })
		}
		send(func() {
			orExit(as(gm).Act(ctx, sheets[len(sheets)-1], "bless", campaign.Arguments{}))
			done.Add(1)
		})
		faces <- 1
		faces <- 1
		synctest.Wait()
		if done.Load() != 1 {
			t.Error("the GM waits for more than the one rule that was running")
		}
		close(faces)
		synctest.Wait()
	})
}
