package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

const (
	definitions = "/scores/definitions"
	emptySVG    = `<svg xmlns="http://www.w3.org/2000/svg"/>`
)

// The limits that the reference states.
const (
	maxScoreRules, maxScoreSheet  = 1 << 20, 4 << 20
	maxScoreID, maxScoreTiles     = 200, 500
	maxScoreGames, maxScoreRounds = 10_000, 1000
)

// exampleGame reads a definition of examples/scores, after edits that each give a text and its replacement.
func exampleGame(t testing.TB, id string, edits ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "examples", "scores", id+".json"))
	must(t, err)
	return strings.NewReplacer(edits...).Replace(string(data))
}

// withPictures is the edit that gives a definition an SVG for its icon and its banner.
func withPictures(svg string) []string {
	uri := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg))
	return []string{`"colors"`, fmt.Sprintf(`"iconImage": %q, "bannerImage": %q, "colors"`, uri, uri)}
}

// startGame imports an example, seats Ana and Bo, and returns the game's path.
func (u user) startGame(id, options string) string {
	u.t.Helper()
	u.post(definitions, exampleGame(u.t, id)).ok()
	return "/scores/games/" + u.post("/scores/games", `{"definition":"`+id+`","players":["Ana","Bo"],"options":{`+options+`}}`).ok().text("id")
}

func (u user) enter(game string, round int, scores string) answer {
	return u.post(game+"/rounds", fmt.Sprintf(`{"round":%d,"scores":[%s]}`, round, scores))
}

func (u user) correct(game string, round int, was, scores string) answer {
	return u.do("PUT", fmt.Sprint(game, "/rounds/", round), `{"was":[`+was+`],"scores":[`+scores+`]}`)
}

func TestTheOperatorsHomeListsWhereTheyKeepScore(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		operator := user{t: t, base: tb.url, token: operatorToken}
		tb.ana.startGame("summit", "")
		operator.get("/pages/scores").has("hosted.#", 0)
		tb.operator.post(definitions, exampleGame(t, "summit")).ok()
		operator.get("/pages/scores").has("hosted.#", 1, "hosted.0.id", tb.id)
	})
}

func TestScoreDefinitionsAreEachMembersOwn(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		file := exampleGame(t, "summit", withPictures(emptySVG)...)
		icon := "/scores/files/" + tb.ana.post(definitions, file).has("updated", false, "warnings.#", 0).text("tile.file") + "/icon"
		picture := tb.ana.get(icon).ok().holds("<svg")
		same(t, strings.HasPrefix(picture.header.Get("Content-Security-Policy"), "sandbox; default-src 'none'"), true)
		for _, other := range []user{tb.bo, tb.gm, tb.operator} {
			other.get(definitions).has("tiles.#", 0)
			other.get(definitions + "/summit").fails(404)
			other.get(icon).fails(404)
			other.do("DELETE", definitions+"/summit", "").fails(404)
		}

		bad := tb.ana.post(definitions, exampleGame(t, "summit", `"Summit"`, `"Broken"`, `"minPlayers": 2`, `"minPlayers": 0`, "#5b3a9e", "purple"))
		bad.fails(422, "minPlayers must be", "colors.primary must be")
		same(t, []string{bad.text("diagnostics.0.at.line"), bad.text("diagnostics.1.at.line")}, []string{"6", "26"})
		tb.ana.post(definitions, "").fails(422, "diagnostics")
		tb.ana.post(definitions, "\x89PNG\x00\xff").fails(422, "diagnostics")
		tb.ana.get(definitions).has("tiles.#", 1, "tiles.0.name", "Summit", "tiles.0.hasIconImage", true)
		tb.ana.get(definitions+"/summit").has("definition.maxPlayers", 8).lacks("base64")

		tb.ana.post(definitions, exampleGame(t, "summit", `"Summit"`, `"Peak\u0000"`, "MountainSnow", "MountainSnov")).
			has("updated", true, "warnings.0.near", "MountainSnow")
		tb.ana.get(definitions).has("tiles.#", 1, "tiles.0.name", "Peak\x00")
		tb.ana.get(icon).fails(404)
		tb.ana.get(definitions + "/%00%ff").fails(404)
		tb.ana.do("DELETE", definitions+"/summit", "").ok()
		tb.ana.get(definitions).has("tiles.#", 0)
	})
}

