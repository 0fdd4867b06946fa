package campaign

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/score"
)

// Limits on keeping score.
const (
	MaxScoreFile   = 16 << 20 // bytes in an imported definition
	MaxScoreRules  = 1 << 20  // of those, without its pictures
	MaxScoreID     = 200      // characters in its id
	MaxScoreTiles  = 500      // definitions of one member
	MaxScoreGames  = 10_000   // games of one member
	MaxScoreRounds = 1000     // rounds in one game
	MaxScoreSheet  = 4 << 20  // bytes in all that was entered in one game
)

func overLimit(format string, args ...any) *Problem {
	return Problemf(http.StatusUnprocessableEntity, "over-limit", format, args...)
}

// keepers gives a query's arguments: the campaign, the two keepers whose tiles and games are the caller's,
// and the rest. The operator keeps score without being a member, and does not lose sight of it by becoming one.
func (c *Caller) keepers(rest ...any) []any {
	also := c.ID()
	if c.Operator {
		also = "operator"
	}
	return append([]any{c.Campaign.ID, c.ID(), also}, rest...)
}

// storable makes a key from a request safe for any store to look up. One that it changes finds nothing.
func storable(key string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(key, "?"), "\x00", "?")
}

// ScoreTiles lists the caller's own definitions and the bundle's, by name. Of two with one id, it gives the caller's.
func (c *Caller) ScoreTiles(ctx context.Context) ([]ScoreTile, error) {
	var tiles []ScoreTile
	listed := map[string]bool{}
	add := func(tile ScoreTile) {
		if !listed[tile.ID] {
			listed[tile.ID], tiles = true, append(tiles, tile)
		}
	}
	var text string
	query := store.SQL(`SELECT tile FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3) ORDER BY keeper`, c.keepers()...)
	err := c.service.store.Each(ctx, query, []any{&text}, func() error {
		var tile ScoreTile
		err := json.Unmarshal([]byte(text), &tile)
		add(tile)
		return err
	})
	if err != nil {
		return nil, err
	}
	bundled, err := c.bundledScores(ctx)
	for _, f := range bundled {
		add(f.tile)
	}
	slices.SortFunc(tiles, func(a, b ScoreTile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return tiles, err
}

// ScoreRules are a definition as it is played, with its tile.
type ScoreRules struct {
	Tile  ScoreTile         `json:"tile"`
	Rules *score.Definition `json:"definition" doc:"Without its pictures."`
}

// ScoreDefinition returns the one that ScoreTiles lists under an id.
func (c *Caller) ScoreDefinition(ctx context.Context, id string) (ScoreRules, error) {
	f, err := c.scoreFile(ctx, id)
	if err != nil {
		return ScoreRules{}, err
	}
	return ScoreRules{f.tile, f.rules}, nil
}

// scoreFile leaves out the pictures of a definition that is stored already.
func (c *Caller) scoreFile(ctx context.Context, id string) (*scoreFile, error) {
	var tile, rules string
	query := store.SQL(`SELECT t.tile, f.rules FROM score_tiles t JOIN score_files f ON f.campaign = t.campaign AND f.hash = t.file
		WHERE t.campaign = $1 AND t.keeper IN ($2, $3) AND t.id = $4 ORDER BY t.keeper LIMIT 1`, c.keepers(storable(id))...)
	if found, err := store.Get(ctx, c.service.store, query, &tile, &rules); err != nil {
		return nil, err
	} else if found {
		f := new(scoreFile)
		return f, cmp.Or(json.Unmarshal([]byte(tile), &f.tile), json.Unmarshal([]byte(rules), &f.rules))
	}
	bundled, err := c.bundledScores(ctx)
	for _, f := range bundled {
		if f.tile.ID == id {
			return f, nil
		}
	}
	return nil, cmp.Or[error](err, notFound("score definition"))
}

// A ScoreImport tells of a definition that was imported.
type ScoreImport struct {
	Tile     ScoreTile `json:"tile"`
	Updated  bool      `json:"updated" doc:"It took the place of one with the same id."`
	Warnings diag.List `json:"warnings"`
}

// A BadDefinition is a file that was not imported, with all its mistakes.
type BadDefinition struct{ Diagnostics diag.List }

func (*BadDefinition) Error() string {
	return "The definition has mistakes, and nothing was changed."
}

// ImportScore adds a definition to the caller's own, in place of any with the same id.
// Games keep the definition that they began with. A file with mistakes gives a *BadDefinition.
func (c *Caller) ImportScore(ctx context.Context, file []byte) (ScoreImport, error) {
	// Parsing may take many times a file's size in memory, so one is parsed at a time.
	unlock, err := c.service.locks.lock(ctx, "score import")
	if err != nil {
		return ScoreImport{}, err
	}
	d, diags := score.Parse("definition.json", file)
	unlock()
	if d == nil {
		return ScoreImport{}, &BadDefinition{diags}
	} else if len(d.ID) > MaxScoreID {
		return ScoreImport{}, overLimit("The id is longer than the limit of %d characters.", MaxScoreID)
	}
	f, err := newScoreFile(d)
	if err != nil {
		return ScoreImport{}, err
	}
	tile, err := json.Marshal(f.tile)
	if err != nil {
		return ScoreImport{}, err
	}
	return write(ctx, c, func(ch *change) (ScoreImport, error) {
		all, same, err := c.countScoreTiles(ctx, d.ID)
		if err != nil {
			return ScoreImport{}, err
		} else if same == 0 && all >= MaxScoreTiles {
			return ScoreImport{}, overLimit("One member may have %d definitions. Remove one first.", MaxScoreTiles)
		}
		if err := ch.keepScoreFile(f); err != nil {
			return ScoreImport{}, err
		}
		ch.exec(c.dropScoreTile(d.ID), store.SQL(`INSERT INTO score_tiles (campaign, keeper, id, file, tile) VALUES ($1, $2, $3, $4, $5)`,
			c.Campaign.ID, c.ID(), d.ID, f.tile.File, string(tile)))
		ch.sweepScoreFiles()
		return ScoreImport{f.tile, same > 0, diags}, nil
	})
}

// RemoveScore removes one of the caller's own definitions. Its games stay.
func (c *Caller) RemoveScore(ctx context.Context, id string) error {
	_, err := write(ctx, c, func(ch *change) (done struct{}, err error) {
		if _, same, err := c.countScoreTiles(ctx, id); err != nil {
			return done, err
		} else if same == 0 {
			return done, notFound("definition of your own")
		}
		ch.exec(c.dropScoreTile(id))
		ch.sweepScoreFiles()
		return done, nil
	})
	return err
}

func (c *Caller) countScoreTiles(ctx context.Context, id string) (all, withID int, err error) {
	query := store.SQL(`SELECT COUNT(*), COUNT(CASE WHEN id = $4 THEN 1 END) FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3)`,
		c.keepers(storable(id))...)
	_, err = store.Get(ctx, c.service.store, query, &all, &withID)
	return all, withID, err
}

func (c *Caller) dropScoreTile(id string) store.Statement {
	return store.SQL(`DELETE FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3) AND id = $4`, c.keepers(id)...)
}

// OperatorsScoreCampaigns lists where the operator keeps score: in each
// campaign that has no bundle, and in any other that holds their tiles or games.
func (s *Service) OperatorsScoreCampaigns(ctx context.Context) ([]Campaign, error) {
	var all []Campaign
	var c Campaign
	query := store.SQL(`SELECT id, name, bundle FROM campaigns c WHERE bundle = ''
		OR EXISTS (SELECT 1 FROM score_tiles WHERE campaign = c.id AND keeper = 'operator')
		OR EXISTS (SELECT 1 FROM score_games WHERE campaign = c.id AND keeper = 'operator') ORDER BY made, id`)
	err := s.store.Each(ctx, query, []any{&c.ID, &c.Name, &c.Bundle}, func() error {
		all = append(all, c)
		return nil
	})
	return all, err
}
