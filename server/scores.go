package server

import (
	"bytes"
	"cmp"
	"errors"
	"mime"
	"net/http"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/diag"
)

const (
	scoresPath     = campaignPath + "/scores"
	definitionPath = scoresPath + "/definitions/{definition}"
	gamePath       = scoresPath + "/games/{game}"
)

// picturePolicy lets an SVG draw itself and do nothing else, even in a tab of its own.
const picturePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"

type (
	tileList struct {
		Tiles []scoring.Tile `json:"tiles"`
	}
	importProblem struct {
		problemDocument
		Diagnostics diag.List `json:"diagnostics"`
	}
	gameList struct {
		Games []scoring.Summary `json:"games"`
		More  bool              `json:"more"`
	}
	seating struct {
		Players []string       `json:"players"`
		Options map[string]any `json:"options,omitempty"`
	}
	newGame struct {
		Definition string         `json:"definition" doc:"Its id."`
		Players    []string       `json:"players"`
		Options    map[string]any `json:"options,omitempty"`
	}
	gameEnding struct {
		Ended bool `json:"ended"`
	}
	newRound struct {
		Round  int            `json:"round" doc:"Its number, from 1. The same round again changes nothing."`
		Scores scoring.Scores `json:"scores" doc:"For each player a number, its text as typed, or an object of those by category."`
	}
	gameVersion struct {
		Version int64 `json:"version" doc:"The game's, as the caller last saw it."`
	}
)

func (s *Server) keeper(c *call) scoring.Keeper { return s.scores.Keeper(c.Caller) }

func (s *Server) routeScores() {
	s.routeDefinitions()
	s.routeGames()
	s.routeRounds()
	s.routeScorePages()
}

func (s *Server) routeDefinitions() {
	route(s, endpoint{id: "listScoreDefinitions", method: "GET", path: scoresPath + "/definitions", summary: "List the caller's score definitions, and the bundle's"},
		func(c *call, _ none) (tileList, error) {
			tiles, err := s.keeper(c).Tiles(c.ctx)
			return tileList{tiles}, err
		})
	s.handle(endpoint{
		id: "importScoreDefinition", method: "POST", path: scoresPath + "/definitions", summary: "Import a definition's file, in place of any with its id",
		maxBody: scoring.MaxFile, in: reflect.TypeFor[jsontext.Value](), out: reflect.TypeFor[scoring.Import](),
	}, s.importDefinition)
	route(s, endpoint{id: "getScoreDefinition", method: "GET", path: definitionPath, summary: "Get a score definition"},
		func(c *call, _ none) (scoring.Rules, error) {
			return s.keeper(c).Definition(c.ctx, c.r.PathValue("definition"))
		})
	route(s, endpoint{id: "removeScoreDefinition", method: "DELETE", path: definitionPath, summary: "Remove a score definition, and keep its games"},
		func(c *call, _ none) (none, error) {
			return none{}, s.keeper(c).Remove(c.ctx, c.r.PathValue("definition"))
		})
	s.handle(endpoint{id: "getScorePicture", method: "GET", path: scoresPath + "/files/{file}/{picture}", produces: "image/*", summary: "Get a definition's icon or banner"},
		func(c *call) error {
			image, err := s.keeper(c).Picture(c.ctx, c.r.PathValue("file"), c.r.PathValue("picture"))
			if err == nil {
				c.w.Header().Set("Content-Security-Policy", picturePolicy)
				s.sendFile(c.w, image.MediaType, "private, max-age=31536000, immutable", image.Data)
			}
			return err
		})
}

func (s *Server) importDefinition(c *call) error {
	imported, err := s.keeper(c).Import(c.ctx, c.body)
	if bad, ok := errors.AsType[*scoring.BadDefinition](err); ok {
		p := campaign.Problemf(http.StatusUnprocessableEntity, "bad-definition", "%v", bad)
		document := importProblem{problemDocument{"about:blank", http.StatusText(p.Status), *p}, bad.Diagnostics}
		return s.send(c.w, p.Status, "application/problem+json", document)
	} else if err != nil {
		return err
	}
	return s.send(c.w, http.StatusOK, "application/json", imported)
}

