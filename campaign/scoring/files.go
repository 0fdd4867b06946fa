package scoring

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/score"
)

// A Tile is what a list shows of a score definition.
type Tile struct {
	ID         string       `json:"id"`
	File       string       `json:"file" doc:"The hash of this version of the definition, by which its pictures are fetched."`
	Name       string       `json:"name"`
	MinPlayers int          `json:"minPlayers"`
	MaxPlayers int          `json:"maxPlayers"`
	Colors     score.Colors `json:"colors"`
	Icon       string       `json:"icon,omitempty" doc:"The name of a Lucide icon."`
	HasImage   bool         `json:"hasIconImage,omitzero"`
	HasBanner  bool         `json:"hasBannerImage,omitzero"`
	Bundled    bool         `json:"bundled,omitzero" doc:"It comes with the campaign's bundle, and cannot be removed."`
}

// A storedFile is a definition with its pictures set apart, so that play never reads them.
type storedFile struct {
	tile         Tile
	rules        *score.Definition
	icon, banner string
}

// newFile takes the pictures out of a definition.
func newFile(d *score.Definition) (*storedFile, error) {
	data, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	f := &storedFile{rules: d, icon: d.IconImage, banner: d.BannerImage}
	f.tile = Tile{
		ID: d.ID, File: fmt.Sprintf("%x", sha256.Sum256(data)), Name: d.Name, MinPlayers: d.MinPlayers, MaxPlayers: d.MaxPlayers,
		Colors: d.Colors, Icon: d.Icon, HasImage: f.icon != "", HasBanner: f.banner != "",
	}
	d.IconImage, d.BannerImage = "", ""
	return f, nil
}

func (k Keeper) keepFile(batch *store.Batch, f *storedFile) error {
	rules, err := json.Marshal(f.rules)
	if err != nil {
		return err
	}
	if len(rules) > MaxRules {
		return overLimit("Without its pictures, a definition may hold %d KiB at most.", MaxRules>>10)
	}
	batch.Add(store.SQL(`INSERT INTO score_files (campaign, hash, rules, icon, banner) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		k.caller.Campaign.ID, f.tile.File, string(rules), f.icon, f.banner))
	return nil
}

// sweepFiles deletes the files that no tile or game names once the earlier statements have run.
func (k Keeper) sweepFiles(batch *store.Batch) {
	batch.Add(store.SQL(`DELETE FROM score_files WHERE campaign = $1
		AND NOT EXISTS (SELECT 1 FROM score_tiles t WHERE t.campaign = $1 AND t.file = score_files.hash)
		AND NOT EXISTS (SELECT 1 FROM score_games g WHERE g.campaign = $1 AND g.file = score_files.hash)`, k.caller.Campaign.ID))
}

// bundledFiles reads the definitions of the campaign's bundle.
func (k Keeper) bundledFiles(ctx context.Context) ([]*storedFile, error) {
	book, err := k.caller.Rulebook(ctx)
	if err != nil || book == nil {
		return nil, err
	}
	files := make([]*storedFile, len(book.Scores))
	for i, data := range book.Scores {
		d, _ := score.Parse("", data) // its warnings were the build's to show
		if d == nil {
			return nil, campaign.BadInput("", "The bundle holds a score definition that cannot be played. Build it again.")
		}
		if files[i], err = newFile(d); err != nil {
			return nil, err
		}
		files[i].tile.Bundled = true
	}
	return files, nil
}

// Picture returns the "icon" or the "banner" of a file that one of the caller's tiles or games names.
func (k Keeper) Picture(ctx context.Context, file, which string) (score.Image, error) {
	var f storedFile
	query := store.SQL(`SELECT icon, banner FROM score_files WHERE campaign = $1 AND hash = $4 AND (
		EXISTS (SELECT 1 FROM score_tiles WHERE campaign = $1 AND file = $4 AND keeper IN ($2, $3)) OR
		EXISTS (SELECT 1 FROM score_games WHERE campaign = $1 AND file = $4 AND keeper IN ($2, $3)))`, k.scope(storable(file))...)
	found, err := store.Get(ctx, k.service.annex.Store, query, &f.icon, &f.banner)
	if err == nil && !found {
		var bundled []*storedFile
		bundled, err = k.bundledFiles(ctx)
		for _, each := range bundled {
			if each.tile.File == file {
				f = *each
			}
		}
	}
	if err != nil {
		return score.Image{}, err
	}
	uri := map[string]string{"icon": f.icon, "banner": f.banner}[which]
	if uri == "" {
		return score.Image{}, campaign.NotFound("picture")
	}
	return score.DecodeImage(uri)
}
