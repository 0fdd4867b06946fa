package scoring

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/score"
)

// Tiles lists the caller's own definitions and the bundle's, by name. Of two with one id, it gives the caller's.
func (k Keeper) Tiles(ctx context.Context) ([]Tile, error) {
	var tiles []Tile
	listed := map[string]bool{}
	add := func(tile Tile) {
		if !listed[tile.ID] {
			listed[tile.ID], tiles = true, append(tiles, tile)
		}
	}
	var text string
	query := store.SQL(`SELECT tile FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3) ORDER BY keeper`, k.scope()...)
	err := k.service.annex.Store.Each(ctx, query, []any{&text}, func() error {
		var tile Tile
		err := json.Unmarshal([]byte(text), &tile)
		add(tile)
		return err
	})
	if err != nil {
		return nil, err
	}
	bundled, err := k.bundledFiles(ctx)
	for _, f := range bundled {
		add(f.tile)
	}
	slices.SortFunc(tiles, func(a, b Tile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return tiles, err
}

// Rules are a definition as it is played, with its tile.
type Rules struct {
	Tile  Tile              `json:"tile"`
	Rules *score.Definition `json:"definition" doc:"Without its pictures."`
}

// Definition returns the one that Tiles lists under an id.
func (k Keeper) Definition(ctx context.Context, id string) (Rules, error) {
	f, err := k.findFile(ctx, id)
	if err != nil {
		return Rules{}, err
	}
	return Rules{f.tile, f.rules}, nil
}

// findFile leaves out the pictures of a definition that is stored already.
func (k Keeper) findFile(ctx context.Context, id string) (*storedFile, error) {
	var tile, rules string
	query := store.SQL(`SELECT t.tile, f.rules FROM score_tiles t JOIN score_files f ON f.campaign = t.campaign AND f.hash = t.file
		WHERE t.campaign = $1 AND t.keeper IN ($2, $3) AND t.id = $4 ORDER BY t.keeper LIMIT 1`, k.scope(storable(id))...)
	if found, err := store.Get(ctx, k.service.annex.Store, query, &tile, &rules); err != nil {
		return nil, err
	} else if found {
		f := new(storedFile)
		return f, cmp.Or(json.Unmarshal([]byte(tile), &f.tile), json.Unmarshal([]byte(rules), &f.rules))
	}
	bundled, err := k.bundledFiles(ctx)
	for _, f := range bundled {
		if f.tile.ID == id {
			return f, nil
		}
	}
	return nil, cmp.Or[error](err, campaign.NotFound("score definition"))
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
	} else if len(d.ID) > MaxID {
		return Import{}, overLimit("The id is longer than the limit of %d characters.", MaxID)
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
		all, same, err := k.countTiles(ctx, d.ID)
		if err != nil {
			return Import{}, err
		} else if same == 0 && all >= MaxTiles {
			return Import{}, overLimit("One member may have %d definitions. Remove one first.", MaxTiles)
		}
		if err := k.keepFile(batch, f); err != nil {
			return Import{}, err
		}
		batch.Add(k.dropTile(d.ID), store.SQL(`INSERT INTO score_tiles (campaign, keeper, id, file, tile) VALUES ($1, $2, $3, $4, $5)`,
			k.caller.Campaign.ID, k.caller.ID(), d.ID, f.tile.File, string(tile)))
		k.sweepFiles(batch)
		return Import{f.tile, same > 0, diags}, nil
	})
}

// Remove removes one of the caller's own definitions. Its games stay.
func (k Keeper) Remove(ctx context.Context, id string) error {
	_, err := campaign.Commit(ctx, k.caller, func(batch *store.Batch) (done struct{}, err error) {
		if _, same, err := k.countTiles(ctx, id); err != nil {
			return done, err
		} else if same == 0 {
			return done, campaign.NotFound("definition of your own")
		}
		batch.Add(k.dropTile(id))
		k.sweepFiles(batch)
		return done, nil
	})
	return err
}

func (k Keeper) countTiles(ctx context.Context, id string) (all, withID int, err error) {
	query := store.SQL(`SELECT COUNT(*), COUNT(CASE WHEN id = $4 THEN 1 END) FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3)`,
		k.scope(storable(id))...)
	_, err = store.Get(ctx, k.service.annex.Store, query, &all, &withID)
	return all, withID, err
}

func (k Keeper) dropTile(id string) store.Statement {
	return store.SQL(`DELETE FROM score_tiles WHERE campaign = $1 AND keeper IN ($2, $3) AND id = $4`, k.scope(id)...)
}

// OperatorsCampaigns lists where the operator keeps score: in each
// campaign that has no bundle, and in any other that holds their tiles or games.
func (s *Service) OperatorsCampaigns(ctx context.Context) ([]campaign.Campaign, error) {
	var all []campaign.Campaign
	var each campaign.Campaign
	query := store.SQL(`SELECT id, name, bundle FROM campaigns c WHERE bundle = ''
		OR EXISTS (SELECT 1 FROM score_tiles WHERE campaign = c.id AND keeper = 'operator')
		OR EXISTS (SELECT 1 FROM score_games WHERE campaign = c.id AND keeper = 'operator') ORDER BY made, id`)
	err := s.annex.Store.Each(ctx, query, []any{&each.ID, &each.Name, &each.Bundle}, func() error {
		all = append(all, each)
		return nil
	})
	return all, err
}
