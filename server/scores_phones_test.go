package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

// A family has one game of Summit open on two phones. The first is on a bad network.
type family struct {
	t             *testing.T
	first, second scorePad
	network       *flaky.Network
	keeper        user
	game          string
}

func gather(t *testing.T, b *browser.Browser, players string) family {
	h := startHost(t, campaign.Memory, nil, noLimits)
	f := family{t: t, network: flaky.New(t, h.url), keeper: user{t: t, base: h.url, token: operatorToken}}
	f.first = openScorePad(t, b, f.network.URL, "en")
	f.first.See("label.import")
	f.keeper.base += "/api/campaigns/" + f.keeper.get("/pages/scores").text("hosted.0.id")
	f.keeper.post(definitions, exampleGame(t, "summit")).ok()
	f.game = "/scores/games/" + f.keeper.post("/scores/games", `{"definition":"summit","players":[`+players+`]}`).text("id")
	f.first.catchUp()
	f.first.Click(`.games a "Summit"`)
	f.second = openScorePad(t, b, h.url, "en")
	f.second.Click(`.games a "Summit"`)
	f.first.See(`h2 "Round 1"`)
	f.second.See(`h2 "Round 1"`)
	return f
}

func (f family) has(pathsAndValues ...any) {
	f.t.Helper()
	f.keeper.get(f.game).has(pathsAndValues...)
}

func (f family) dropRound(round string) {
	f.t.Helper()
	f.keeper.do("DELETE", f.game+"/rounds/"+round, `{"version":`+f.keeper.get(f.game).text("version")+`}`).ok()
}

func TestTwoPhonesKeepOneScore(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(family){
		"same round": enterTheSameRound, "corrections": correctAMovingRound,
		"bad network": enterOnABadNetwork, "ending": endAndPlayAgain,
	} {
		t.Run(name, func(t *testing.T) { test(gather(t, chromium.For(t), `"Ana","Bo"`)) })
	}
	t.Run("columns", func(t *testing.T) {
		f := gather(t, chromium.For(t), `"Christopher","Alexandra","Grandma","Jonathan"`)
		f.keeper.enter(f.game, 1, `12, 7, -30, 105`).ok()
		tablesOnAPhone := func() int {
			f.first.Go(browser.Eval[string](f.first.Page, "location.href"))
			f.first.See(".rounds table")
			f.first.Until(`[...document.querySelectorAll(".rounds, html")].every((box) => box.scrollWidth <= box.clientWidth)`)
			return f.first.Count(".rounds table")
		}
		same(t, tablesOnAPhone(), 1)
		f.keeper.correct(f.game, 1, `12, 7, -30, 105`, `-1200000.5, -1200000.5, -1200000.5, 105`).ok()
		same(t, tablesOnAPhone() > 1, true)
		same(t, f.first.Count(".rounds tfoot td"), 4)
	})
}

func enterTheSameRound(f family) {
	f.first.Fill("Ana", "12\r7\r")
	f.first.See(`h2 "Round 2"`)
	f.second.catchUp()
	f.second.See(`p.moved "Round 1 has been entered: Ana 12 · Bo 7"`)
	f.second.Fill("Ana", "12\r7\r")
	f.second.Audit(nil)
	f.second.Click(`dialog button "Yes, keep round 1"`)
	f.second.Gone("p.moved")
	same(f.t, f.second.Text(`input "Ana"`), "")
	f.has("rounds.#", 1)

	// The first phone is asked nothing about its own rounds, and hears of the other's only when it is turned down.
	f.first.Fill("Ana", "12\r7\r")
	f.first.See(`h2 "Round 3"`)
	held := f.network.Next(flaky.HoldRequest, "POST", "/rounds")
	f.first.Fill("Ana", "1\r2\r")
	held.Met()
	f.keeper.enter(f.game, 3, `1, 3`).ok()
	held.Lift()
	f.first.Click(`dialog button "No, enter mine as round 4"`)
	f.first.See(`h2 "Round 5"`)
	f.has("rounds.#", 4, "rounds.2.1.score", 3, "rounds.3.1.score", 2)
}

func correctAMovingRound(f family) {
	p := f.first
	f.keeper.enter(f.game, 1, `1, 1`).ok()
	p.catchUp()
	p.See(`h2 "Round 2"`)
	p.Fill("Ana", "6\r9\b")
	f.keeper.enter(f.game, 2, `5, 5`).ok()
	f.keeper.enter(f.game, 3, `5, 5`).ok()
	p.catchUp()
	p.Click(`button "Correct round 2 with my scores"`)
	same(f.t, p.Text(`dialog input "Bo"`), "5")
	f.dropRound("1")
	p.catchUp()
	p.See(`dialog p "this is now round 1"`)
	p.Click(`dialog button "Save"`)
	p.Gone("dialog")
	f.has("rounds.0.0.score", 6, "rounds.0.1.score", 5, "rounds.1.0.score", 5)

	p.Click(`.rounds button "Correct round 1"`)
	p.Fill("Ana", "")
	p.Fill("Bo", "8\r")
	p.Gone("dialog")
	f.has("rounds.0.0.score", 6, "rounds.0.1.score", 8)

	p.Click(`.rounds button "Correct round 1"`)
	f.dropRound("1")
	p.Fill("Bo", "9\r")
	p.See(`dialog p "has been deleted"`)
	f.has("rounds.#", 1, "rounds.0.1.score", 5)
}

