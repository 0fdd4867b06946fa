package scoring

import (
	"time"

	"fabled.example/fabledc/score"
)

// A Summary is what a list shows of a game. Here and in a Game,
// scores are decimal text, so that no reader of JSON rounds them.
type Summary struct {
	ID        string     `json:"id"`
	Seq       int64      `json:"seq"`
	Version   int64      `json:"version" doc:"Goes up with each change."`
	Tile      Tile       `json:"tile" doc:"As it was when the game began."`
	Started   time.Time  `json:"started"`
	Counted   int        `json:"counted" doc:"How many rounds count. Any others came after the end."`
	Finished  bool       `json:"finished"`
	Ended     bool       `json:"ended" doc:"It was ended by hand."`
	Standings []Standing `json:"standings" doc:"Best first, ties in seating order."`
	Next      string     `json:"next,omitempty" doc:"The game that was last started by playing this one again. It may have been deleted."`
}

// A Standing is one player's place.
type Standing struct {
	Player string `json:"player"`
	Seat   int    `json:"seat"`
	Total  string `json:"total"`
	Rank   int    `json:"rank"`
}

// A Game is a game as it stands, all added up.
type Game struct {
	Summary
	Rules      *score.Definition `json:"definition" doc:"As it was when the game began, without its pictures."`
	Players    []string          `json:"players"`
	Options    score.Settings    `json:"options"`
	Target     string            `json:"target,omitempty" doc:"The total that ends this game."`
	Categories []score.Category  `json:"categories" doc:"Those that are shown and counted."`
	Rounds     [][]Cell          `json:"rounds" doc:"Each has a cell for each player."`
	RoundIDs   []int64           `json:"roundIds" doc:"For each round, an id that stays with it when its number changes."`
}

// A Cell is one player's part in one round.
type Cell struct {
	Score      string            `json:"score"`
	Categories map[string]string `json:"categories,omitempty"`
	Total      string            `json:"total,omitempty" doc:"After this round and any reset. Missing where the round does not count."`
	Reset      bool              `json:"reset,omitzero"`
}

func (g *storedGame) view() (*Game, error) {
	tally, err := g.rules.Tally(&g.sheet.Game)
	if err != nil {
		return nil, overLimit("%v", err)
	}
	v := &Game{
		Summary: g.summary, Rules: g.rules, Players: g.sheet.Players, Options: g.sheet.Options, RoundIDs: g.sheet.RoundIDs,
		Categories: g.rules.ActiveCategories(g.sheet.Options), Rounds: make([][]Cell, len(g.sheet.Rounds)),
	}
	v.Counted, v.Finished, v.Standings = len(tally.Steps), tally.Finished || v.Ended, nil
	for _, s := range tally.Standings {
		v.Standings = append(v.Standings, Standing{s.Player, s.Seat, s.Total.String(), s.Rank})
	}
	if target, ok := g.rules.TargetScore(g.sheet.Options); ok {
		v.Target = target.String()
	}
	late, err := g.lateSteps(v.Counted)
	if err != nil {
		return nil, overLimit("%v", err)
	}
	for r, steps := range append(tally.Steps, late...) {
		v.Rounds[r] = make([]Cell, len(steps))
		for seat, step := range steps {
			v.Rounds[r][seat] = newCell(g.sheet.Rounds[r][seat], step, r < v.Counted)
		}
	}
	return v, nil
}

// lateSteps scores the rounds past those that count, as a game of their own that never ends.
func (g *storedGame) lateSteps(counted int) ([][]score.Step, error) {
	endless, rest := *g.rules, g.sheet.Game
	endless.Target, endless.FixedRounds, rest.Rounds = nil, 0, rest.Rounds[counted:]
	tally, err := endless.Tally(&rest)
	if err != nil {
		return nil, err
	}
	return tally.Steps, nil
}

func newCell(entry score.Entry, step score.Step, counts bool) Cell {
	cell := Cell{Score: step.Score.String()}
	if counts {
		cell.Total, cell.Reset = step.Total.String(), step.Reset
	}
	if entry.Categories != nil {
		cell.Categories = make(map[string]string, len(entry.Categories))
		for id, points := range entry.Categories {
			cell.Categories[id] = points.String()
		}
	}
	return cell
}
