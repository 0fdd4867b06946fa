package scoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/score"
)

// Start seats players at the definition with that id. An option may be given as text, as it was typed.
func (k Keeper) Start(ctx context.Context, definition string, players []string, options map[string]any) (*Game, error) {
	return k.commit(ctx, func(batch *store.Batch) (string, error) {
		f, err := k.findFile(ctx, definition)
		if f == nil {
			return "", cmp.Or[error](err, campaign.NotFound("score definition"))
		}
		sheet, err := seatPlayers(f.rules, players, options)
		if err != nil {
			return "", err
		}
		return k.add(ctx, batch, f, sheet)
	})
}

// PlayAgain starts the game that follows an earlier one, and makes it that one's Next. It takes the rules
// of the tile as it is now, or the earlier game's if the tile is gone. If another device has just started
// the very same game, it returns that one, so that both keep one sheet.
func (k Keeper) PlayAgain(ctx context.Context, game string, players []string, options map[string]any) (*Game, error) {
	return k.commit(ctx, func(batch *store.Batch) (string, error) {
		earlier, err := k.load(ctx, game)
		if err != nil {
			return "", err
		}
		f, err := k.findFile(ctx, earlier.rules.ID)
		if err != nil {
			return "", err
		}
		f = cmp.Or(f, &storedFile{tile: earlier.summary.Tile, rules: earlier.rules})
		sheet, err := seatPlayers(f.rules, players, options)
		if err != nil {
			return "", err
		}
		started, err := k.find(ctx, earlier.summary.Next)
		if err != nil {
			return "", err
		}
		if started != nil && started.beginsAs(f, sheet) {
			return started.summary.ID, nil
		}
		next, err := k.add(ctx, batch, f, sheet)
		if err != nil {
			return "", err
		}
		earlier.summary.Next = next
		return next, k.save(batch, earlier)
	})
}

// beginsAs reports whether a game has yet to be played, with those rules, players and options.
func (g *storedGame) beginsAs(f *storedFile, sheet *score.Game) bool {
	return len(g.sheet.Rounds) == 0 && !g.summary.Finished && g.summary.Tile.File == f.tile.File &&
		slices.Equal(g.sheet.Players, sheet.Players) && maps.Equal(g.sheet.Options, sheet.Options)
}

func (k Keeper) add(ctx context.Context, batch *store.Batch, f *storedFile, sheet *score.Game) (id string, err error) {
	count, lastSeq, err := k.rows.CountGames(ctx, k.from)
	if err != nil {
		return "", err
	}
	if count >= maxGames {
		return "", overLimit("One member may keep %d games. Delete one first.", maxGames)
	}
	if f.tile.Bundled {
		if err := k.keepFile(batch, f); err != nil {
			return "", err
		}
	}
	now := k.service.annex.Now().UTC().Truncate(time.Millisecond)
	summary := Summary{ID: k.service.annex.IDs(), Seq: lastSeq + 1, Tile: f.tile, Started: now}
	batch.Add(k.rows.AddGame(summary.ID, summary.Seq, f.tile.File))
	return summary.ID, k.save(batch, &storedGame{summary, f.rules, storedSheet{Game: *sheet}})
}

func seatPlayers(rules *score.Definition, players []string, options map[string]any) (*score.Game, error) {
	for seat, name := range players {
		if _, err := campaign.CheckName(name); err != nil {
			return nil, campaign.BadInput(fmt.Sprint("players.", seat), "Player %d: %v", seat+1, err)
		}
	}
	settings := score.Settings{}
	for _, id := range slices.Sorted(maps.Keys(options)) {
		value, err := rules.ParseOption(id, score.Text(options[id]))
		if err != nil {
			return nil, campaign.BadInput("options."+id, "%v", err)
		}
		settings[id] = value
	}
	sheet, err := rules.NewGame(players, settings)
	if low, ok := errors.AsType[*score.LowTarget](err); ok {
		return nil, campaign.BadInput("options."+low.Option, "%v", err)
	}
	if err != nil {
		return nil, campaign.BadInput("players", "%v", err)
	}
	return sheet, nil
}