func enterOnABadNetwork(f family) {
	p := f.first
	held := f.network.Next(flaky.HoldAnswer, "POST", "/rounds")
	p.Fill("Ana", "12\r7\r")
	held.Met()
	p.See(`.write "Sending “Round 1”"`)
	p.Fill("Bo", "8\r")
	held.Lift()
	p.See(`p.moved "Round 1 has been entered: Ana 12 · Bo 7"`)
	same(f.t, []string{p.Text(`input "Ana"`), p.Text(`input "Bo"`)}, []string{"", "8"})
	p.Click(`button "Correct round 1 with my scores"`)
	p.Click(`dialog button "Save"`)
	p.Gone("dialog")
	f.has("rounds.#", 1, "rounds.0.0.score", 12, "rounds.0.1.score", 8)

	lost := f.network.Next(flaky.LoseAnswer, "POST", "/rounds")
	p.Fill("Ana", "3\r4\r")
	lost.Met()
	p.Go(browser.Eval[string](p.Page, "location.href"))
	lost.Lift()
	p.See(`.write "“Round 2” was done"`)
	p.Until(`document.querySelector("#score0").value === ""`)

	f.network.Down()
	p.Fill("Ana", "5\r6\r")
	p.See(`.write "keeps trying"`)
	f.network.Up()
	p.See(`h2 "Round 4"`)
	f.has("rounds.#", 3)
}

func endAndPlayAgain(f family) {
	p := f.first
	p.Fill("Ana", "3\r9")
	p.Click(`button "End the game"`)
	p.Click(`dialog button "Enter them, then end"`)
	same(f.t, p.ranking(), "1 Bo 9, 2 Ana 3")

	f.keeper.do("DELETE", definitions+"/summit", "").ok()
	p.Click(`a "Play again"`)
	p.Fill("Player 2", "Cy")
	p.Click(`button "Start the game"`)
	p.See(`input "Cy"`)
	f.second.catchUp()
	f.second.See(`input "Cy"`)

	p.Click(`button "Delete the game"`)
	p.Click(`dialog button "Delete the game"`)
	p.See(`.games a "Bo wins"`)
	f.second.catchUp()
	f.second.See(`.problem "has been deleted"`)
}

func TestTheSkinTabOnABadNetwork(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits).newTable()
	network := flaky.New(t, tb.url)
	upload := func(svg string) {
		file := filepath.Join(t.TempDir(), "crest.svg")
		must(t, os.WriteFile(file, []byte(svg), 0o600))
		p.Do(chromedp.SetUploadFiles("[data-slot=crest] [type=file]", []string{file}))
	}
	p.Speak("de")
	p.Go(network.URL + server.Link(tb.gm.token))
	p.Click(`a "Skin"`)
	p.Fill("Crest size", "-0,05")
	p.See(`[data-slot=crest_size] "Set here"`)

	held := network.Next(flaky.HoldRequest, "POST", "/uploads/")
	upload("<svg/>")
	held.Met()
	p.Click(`button "Save"`)
	p.See(`.state "Waiting for the upload"`)
	held.Lift()
	p.See(`[data-slot=crest] .problem "http://www.w3.org/2000/svg"`)
	p.See(`.saving .problem "Nothing was saved"`)
	tb.gm.get("/skin").has("version", 0)

	held = network.Next(flaky.HoldRequest, "POST", "/uploads/")
	upload(square)
	held.Met()
	saving := network.Next(flaky.HoldAnswer, "PUT", "/skin")
	p.Click(`button "Save"`)
	held.Lift()
	saving.Met()
	p.Fill("Corners, as a number", "1,5"+kb.Enter)
	saving.Lift()
	p.See(`.state "Not saved yet"`)
	tb.gm.get("/skin").has("version", 1, "presets.day.crest_size", -0.05).holds("upload:")
	p.Click(`button "Save"`)
	p.See(`.state "Everything is saved"`)
	tb.gm.get("/skin").has("version", 2, "presets.day.radius", 1.5)

	p.Choose("Starts from", "dusk")
	p.See(`.fault "day › Starts from"`)
	p.See(`.fault "which leads back to it"`)
}
