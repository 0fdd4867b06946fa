package scoring

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/score"
)

// Tiles lists the caller's own definitions and the bundle's, by name. Of two with one id, it gives the caller's.
func (k Keeper) Tiles(ctx context.Context) ([]Tile, error) {
	own, err := k.rows.Tiles(ctx, k.from)
	if err != nil {
		return nil, err
	}
	bundled, err := k.bundledFiles(ctx)
	if err != nil {
		return nil, err
	}
	byID := map[string]Tile{}
	for _, f := range bundled {
		byID[f.tile.ID] = f.tile
	}
	for _, text := range slices.Backward(own) {
		var tile Tile
		if err := decode(text, &tile); err != nil {
			return nil, err
		}
		byID[tile.ID] = tile
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b Tile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	}), nil
}

// Rules are a definition as it is played, with its tile.
type Rules struct {
	Tile  Tile              `json:"tile"`
	Rules *score.Definition `json:"definition" doc:"Without its pictures."`
}

// Definition returns the one that Tiles lists under an id.
func (k Keeper) Definition(ctx context.Context, id string) (Rules, error) {
	f, err := k.findFile(ctx, id)
	if f == nil {
		return Rules{}, cmp.Or[error](err, campaign.NotFound("score definition"))
	}
	return Rules{f.tile, f.rules}, nil
}

// findFile returns nil if no tile has the id. It leaves out the pictures of a definition that is stored already.
func (k Keeper) findFile(ctx context.Context, id string) (*storedFile, error) {
	row, found, err := k.rows.Tile(ctx, k.from, storable(id))
	if err != nil {
		return nil, err
	}
	if found {
		f := new(storedFile)
		if err := cmp.Or(decode(row.Tile, &f.tile), decode(row.Rules, &f.rules)); err != nil {
			return nil, err
		}
		return f, nil
	}
	bundled, err := k.bundledFiles(ctx)
	for _, f := range bundled {
		if f.tile.ID == id {
			return f, nil
		}
	}
	return nil, err
}

// An Import tells of a definition that was imported.
type Import struct {
	Tile     Tile      `json:"tile"`
	Updated  bool      `json:"updated" doc:"It took the place of one with the same id."`
	Warnings diag.List `json:"warnings"`
}

// A BadDefinition is a file that was not imported, with all its mistakes.
type BadDefinition struct{ Diagnostics diag.List }

func (*BadDefinition) Error() string {
	return "The definition has mistakes, and nothing was changed."
}

// Import adds a definition to the caller's own, in place of any with the same id.
// Games keep the definition that they began with. A file with mistakes gives a *BadDefinition.
func (k Keeper) Import(ctx context.Context, file []byte) (Import, error) {
	// Parsing may take many times a file's size in memory, so one is parsed at a time.
	select {
	case k.service.parsing <- struct{}{}:
	case <-ctx.Done():
		return Import{}, ctx.Err()
	}
	d, diags := score.Parse("definition.json", file)
	<-k.service.parsing
	if d == nil {
		return Import{}, &BadDefinition{diags}
	} else if len(d.ID) > maxID {
		return Import{}, overLimit("The id is longer than the limit of %d characters.", maxID)
	}
	f, err := newFile(d)
	if err != nil {
		return Import{}, err
	}
	tile, err := json.Marshal(f.tile)
	if err != nil {
		return Import{}, err
	}
	return campaign.Commit(ctx, k.caller, func(batch *store.Batch) (Import, error) {
		count, updated, err := k.rows.CountTiles(ctx, k.from, d.ID)
		if err != nil {
			return Import{}, err
		} else if !updated && count >= maxTiles {
			return Import{}, overLimit("One member may have %d definitions. Remove one first.", maxTiles)
		}
		if err := k.keepFile(batch, f); err != nil {
			return Import{}, err
		}
		batch.Add(k.rows.PutTile(d.ID, f.tile.File, string(tile))...)
		batch.Add(k.rows.SweepFiles())
		return Import{f.tile, updated, diags}, nil
	})
}

// Remove removes one of the caller's own definitions. Its games stay.
func (k Keeper) Remove(ctx context.Context, id string) error {
	_, err := campaign.Commit(ctx, k.caller, func(batch *store.Batch) (done struct{}, err error) {
		if _, has, err := k.rows.CountTiles(ctx, k.from, storable(id)); !has {
			return done, cmp.Or[error](err, campaign.NotFound("definition of your own"))
		}
		batch.Add(k.rows.DeleteTile(id), k.rows.SweepFiles())
		return done, nil
	})
	return err
}