func (s *Server) routeGames() {
	list := func(finished bool) func(*call, none) (gameList, error) {
		return func(c *call, _ none) (gameList, error) {
			games, more, err := s.keeper(c).Games(c.ctx, finished, c.window)
			return gameList{games, more}, err
		}
	}
	route(s, endpoint{id: "listScoreGames", method: "GET", path: scoresPath + "/games", paged: true, summary: "List the caller's games under way"}, list(false))
	route(s, endpoint{id: "listPastScoreGames", method: "GET", path: scoresPath + "/past-games", paged: true, summary: "List the caller's finished games"}, list(true))
	route(s, endpoint{id: "startScoreGame", method: "POST", path: scoresPath + "/games", summary: "Start a score game"},
		func(c *call, in newGame) (*scoring.Game, error) {
			return s.keeper(c).Start(c.ctx, in.Definition, in.Players, in.Options)
		})
	route(s, endpoint{id: "playScoreGameAgain", method: "POST", path: gamePath + "/again", summary: "Start the game that follows this one"},
		func(c *call, in seating) (*scoring.Game, error) {
			return s.keeper(c).PlayAgain(c.ctx, c.r.PathValue("game"), in.Players, in.Options)
		})
	route(s, endpoint{id: "getScoreGame", method: "GET", path: gamePath, summary: "Get a score game, added up"},
		func(c *call, _ none) (*scoring.Game, error) { return s.keeper(c).Game(c.ctx, c.r.PathValue("game")) })
	route(s, endpoint{id: "endScoreGame", method: "PATCH", path: gamePath, summary: "End a score game by hand, or take that back"},
		func(c *call, in gameEnding) (*scoring.Game, error) {
			return s.keeper(c).End(c.ctx, c.r.PathValue("game"), in.Ended)
		})
	route(s, endpoint{id: "deleteScoreGame", method: "DELETE", path: gamePath, summary: "Delete a score game"},
		func(c *call, _ none) (none, error) { return none{}, s.keeper(c).Delete(c.ctx, c.r.PathValue("game")) })
	s.handle(endpoint{id: "exportScoreGame", method: "GET", path: gamePath + "/csv", produces: "text/csv", summary: "Export a score game for a spreadsheet"},
		func(c *call) error {
			var sheet bytes.Buffer
			language := cmp.Or(c.r.URL.Query().Get("lang"), c.r.Header.Get("Accept-Language"))
			name, err := s.keeper(c).Export(c.ctx, c.r.PathValue("game"), language, &sheet)
			if err == nil {
				c.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
				s.sendFile(c.w, "text/csv; charset=utf-8", "no-store", sheet.Bytes())
			}
			return err
		})
}

func (s *Server) routeRounds() {
	number := func(c *call) int {
		n, _ := strconv.Atoi(c.r.PathValue("round")) // there is no round 0
		return n
	}
	route(s, endpoint{id: "enterRound", method: "POST", path: gamePath + "/rounds", summary: "Enter the next round"},
		func(c *call, in newRound) (*scoring.Game, error) {
			return s.keeper(c).EnterRound(c.ctx, c.r.PathValue("game"), in.Round, in.Scores)
		})
	route(s, endpoint{id: "correctRound", method: "PUT", path: gamePath + "/rounds/{round}", summary: "Correct a round"},
		func(c *call, in scoring.Correction) (*scoring.Game, error) {
			return s.keeper(c).CorrectRound(c.ctx, c.r.PathValue("game"), number(c), in)
		})
	route(s, endpoint{id: "deleteRound", method: "DELETE", path: gamePath + "/rounds/{round}", summary: "Delete a round"},
		func(c *call, in gameVersion) (*scoring.Game, error) {
			return s.keeper(c).DeleteRound(c.ctx, c.r.PathValue("game"), number(c), in.Version)
		})
}

func (s *Server) sendFile(w http.ResponseWriter, mediaType, caching string, data []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.Header().Set("Cache-Control", caching)
	s.hurryFile(w, len(data))
	_, _ = w.Write(data) // a client that has gone cannot be told
}