func TestScoreGameIsCorrectedAndEnded(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ana, game := tb.ana, tb.ana.startGame("low-tide", "")
		ana.enter(game, 1, `"0,1", -3`).ok()
		ana.enter(game, 2, `59.9, "−2.5"`).has("rounds.1.0.reset", true, "rounds.1.0.total", 30, "standings.0.total", "-5.5")
		ana.enter(game, 3, `1, 1`).has("finished", false, "target", 60)
		ana.enter(game, 4, `1, "x"`).fails(422, "scores.1", "Bo")
		ana.enter(game, 4, `1, null`).fails(422, "scores.1")
		ana.enter(game, 4, `1`).fails(422, "a score for each player")
		ana.enter(game, 5, `1, 1`).fails(409, "number 4")

		ana.correct(game, 1, `0.1, -3`, `1, -3`).has("finished", true, "counted", 2, "rounds.#", 3, "rounds.2.0.score", 1, "rounds.2.0.total", nil)
		ana.enter(game, 4, `1, 1`).fails(409, "game-over")
		ana.get("/scores/past-games").has("games.#", 1, "games.0.standings.1.total", 60.9)
		ana.correct(game, 1, `1, -3`, `0.1, -3`).has("finished", false, "counted", 3, "standings.1.total", 31)
		ana.correct(game, 9, `1, 1`, `2, 2`).fails(404)

		ana.do("DELETE", game+"/rounds/3", `{"version":1}`).fails(409)
		ana.do("DELETE", game+"/rounds/3", `{"version":`+ana.get(game).text("version")+`}`).has("rounds.#", 2)
		ana.patch(game, `{"ended":true}`).has("finished", true)
		ana.enter(game, 3, `1, 1`).fails(409, "game-over")
		ana.patch(game, `{"ended":false}`).has("finished", false)
		ana.get("/scores/games").has("games.#", 1)

		for _, other := range []user{tb.bo, tb.gm, tb.operator} {
			other.get("/scores/games").has("games.#", 0)
			other.get(game + "/csv").fails(404)
			other.enter(game, 3, `1, 1`).fails(404)
			other.do("DELETE", game, "").fails(404)
		}
		ana.do("DELETE", game, "").ok()
		ana.get(game).fails(404)
	})
}

func TestScoreSetUpAndCategories(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.get(tb.ana.startGame("summit", `"peak":"own","height":"12,5"`)).has("target", 12.5)
		start := func(rest string) answer { return tb.ana.post("/scores/games", `{"definition":"summit",`+rest+`}`) }
		start(`"players":["Ana"]`).fails(422, "2 to 8")
		start(`"players":["Ana"," Ana"]`).fails(422, "Two players")
		start(`"players":["Ana",""]`).fails(422, "players.1")
		start(`"players":["Ana","Bo"],"options":{"height":"tall"}`).fails(422, "options.height")
		sheet := tb.ana.get("/scores/games/" + start(`"players":["=1+1","Bo"]`).text("id") + "/csv").ok().holds("Round,'=1+1,Bo")
		same(t, strings.HasPrefix(sheet.header.Get("Content-Disposition"), "attachment; filename=summit-"), true)

		game := tb.ana.startGame("orchard", "")
		tb.ana.enter(game, 1, `{"honey":1}, {}`).fails(422, "scores.0.honey")
		tb.ana.enter(game, 1, `1, 2`).fails(422, "by categories")
		tb.ana.enter(game, 1, `{"apples":5,"crows":"-2"}, {"cherries":3}`).has("finished", true, "categories.#", 3, "standings.1.rank", 1)
	})
}

func TestTwoPhonesOnOneGameLoseNothing(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		game := tb.ana.startGame("summit", "")
		phones := []user{tb.ana, tb.ana.at(startHost(t, tb.store, crypt(t), noLimits).url)}
		same(t, together(8, func(i int) answer { return phones[i%2].enter(game, 1, `1, 1`) }), map[int]int{200: 8})
		same(t, together(8, func(i int) answer { return phones[i%2].enter(game, 2, fmt.Sprint("1,", i)) }), map[int]int{200: 1, 409: 7})
		same(t, together(8, func(i int) answer { return phones[i%2].correct(game, 1, `1, 1`, fmt.Sprint("1,", i+2)) }), map[int]int{200: 1, 409: 7})
		for round := 3; round <= 10; round++ {
			tb.ana.enter(game, round, `0, 0`).ok()
		}
		same(t, together(8, func(i int) answer { return phones[i%2].correct(game, i+3, `0, 0`, `10, 0`) }), map[int]int{200: 8})
		tb.ana.get(game).has("rounds.#", 10, "rounds.-1.0.total", 82)
	})
}

