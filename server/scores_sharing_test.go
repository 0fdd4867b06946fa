package server_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

// holding is a browser that has signed in with each of the tokens.
func (u user) holding(tokens ...string) user {
	var cookies []string
	root := user{t: u.t, base: u.base[:strings.Index(u.base, "/api/")]}
	for _, token := range tokens {
		signedIn := root.post("/api/session", fmt.Sprintf(`{"token":%q}`, token)).ok()
		for _, cookie := range (&http.Response{Header: signedIn.header}).Cookies() {
			if cookie.Value == base64.RawURLEncoding.EncodeToString([]byte(token)) {
				cookies = append(cookies, cookie.Name+"="+cookie.Value)
			}
		}
	}
	return user{t: u.t, base: u.base}.with("Cookie", strings.Join(cookies, "; "))
}

func TestAGameIsFoundWithEachLinkThatItWasStartedUnder(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		private := tb.gm.startGame("orchard", "")
		game := tb.gm.holding(tb.gm.token, operatorToken).startGame("summit", "")
		tb.operator.enter(game, 1, `1, 2`).ok()
		tb.gm.enter(game, 2, `1, 2`).ok()
		tb.operator.get("/scores/games").has("games.#", 1)
		tb.operator.get(private).fails(404)
		tb.ana.get(game).fails(404)
		user{t: t, base: tb.url, token: operatorToken}.get("/pages/scores").has("hosted.#", 1)

		tb.operator.post(definitions, exampleGame(t, "summit", `"Summit"`, `"Peak"`)).has("updated", true)
		tb.operator.get(definitions).has("tiles.#", 1, "tiles.0.name", "Peak")
		tb.gm.get(definitions).has("tiles.#", 2, "tiles.1.name", "Peak")
		tb.operator.do("DELETE", definitions+"/summit", "").ok()
		tb.operator.get(definitions).has("tiles.#", 0)
	})
}

func TestAScoreKeepersOldGamesAsAGMAreFoundAgain(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/fabled.db"
	operator := user{t: t, base: startHost(t, file, nil, noLimits).url, token: operatorToken}
	operator.base += "/api/campaigns/" + operator.post("/pages/scores", `{"name":"Scores"}`).ok().text("id")
	gm := operator.invite("Mum", "gm")
	old, players := gm.startGame("summit", ""), operator.invite("Ana", "player").startGame("orchard", "")
	gm.enter(old, 1, `1, 1`).ok()
	gm.enter(old, 2, `2, 2`).ok()
	db, _ := peek(t, "sqlite", file)
	_, err := db.Exec(`UPDATE score_tiles SET by_operator = NULL;
		UPDATE score_games SET by_operator = NULL, sheet = json_remove(sheet, '$.roundIds')`)
	must(t, err)

	operator.get(definitions).has("tiles.#", 1, "tiles.0.id", "summit")
	operator.enter(old, 3, `3, 3`).has("roundIds.0", 1, "roundIds.1", 2, "roundIds.2", 4)
	gm.get(old).has("counted", 3)
	operator.get(players).fails(404)
	operator.get(gm.startGame("low-tide", "")).fails(404)
}

func TestAScoreKeeperHasOneCampaign(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		operator := user{t: t, base: startHost(t, store, nil, noLimits).url, token: operatorToken}
		ensure := func(i int) answer { return operator.post("/pages/scores", fmt.Sprintf(`{"name":"Scores %d"}`, i)) }
		same(t, together(4, ensure), map[int]int{200: 4})
		home := user{t: t, token: operatorToken}
		home.base = operator.base + "/api/campaigns/" + operator.get("/pages/scores").has("hosted.#", 1).text("hosted.0.id")
		user{t: t, base: operator.base, token: home.invite("Ana", "gm").token}.post("/pages/scores", `{"name":"x"}`).fails(403)
		home.do("DELETE", "", "").ok()
		ensure(5).has("name", "Scores 5")
	})
}

func TestACorrectionStaysWithItsRound(t *testing.T) {
	t.Parallel()
	ana := startHost(t, campaign.Memory, crypt(t), noLimits).newTable().ana
	game := ana.startGame("summit", "")
	ana.enter(game, 1, `1, 1`).ok()
	id := ana.enter(game, 2, `5, 5`).text("roundIds.1")
	ana.enter(game, 3, `5, 5`).ok()
	ana.do("DELETE", game+"/rounds/1", `{"version":4}`).ok()
	ana.do("PUT", game+"/rounds/2", `{"id":`+id+`,"was":[5,5],"scores":[6,5]}`).
		has("rounds.0.0.score", 6, "rounds.1.0.score", 5)
	ana.do("DELETE", game+"/rounds/1", `{"version":6}`).ok()
	ana.do("PUT", game+"/rounds/1", `{"id":`+id+`,"was":[5,5],"scores":[7,5]}`).fails(404)
}

func TestPlayingAgain(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ana, game := tb.ana, tb.ana.startGame("summit", "")
		again := func(players string) answer { return ana.post(game+"/again", `{"players":[`+players+`]}`) }
		ana.post(definitions, exampleGame(t, "summit", `"Summit"`, `"Peak"`)).ok()
		same(t, together(4, func(int) answer { return again(`"Ana","Bo"`) }), map[int]int{200: 4})
		next := ana.get("/scores/games").has("games.#", 2, "games.1.tile.name", "Peak").text("games.1.id")
		ana.get(game).has("next", next)

		ana.do("DELETE", definitions+"/summit", "").ok()
		again(`"Ana","Cy"`).has("tile.name", "Summit", "players.1", "Cy")
		tb.bo.post(game+"/again", `{"players":["Ana","Bo"]}`).fails(404)
	})
}

func TestScoreTargetsPicturesAndExportsSuitTheirUse(t *testing.T) {
	t.Parallel()
	ana := startHost(t, campaign.Memory, crypt(t), noLimits).newTable().ana
	game := ana.startGame("summit", `"height":0`) // which is not the target
	for _, height := range []string{"0", "-5"} {
		ana.post("/scores/games", `{"definition":"summit","players":["A","B"],"options":{"peak":"own","height":`+height+`}}`).
			fails(422, "options.height", "above 0")
	}
	ana.post(definitions, exampleGame(t, "summit", withPictures("<svg/>")...)).fails(422, "xmlns=")

	ana.enter(game, 1, `1.5, 2`).ok()
	ana.get(game + "/csv").holds("1,1.5,2")
	ana.get(game + "/csv?lang=de").holds("1;1,5;2")
	ana.with("Accept-Language", "fr-FR,en;q=0.5").get(game + "/csv").holds("Round;Ana;Bo")
}

func TestAKeyedRoundDoesNotStoreItsGameAgain(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/fabled.db"
	ana := startHost(t, file, crypt(t), noLimits).newTable().ana
	game := ana.startGame("summit", "")
	ana.keyed("first").enter(game, 1, `1, 1`).ok()
	ana.keyed("second").enter(game, 2, `1, 1`).ok()
	ana.keyed("first").enter(game, 1, `1, 1`).has("counted", 2)
	_, ask := peek(t, "sqlite", file)
	same(t, ask(`SELECT MAX(octet_length(answer)) FROM answers`) < 200, true)
}
