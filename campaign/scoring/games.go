package scoring

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/score"
)

// A storedGame is a game with the rules that it began with.
type storedGame struct {
	summary Summary
	rules   *score.Definition
	sheet   storedSheet
}

// A storedSheet is what was entered. A round's id is the version of the game that first had it.
type storedSheet struct {
	score.Game
	RoundIDs []int64 `json:"roundIds"`
}

// find returns nil if the caller has no such game.
func (k Keeper) find(ctx context.Context, id string) (*storedGame, error) {
	row, found, err := k.rows.Game(ctx, k.from, storable(id))
	if !found || err != nil {
		return nil, err
	}
	g := new(storedGame)
	err = cmp.Or(decode(row.Summary, &g.summary), decode(row.Sheet, &g.sheet), decode(row.Rules, &g.rules))
	if err != nil {
		return nil, err
	}
	// Rounds that were stored without ids take their numbers, which are below every version to come.
	for n := len(g.sheet.RoundIDs); n < len(g.sheet.Rounds); n++ {
		g.sheet.RoundIDs = append(g.sheet.RoundIDs, int64(n+1))
	}
	return g, nil
}

func (k Keeper) load(ctx context.Context, id string) (*storedGame, error) {
	g, err := k.find(ctx, id)
	if g == nil {
		return nil, cmp.Or[error](err, campaign.NotFound("game"))
	}
	return g, nil
}

// save stores a game's next version. It conflicts if another writer has stored that one.
func (k Keeper) save(batch *store.Batch, g *storedGame) error {
	g.summary.Version++
	view, err := g.view()
	if err != nil {
		return err
	}
	summary, summaryErr := json.Marshal(view.Summary)
	sheet, sheetErr := json.Marshal(g.sheet)
	if len(sheet) > maxSheet {
		return overLimit("The scores of one game may take %d MiB at most. Start another.", maxSheet>>20)
	}
	batch.Add(k.rows.SaveGame(view.ID, view.Version, view.Finished, string(summary), string(sheet)))
	return cmp.Or(summaryErr, sheetErr)
}

// commit stores what attempt adds, and returns the game whose id it gives.
// Only that id is kept for a repeat of the request, which gets the game as it is by then.
func (k Keeper) commit(ctx context.Context, attempt func(*store.Batch) (id string, err error)) (*Game, error) {
	type answer struct {
		ID string `json:"id"`
	}
	made, err := campaign.Commit(ctx, k.caller, func(batch *store.Batch) (answer, error) {
		id, err := attempt(batch)
		return answer{id}, err
	})
	if err != nil {
		return nil, err
	}
	return k.Game(ctx, made.ID)
}

// edit stores what change does to the latest version of a game, if it says that it changed anything.
func (k Keeper) edit(ctx context.Context, id string, change func(*storedGame) (changed bool, err error)) (*Game, error) {
	return k.commit(ctx, func(batch *store.Batch) (string, error) {
		g, err := k.load(ctx, id)
		if err != nil {
			return id, err
		}
		changed, err := change(g)
		if !changed || err != nil {
			return id, err
		}
		return id, k.save(batch, g)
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
	rows, err := k.rows.Summaries(ctx, k.from, finished, w.Stored())
	games = make([]Summary, len(rows))
	for i, row := range rows {
		err = cmp.Or(err, decode(row, &games[i]))
	}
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
		batch.Add(k.rows.DeleteGame(id), k.rows.SweepFiles())
		return done, nil
	})
	return err
}

// Export writes a game as CSV for the spreadsheets of a language, and returns a name for the file.
func (k Keeper) Export(ctx context.Context, id, language string, w io.Writer) (name string, err error) {
	g, err := k.load(ctx, id)
	if err != nil {
		return "", err
	}
	name = g.rules.ID + "-" + g.summary.Started.Format(time.DateOnly) + ".csv"
	return name, g.rules.ExportCSVIn(w, &g.sheet.Game, language)
}