func TestScoreGamesOutlastTheirDefinitionAndTheServer(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		h := startHost(t, store, nil, noLimits)
		keeper := user{t: t, base: h.url, token: operatorToken}
		id := keeper.post("/api/campaigns", `{"name":"Scores"}`).ok().text("id")
		keeper.base += "/api/campaigns/" + id
		game := keeper.startGame("low-tide", "")
		before := keeper.enter(game, 1, `60, 7`).ok()
		keeper.post(definitions, exampleGame(t, "low-tide", "60", "5", "negative", "positive")).ok()
		same(t, keeper.get(game).body, before.body)
		keeper.do("DELETE", definitions+"/low-tide", "").ok()
		keeper.post(definitions, exampleGame(t, "orchard")).ok()

		var export bytes.Buffer
		must(t, archive.Export(t.Context(), h.service, id, &export))
		h.stop()
		elsewhere := startHost(t, campaign.Memory, nil, noLimits)
		_, err := archive.Import(t.Context(), elsewhere.service, bytes.NewReader(export.Bytes()))
		must(t, err)
		for _, next := range []*host{startHost(t, store, nil, noLimits), elsewhere} {
			same(t, keeper.at(next.url).get(game).body, before.body)
			keeper.at(next.url).enter(game, 2, `1, 1`).has("standings.1.total", 31)
			keeper.at(next.url).get(definitions).has("tiles.#", 1, "tiles.0.id", "orchard")
		}
	})
}

func TestBundledScoreDefinitionsAreTiles(t *testing.T) {
	t.Parallel()
	book := crypt(t, "scores/summit.json", "", exampleGame(t, "summit", withPictures(emptySVG)...))
	pgtest.EachStore(t, func(t *testing.T, store string) {
		bo := startHost(t, store, book, noLimits).newTable().bo
		banner := "/scores/files/" + bo.get(definitions).has("tiles.0.bundled", true).text("tiles.0.file") + "/banner"
		bo.get(banner).ok()
		bo.do("DELETE", definitions+"/summit", "").fails(404)
		game := "/scores/games/" + bo.post("/scores/games", `{"definition":"summit","players":["A","B"]}`).text("id")
		bo.post(definitions, exampleGame(t, "summit", `"Summit"`, `"Mine"`)).ok()
		bo.get(definitions).has("tiles.#", 1, "tiles.0.name", "Mine")
		bo.enter(game, 1, `500, 1`).has("finished", true, "tile.name", "Summit")
	})
}

func TestScoreLimits(t *testing.T) {
	t.Parallel()
	ana := startHost(t, campaign.Memory, crypt(t), noLimits).newTable().ana
	file := exampleGame(t, "summit")
	padded := file + strings.Repeat(" ", scoring.MaxFile-len(file))
	ana.post(definitions, padded).ok()
	ana.post(definitions, padded+" ").fails(413)
	ana.post(definitions, exampleGame(t, "summit", "Peak", strings.Repeat("x", maxScoreRules))).fails(422, "Without its pictures")
	named := func(id string) answer { return ana.post(definitions, strings.Replace(file, "summit", id, 1)) }
	named(strings.Repeat("x", maxScoreID)).ok()
	named(strings.Repeat("x", maxScoreID+1)).fails(422, "over-limit")

	game := "/scores/games/" + ana.post("/scores/games", `{"definition":"summit","players":["A","B"]}`).text("id")
	for round := 1; round <= maxScoreRounds; round++ {
		ana.enter(game, round, `0, 0`).ok()
	}
	ana.enter(game, maxScoreRounds+1, `0, 0`).fails(422, "1000 rounds")

	for i := 2; i < maxScoreTiles; i++ {
		named(fmt.Sprint("game", i)).ok()
	}
	named("another").fails(422, "500 definitions")
	named("summit").has("updated", true)

	ana.post(definitions, exampleGame(t, "orchard", `"orchard"`, `"summit"`, `"fixedRounds": 1,`, "", `"apples"`, `"`+strings.Repeat("x", maxScoreSheet/9)+`"`)).ok()
	game = "/scores/games/" + ana.post("/scores/games", `{"definition":"summit","players":["A","B","C","D"]}`).text("id")
	ana.enter(game, 1, `{}, {}, {}, {}`).ok()
	ana.enter(game, 2, `{}, {}, {}, {}`).ok()
	ana.enter(game, 3, `{}, {}, {}, {}`).fails(422, "4 MiB")
}

func TestOneMembersScoreGamesAreLimited(t *testing.T) {
	t.Parallel()
	tb, fill := storedTable(t, crypt(t))
	tb.ana.startGame("summit", "")
	fill(`WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < $1)
		INSERT INTO score_games SELECT campaign, n, n, keeper, file, version, finished, summary, sheet, by_operator FROM score_games, copies`, maxScoreGames-1)
	tb.ana.startGame("summit", "")
	tb.ana.post("/scores/games", `{"definition":"summit","players":["A","B"]}`).fails(422, "10000 games")
	tb.ana.get("/scores/games?newest&limit=2").has("games.#", 2, "games.1.seq", maxScoreGames, "more", true)
	tb.bo.startGame("summit", "")
}
