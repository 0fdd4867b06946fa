package server

import (
	"bytes"
	"errors"
	"mime"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
)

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

// scoreEndpoint takes a method and a path below the campaign's scores, as in "GET /games".
func scoreEndpoint(id, pattern, summary string) endpoint {
	method, path, _ := strings.Cut(pattern, " ")
	return endpoint{id: id, method: method, path: campaignPath + "/scores" + path, summary: summary}
}

func (s *Server) routeDefinitions() {
	const one = "/definitions/{definition}"
	route(s, scoreEndpoint("listScoreDefinitions", "GET /definitions", "List the caller's score definitions, and the bundle's"),
		func(c *call, _ none) (tileList, error) {
			tiles, err := s.keeper(c).Tiles(c.ctx)
			return tileList{tiles}, err
		})
	e := scoreEndpoint("importScoreDefinition", "POST /definitions", "Import a definition's file, in place of any with its id")
	e.maxBody, e.in, e.out = scoring.MaxFile, reflect.TypeFor[jsontext.Value](), reflect.TypeFor[scoring.Import]()
	s.handle(e, s.importDefinition)
	route(s, scoreEndpoint("getScoreDefinition", "GET "+one, "Get a score definition"),
		func(c *call, _ none) (scoring.Rules, error) {
			return s.keeper(c).Definition(c.ctx, c.r.PathValue("definition"))
		})
	routeSetting(s, scoreEndpoint("removeScoreDefinition", "DELETE "+one, "Remove a score definition, and keep its games"),
		func(c setter, _ none) (none, error) {
			return none{}, c.keeper.Remove(c.ctx, c.path["definition"])
		})
	e = scoreEndpoint("getScorePicture", "GET /files/{file}/{picture}", "Get a definition's icon or banner")
	e.produces = "image/*"
	s.handle(e, func(c *call) error {
		image, err := s.keeper(c).Picture(c.ctx, c.r.PathValue("file"), c.r.PathValue("picture"))
		if err == nil {
			c.w.Header().Set("Content-Security-Policy", filePolicy)
			s.sendFile(c.w, image.MediaType, "private, "+keepForever, image.Data)
		}
		return err
	})
}

func (s *Server) importDefinition(c *call) error {
	imported, err := set(s, c, c.body, func(c setter, file []byte) (scoring.Import, error) {
		return c.keeper.Import(c.ctx, file)
	})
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
	list := func(finished bool, e endpoint) {
		e.paged = true
		route(s, e, func(c *call, _ none) (gameList, error) {
			games, more, err := s.keeper(c).Games(c.ctx, finished, c.window)
			return gameList{games, more}, err
		})
	}
	list(false, scoreEndpoint("listScoreGames", "GET /games", "List the caller's games under way"))
	list(true, scoreEndpoint("listPastScoreGames", "GET /past-games", "List the caller's finished games"))
	routeSetting(s, scoreEndpoint("startScoreGame", "POST /games", "Start a score game"),
		func(c setter, in newGame) (*scoring.Game, error) {
			return c.keeper.Start(c.ctx, in.Definition, in.Players, in.Options)
		})
	routeSetting(s, scoreEndpoint("playScoreGameAgain", "POST /games/{game}/again", "Start the game that follows this one"),
		func(c setter, in seating) (*scoring.Game, error) {
			return c.keeper.PlayAgain(c.ctx, c.path["game"], in.Players, in.Options)
		})
	route(s, scoreEndpoint("getScoreGame", "GET /games/{game}", "Get a score game, added up"),
		func(c *call, _ none) (*scoring.Game, error) { return s.keeper(c).Game(c.ctx, c.r.PathValue("game")) })
	routeSetting(s, scoreEndpoint("endScoreGame", "PATCH /games/{game}", "End a score game by hand, or take that back"),
		func(c setter, in gameEnding) (*scoring.Game, error) {
			return c.keeper.End(c.ctx, c.path["game"], in.Ended)
		})
	routeSetting(s, scoreEndpoint("deleteScoreGame", "DELETE /games/{game}", "Delete a score game"),
		func(c setter, _ none) (none, error) { return none{}, c.keeper.Delete(c.ctx, c.path["game"]) })
	e := scoreEndpoint("exportScoreGame", "GET /games/{game}/csv", "Export a score game for a spreadsheet")
	e.produces = "text/csv"
	s.handle(e, func(c *call) error {
		var sheet bytes.Buffer
		name, err := s.keeper(c).Export(c.ctx, c.r.PathValue("game"), c.languages(), &sheet)
		if err == nil {
			c.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
			s.sendFile(c.w, "text/csv; charset=utf-8", "no-store", sheet.Bytes())
		}
		return err
	})
}

func (s *Server) routeRounds() {
	number := func(c setter) int {
		n, _ := strconv.Atoi(c.path["round"]) // there is no round 0
		return n
	}
	routeSetting(s, scoreEndpoint("enterRound", "POST /games/{game}/rounds", "Enter the next round"),
		func(c setter, in newRound) (*scoring.Game, error) {
			return c.keeper.EnterRound(c.ctx, c.path["game"], in.Round, in.Scores)
		})
	routeSetting(s, scoreEndpoint("correctRound", "PUT /games/{game}/rounds/{round}", "Correct a round"),
		func(c setter, in scoring.Correction) (*scoring.Game, error) {
			return c.keeper.CorrectRound(c.ctx, c.path["game"], number(c), in)
		})
	routeSetting(s, scoreEndpoint("deleteRound", "DELETE /games/{game}/rounds/{round}", "Delete a round"),
		func(c setter, in gameVersion) (*scoring.Game, error) {
			return c.keeper.DeleteRound(c.ctx, c.path["game"], number(c), in.Version)
		})
}

func (s *Server) sendFile(w http.ResponseWriter, mediaType, caching string, data []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.Header().Set("Cache-Control", caching)
	s.hurryFile(w, len(data))
	_, _ = w.Write(data) // a client that has gone cannot be told
}
