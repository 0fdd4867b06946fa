package campaign

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/score"
)

// A scoreGame is a stored game, with the rules that it began with.
type scoreGame struct {
	summary ScoreSummary
	rules   *score.Definition
	sheet   score.Game
}

// StartScoreGame seats players at the definition with that id. An option may be given as text, as it was typed.
func (c *Caller) StartScoreGame(ctx context.Context, definition string, players []string, options map[string]any) (*ScoreGame, error) {
	return write(ctx, c, func(ch *change) (*ScoreGame, error) {
		f, err := c.scoreFile(ctx, definition)
		if err != nil {
			return nil, err
		}
		sheet, err := seatPlayers(f.rules, players, options)
		if err != nil {
			return nil, err
		}
		var kept, last int64
		query := store.SQL(`SELECT (SELECT COUNT(*) FROM score_games WHERE campaign = $1 AND keeper IN ($2, $3)),
			(SELECT COALESCE(MAX(seq), 0) FROM score_games WHERE campaign = $1)`, c.keepers()...)
		if _, err := store.Get(ctx, c.service.store, query, &kept, &last); err != nil {
			return nil, err
		} else if kept >= MaxScoreGames {
			return nil, overLimit("One member may keep %d games. Delete one first.", MaxScoreGames)
		}
		if f.tile.Bundled {
			if err := ch.keepScoreFile(f); err != nil {
				return nil, err
			}
		}
		g := &scoreGame{rules: f.rules, sheet: *sheet}
		g.summary = ScoreSummary{ID: c.service.options.IDs(), Seq: last + 1, Tile: f.tile, Started: time.UnixMilli(c.service.now()).UTC()}
		// file may not be NULL, so this conflicts if the definition has just been swept away.
		ch.exec(store.SQL(`INSERT INTO score_games (campaign, id, seq, keeper, file, version, finished, summary, sheet)
			VALUES ($1, $2, $3, $4, (SELECT hash FROM score_files WHERE campaign = $1 AND hash = $5), 0, 0, '', '')`,
			c.Campaign.ID, g.summary.ID, g.summary.Seq, c.ID(), f.tile.File))
		return ch.saveScoreGame(g)
	})
}

func seatPlayers(rules *score.Definition, players []string, options map[string]any) (*score.Game, error) {
	for seat, name := range players {
		if _, err := checkName(name); err != nil {
			return nil, BadInput(fmt.Sprint("players.", seat), "Player %d: %v", seat+1, err)
		}
	}
	settings := score.Settings{}
	for _, id := range slices.Sorted(maps.Keys(options)) {
		var err error
		if settings[id], err = rules.ParseOption(id, score.Text(options[id])); err != nil {
			return nil, BadInput("options."+id, "%v", err)
		}
	}
	sheet, err := rules.NewGame(players, settings)
	if err != nil {
		return nil, BadInput("players", "%v", err)
	}
	return sheet, nil
}

func (c *Caller) scoreGame(ctx context.Context, id string) (*scoreGame, error) {
	var summary, sheet, rules string
	query := store.SQL(`SELECT g.summary, g.sheet, f.rules FROM score_games g JOIN score_files f ON f.campaign = g.campaign AND f.hash = g.file
		WHERE g.campaign = $1 AND g.keeper IN ($2, $3) AND g.id = $4`, c.keepers(storable(id))...)
	if found, err := store.Get(ctx, c.service.store, query, &summary, &sheet, &rules); err != nil {
		return nil, err
	} else if !found {
		return nil, notFound("game")
	}
	g := new(scoreGame)
	return g, cmp.Or(json.Unmarshal([]byte(summary), &g.summary), json.Unmarshal([]byte(sheet), &g.sheet), json.Unmarshal([]byte(rules), &g.rules))
}

// saveScoreGame stores a game's next version. It conflicts if another writer has stored that one.
func (ch *change) saveScoreGame(g *scoreGame) (*ScoreGame, error) {
	g.summary.Version++
	view, err := g.view()
	if err != nil {
		return nil, err
	}
	summary, summaryErr := json.Marshal(view.ScoreSummary)
	sheet, sheetErr := json.Marshal(g.sheet)
	if len(sheet) > MaxScoreSheet {
		return nil, overLimit("The scores of one game may take %d MiB at most. Start another.", MaxScoreSheet>>20)
	}
	ch.exec(store.SQL(`UPDATE score_games SET version = CASE WHEN version + 1 = $3 THEN version + 1 END, finished = $4, summary = $5, sheet = $6
		WHERE campaign = $1 AND id = $2`, ch.caller.Campaign.ID, view.ID, view.Version, flag(view.Finished), string(summary), string(sheet)))
	return view, cmp.Or(summaryErr, sheetErr)
}

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

// editScoreGame stores what edit does to the latest version of a game, if it says that it changed anything.
func (c *Caller) editScoreGame(ctx context.Context, id string, edit func(*scoreGame) (changed bool, err error)) (*ScoreGame, error) {
	return write(ctx, c, func(ch *change) (*ScoreGame, error) {
		g, err := c.scoreGame(ctx, id)
		if err != nil {
			return nil, err
		}
		if changed, err := edit(g); err != nil {
			return nil, err
		} else if !changed {
			return g.view()
		}
		return ch.saveScoreGame(g)
	})
}

// ScoreGame returns one of the caller's games.
func (c *Caller) ScoreGame(ctx context.Context, id string) (*ScoreGame, error) {
	g, err := c.scoreGame(ctx, id)
	if err != nil {
		return nil, err
	}
	return g.view()
}

// ScoreGames lists a page of the caller's games that are finished, or of those under way.
func (c *Caller) ScoreGames(ctx context.Context, finished bool, w Window) (games []ScoreSummary, more bool, err error) {
	var text string
	query := w.query(`SELECT summary FROM score_games WHERE campaign = $4 AND keeper IN ($5, $6) AND finished = $7
		AND seq > $1 AND seq < $2 ORDER BY seq {order} LIMIT $3`, c.keepers(flag(finished))...)
	err = c.service.store.Each(ctx, query, []any{&text}, func() error {
		games = append(games, ScoreSummary{})
		return json.Unmarshal([]byte(text), &games[len(games)-1])
	})
	games, more = trim(w, games)
	return games, more, err
}

// EndScoreGame ends a game by hand, or takes that back.
func (c *Caller) EndScoreGame(ctx context.Context, id string, ended bool) (*ScoreGame, error) {
	return c.editScoreGame(ctx, id, func(g *scoreGame) (bool, error) {
		changed := g.summary.Ended != ended
		g.summary.Ended = ended
		return changed, nil
	})
}

// DeleteScoreGame deletes one of the caller's games for good.
func (c *Caller) DeleteScoreGame(ctx context.Context, id string) error {
	_, err := write(ctx, c, func(ch *change) (done struct{}, err error) {
		if _, err := c.scoreGame(ctx, id); err != nil {
			return done, err
		}
		ch.exec(store.SQL(`DELETE FROM score_games WHERE campaign = $1 AND id = $2`, c.Campaign.ID, id))
		ch.sweepScoreFiles()
		return done, nil
	})
	return err
}

// ExportScoreGame writes a game as CSV, and returns a name for the file.
func (c *Caller) ExportScoreGame(ctx context.Context, id string, w io.Writer) (name string, err error) {
	g, err := c.scoreGame(ctx, id)
	if err != nil {
		return "", err
	}
	return g.rules.ID + "-" + g.summary.Started.Format(time.DateOnly) + ".csv", g.rules.ExportCSV(w, &g.sheet)
}
