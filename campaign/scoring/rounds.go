package scoring

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/score"
)

// Scores hold one round, in seating order. Each is a number, the text of one as a person
// types it, or in a game with categories an object of those.
type Scores []jsontext.Value

// EnterRound adds the round with that number, from 1. Naming the round is what makes a repeat harmless:
// the same scores again change nothing, and other scores are turned down rather than put over the first.
func (k Keeper) EnterRound(ctx context.Context, game string, number int, scores Scores) (*Game, error) {
	return k.edit(ctx, game, func(g *storedGame) (bool, error) {
		round, err := g.readRound("scores", scores)
		if err != nil {
			return false, err
		}
		next := len(g.sheet.Rounds) + 1
		switch {
		case number < 1 || number > next:
			return false, stale("The next round is number %d, not %d.", next, number)
		case number < next && sameRound(g.sheet.Rounds[number-1], round):
			return false, nil
		case number < next:
			return false, stale("Round %d has been entered already, with other scores.", number)
		case g.summary.Finished:
			return false, campaign.Problemf(http.StatusConflict, "game-over", "The game is over, and takes no more rounds.")
		case number > maxRounds:
			return false, overLimit("A game may have %d rounds at most. End this one, and start another.", maxRounds)
		}
		g.sheet.Rounds = append(g.sheet.Rounds, round)
		g.sheet.RoundIDs = append(g.sheet.RoundIDs, g.summary.Version+1)
		return true, nil
	})
}

// A Correction gives a round other scores.
type Correction struct {
	ID     int64  `json:"id,omitzero" doc:"The round's. If it is given, it picks the round, whatever its number has become."`
	Was    Scores `json:"was" doc:"The round as the caller last saw it."`
	Scores Scores `json:"scores"`
}

// CorrectRound replaces a round, provided that it still is as the caller last saw it.
// If the game then ends earlier, the later rounds are kept and not counted.
func (k Keeper) CorrectRound(ctx context.Context, game string, number int, c Correction) (*Game, error) {
	return k.edit(ctx, game, func(g *storedGame) (bool, error) {
		i := number - 1
		if c.ID != 0 {
			i = slices.Index(g.sheet.RoundIDs, c.ID)
		}
		if i < 0 || i >= len(g.sheet.Rounds) {
			return false, campaign.NotFound("round")
		}
		round, err := g.readRound("scores", c.Scores)
		if err != nil || sameRound(g.sheet.Rounds[i], round) {
			return false, err
		}
		seen, err := g.readRound("was", c.Was)
		if err != nil {
			return false, err
		}
		if !sameRound(g.sheet.Rounds[i], seen) {
			return false, stale("Round %d has been changed meanwhile. Look at it again first.", i+1)
		}
		g.sheet.Rounds[i] = round
		return true, nil
	})
}

// DeleteRound takes a round out of a game that is still at that version. Later rounds move up.
func (k Keeper) DeleteRound(ctx context.Context, game string, number int, version int64) (*Game, error) {
	return k.edit(ctx, game, func(g *storedGame) (bool, error) {
		if version != g.summary.Version {
			return false, stale("The game is at version %d, not %d. Look at it again first.", g.summary.Version, version)
		} else if number < 1 || number > len(g.sheet.Rounds) {
			return false, campaign.NotFound("round")
		}
		g.sheet.Rounds = slices.Delete(g.sheet.Rounds, number-1, number)
		g.sheet.RoundIDs = slices.Delete(g.sheet.RoundIDs, number-1, number)
		return true, nil
	})
}

func stale(format string, args ...any) *campaign.Problem {
	return campaign.Problemf(http.StatusConflict, "game-changed", format, args...)
}

func sameRound(a, b score.Round) bool {
	sameEntry := func(a, b score.Entry) bool { return a.Points == b.Points && maps.Equal(a.Categories, b.Categories) }
	return slices.EqualFunc(a, b, sameEntry)
}

// readRound names a faulty score by its path below the key, such as scores.1.apples.
func (g *storedGame) readRound(key string, scores Scores) (score.Round, error) {
	if len(scores) != len(g.sheet.Players) {
		return nil, campaign.BadInput(key,
			"%q needs a score for each player: it has %d for %d.", key, len(scores), len(g.sheet.Players))
	}
	categories, round := g.rules.ActiveCategories(g.sheet.Options), make(score.Round, len(scores))
	for seat, value := range scores {
		var err error
		input, player := fmt.Sprint(key, ".", seat), g.sheet.Players[seat]
		if len(categories) == 0 {
			round[seat].Points, err = readScore(value, input, player)
		} else {
			round[seat].Categories, err = readCategories(categories, value, input, player)
		}
		if err != nil {
			return nil, err
		}
	}
	return round, nil
}

// readCategories gives every category a score, which is 0 if it was left out.
func readCategories(categories []score.Category, value jsontext.Value, input, player string) (map[string]score.Points, error) {
	var given map[string]jsontext.Value
	if value.Kind() != '{' || json.Unmarshal(value, &given) != nil {
		return nil, campaign.BadInput(input, "%s: this game is scored by categories, so give an object of them.", player)
	}
	scores := make(map[string]score.Points, len(categories))
	for _, category := range categories {
		scores[category.ID] = score.Points{}
		if value, ok := given[category.ID]; ok {
			var err error
			if scores[category.ID], err = readScore(value, input+"."+category.ID, player+", "+category.Label); err != nil {
				return nil, err
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(given)) {
		if _, counted := scores[id]; !counted {
			return nil, campaign.BadInput(input+"."+id, "%s: this game counts no category %s.", player, rulebook.Quote(id))
		}
	}
	return scores, nil
}

func readScore(value jsontext.Value, input, whose string) (points score.Points, err error) {
	var typed string
	if value.Kind() == '"' && json.Unmarshal(value, &typed) == nil {
		points, err = score.ParsePoints(typed)
	} else {
		err = points.UnmarshalJSON(value)
	}
	if err != nil {
		return points, campaign.BadInput(input, "%s: %v", whose, err)
	}
	return points, nil
}
