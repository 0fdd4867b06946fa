package server_test

import (
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

func TestAnEndedTokenRecallsItsSuccessorOnlyWithTheLongKey(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	own, key := "/members/"+tb.gm.id+"/token", strings.Repeat("k", 32)
	next := tb.gm
	next.token = tb.gm.keyed(key).post(own, "{}").ok().text("token")
	tb.gm.keyed(key).post(own, "{}").ok().has("token", next.token)

	stranger := tb.gm
	stranger.token = campaign.NewToken()
	tb.gm.post(own, "{}").fails(401)
	tb.gm.keyed(key+"k").post(own, "{}").fails(401)
	stranger.keyed(key).post(own, "{}").fails(401)

	next.keyed("short").post(own, "{}").ok()
	next.keyed("short").post(own, "{}").fails(401)
	tb.gm.keyed(key).post(own, "{}").fails(401)
}

func TestAGMKeepsTheirSeatWhenTheirNewLinkIsLost(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	network := flaky.New(t, tb.url)
	p.Go(network.URL + server.Link(tb.gm.token))
	renew := func() *flaky.Fault {
		p.Click(`a "Members"`)
		lost := network.Next(flaky.LoseAnswer, "POST", "/token")
		p.Click(`button "New link: Gwen"`)
		p.Click(`dialog button "New link"`)
		lost.Met()
		return lost
	}
	renew().Lift()
	p.See(`dialog .help "shown only now"`)
	tb.gm.get("/me").fails(401)
	reload(p)

	lost := renew()
	asking := network.Next(flaky.Cut, "DELETE", "/keys/")
	reload(p)
	p.See(`.problem "You no longer have a seat"`)
	lost.Lift()
	asking.Lift()
	p.See(`.me "Gwen"`)
}
