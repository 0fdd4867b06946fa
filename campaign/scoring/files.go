package scoring

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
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
		ID: d.ID, File: fmt.Sprintf("%x", sha256.Sum256(data)), Name: d.Name,
		MinPlayers: d.MinPlayers, MaxPlayers: d.MaxPlayers,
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
	if len(rules) > maxRules {
		return overLimit("Without its pictures, a definition may hold %d KiB at most.", maxRules>>10)
	}
	batch.Add(k.rows.KeepFile(store.ScoreFile{Hash: f.tile.File, Rules: string(rules), Icon: f.icon, Banner: f.banner}))
	return nil
}

// bundledFiles reads the definitions of the campaign's bundle.
func (k Keeper) bundledFiles(ctx context.Context) ([]*storedFile, error) {
	book, err := k.caller.Rulebook(ctx)
	if err != nil || book == nil {
		return nil, err
	}
	files := make([]*storedFile, len(book.Scores))
	for i, data := range book.Scores {
		d := score.ParseBundled(data)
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
	f, found, err := k.rows.Pictures(ctx, k.from, storable(file))
	if err == nil && !found {
		var bundled []*storedFile
		bundled, err = k.bundledFiles(ctx)
		for _, each := range bundled {
			if each.tile.File == file {
				f.Icon, f.Banner = each.icon, each.banner
			}
		}
	}
	if err != nil {
		return score.Image{}, err
	}
	uri := map[string]string{"icon": f.Icon, "banner": f.Banner}[which]
	if uri == "" {
		return score.Image{}, campaign.NotFound("picture")
	}
	return score.DecodeImage(uri)
}
