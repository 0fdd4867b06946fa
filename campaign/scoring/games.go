package scoring

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/score"
)

// A storedGame is a stored game, with the rules that it began with.
type storedGame struct {
	summary Summary
	rules   *score.Definition
	sheet   score.Game
}

// Start seats players at the definition with that id. An option may be given as text, as it was typed.
func (k Keeper) Start(ctx context.Context, definition string, players []string, options map[string]any) (*Game, error) {
	return campaign.Commit(ctx, k.caller, func(batch *store.Batch) (*Game, error) {
		f, err := k.findFile(ctx, definition)
		if err != nil {
			return nil, err
		}
		sheet, err := seatPlayers(f.rules, players, options)
		if err != nil {
			return nil, err
		}
		var kept, last int64
		query := store.SQL(`SELECT (SELECT COUNT(*) FROM score_games WHERE campaign = $1 AND keeper IN ($2, $3)),
			(SELECT COALESCE(MAX(seq), 0) FROM score_games WHERE campaign = $1)`, k.scope()...)
		if _, err := store.Get(ctx, k.service.annex.Store, query, &kept, &last); err != nil {
			return nil, err
		} else if kept >= MaxGames {
			return nil, overLimit("One member may keep %d games. Delete one first.", MaxGames)
		}
		if f.tile.Bundled {
			if err := k.keepFile(batch, f); err != nil {
				return nil, err
			}
		}
		g := &storedGame{rules: f.rules, sheet: *sheet}
		g.summary = Summary{ID: k.service.annex.IDs(), Seq: last + 1, Tile: f.tile, Started: k.service.annex.Now().UTC().Truncate(time.Millisecond)}
		// file may not be NULL, so this conflicts if the definition has just been swept away.
		batch.Add(store.SQL(`INSERT INTO score_games (campaign, id, seq, keeper, file, version, finished, summary, sheet)
			VALUES ($1, $2, $3, $4, (SELECT hash FROM score_files WHERE campaign = $1 AND hash = $5), 0, 0, '', '')`,
			k.caller.Campaign.ID, g.summary.ID, g.summary.Seq, k.caller.ID(), f.tile.File))
		return k.save(batch, g)
	})
}

func seatPlayers(rules *score.Definition, players []string, options map[string]any) (*score.Game, error) {
	for seat, name := range players {
		if _, err := campaign.CheckName(name); err != nil {
			return nil, campaign.BadInput(fmt.Sprint("players.", seat), "Player %d: %v", seat+1, err)
		}
	}
	settings := score.Settings{}
	for _, id := range slices.Sorted(maps.Keys(options)) {
		var err error
		if settings[id], err = rules.ParseOption(id, score.Text(options[id])); err != nil {
			return nil, campaign.BadInput("options."+id, "%v", err)
		}
	}
	sheet, err := rules.NewGame(players, settings)
	if err != nil {
		return nil, campaign.BadInput("players", "%v", err)
	}
	return sheet, nil
}

func (k Keeper) load(ctx context.Context, id string) (*storedGame, error) {
	var summary, sheet, rules string
	query := store.SQL(`SELECT g.summary, g.sheet, f.rules FROM score_games g JOIN score_files f ON f.campaign = g.campaign AND f.hash = g.file
		WHERE g.campaign = $1 AND g.keeper IN ($2, $3) AND g.id = $4`, k.scope(storable(id))...)
	if found, err := store.Get(ctx, k.service.annex.Store, query, &summary, &sheet, &rules); err != nil {
		return nil, err
	} else if !found {
		return nil, campaign.NotFound("game")
	}
	g := new(storedGame)
	return g, cmp.Or(json.Unmarshal([]byte(summary), &g.summary), json.Unmarshal([]byte(sheet), &g.sheet), json.Unmarshal([]byte(rules), &g.rules))
}

// save stores a game's next version. It conflicts if another writer has stored that one.
func (k Keeper) save(batch *store.Batch, g *storedGame) (*Game, error) {
	g.summary.Version++
	view, err := g.view()
	if err != nil {
		return nil, err
	}
	summary, summaryErr := json.Marshal(view.Summary)
	sheet, sheetErr := json.Marshal(g.sheet)
	if len(sheet) > MaxSheet {
		return nil, overLimit("The scores of one game may take %d MiB at most. Start another.", MaxSheet>>20)
	}
	batch.Add(store.SQL(`UPDATE score_games SET version = CASE WHEN version + 1 = $3 THEN version + 1 END, finished = $4, summary = $5, sheet = $6
		WHERE campaign = $1 AND id = $2`, k.caller.Campaign.ID, view.ID, view.Version, flag(view.Finished), string(summary), string(sheet)))
	return view, cmp.Or(summaryErr, sheetErr)
}

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

// edit stores what change does to the latest version of a game, if it says that it changed anything.
func (k Keeper) edit(ctx context.Context, id string, change func(*storedGame) (changed bool, err error)) (*Game, error) {
	return campaign.Commit(ctx, k.caller, func(batch *store.Batch) (*Game, error) {
		g, err := k.load(ctx, id)
		if err != nil {
			return nil, err
		}
		if changed, err := change(g); err != nil {
			return nil, err
		} else if !changed {
			return g.view()
		}
		return k.save(batch, g)
	})
}

// Game returns one of the caller's games.
func (k Keeper) Game(ctx context.Context, id string) (*Game, error) {
	g, err := k.load(ctx, id)
	if err != nil {
		return nil, err
	}
	return g.view()
}

// Games lists a page of the caller's games that are finished, or of those under way.
func (k Keeper) Games(ctx context.Context, finished bool, w campaign.Window) (games []Summary, more bool, err error) {
	var text string
	query := w.Query(`SELECT summary FROM score_games WHERE campaign = $4 AND keeper IN ($5, $6) AND finished = $7
		AND seq > $1 AND seq < $2 ORDER BY seq {order} LIMIT $3`, k.scope(flag(finished))...)
	err = k.service.annex.Store.Each(ctx, query, []any{&text}, func() error {
		games = append(games, Summary{})
		return json.Unmarshal([]byte(text), &games[len(games)-1])
	})
	games, more = campaign.Trim(w, games)
	return games, more, err
}

// End ends a game by hand, or takes that back.
func (k Keeper) End(ctx context.Context, id string, ended bool) (*Game, error) {
	return k.edit(ctx, id, func(g *storedGame) (bool, error) {
		changed := g.summary.Ended != ended
		g.summary.Ended = ended
		return changed, nil
	})
}

// Delete deletes one of the caller's games for good.
func (k Keeper) Delete(ctx context.Context, id string) error {
	_, err := campaign.Commit(ctx, k.caller, func(batch *store.Batch) (done struct{}, err error) {
		if _, err := k.load(ctx, id); err != nil {
			return done, err
		}
		batch.Add(store.SQL(`DELETE FROM score_games WHERE campaign = $1 AND id = $2`, k.caller.Campaign.ID, id))
		k.sweepFiles(batch)
		return done, nil
	})
	return err
}

// Export writes a game as CSV, and returns a name for the file.
func (k Keeper) Export(ctx context.Context, id string, w io.Writer) (name string, err error) {
	g, err := k.load(ctx, id)
	if err != nil {
		return "", err
	}
	return g.rules.ID + "-" + g.summary.Started.Format(time.DateOnly) + ".csv", g.rules.ExportCSV(w, &g.sheet)
}
