package campaign

import (
	"context"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/score"
)

// A ScoreTile is what a list shows of a score definition.
type ScoreTile struct {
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

// A scoreFile is a definition with its pictures set apart, so that play never reads them.
type scoreFile struct {
	tile         ScoreTile
	rules        *score.Definition
	icon, banner string
}

// newScoreFile takes the pictures out of a definition.
func newScoreFile(d *score.Definition) (*scoreFile, error) {
	data, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	f := &scoreFile{rules: d, icon: d.IconImage, banner: d.BannerImage}
	f.tile = ScoreTile{
		ID: d.ID, File: hash(string(data)), Name: d.Name, MinPlayers: d.MinPlayers, MaxPlayers: d.MaxPlayers,
		Colors: d.Colors, Icon: d.Icon, HasImage: f.icon != "", HasBanner: f.banner != "",
	}
	d.IconImage, d.BannerImage = "", ""
	return f, nil
}

func (ch *change) keepScoreFile(f *scoreFile) error {
	rules, err := json.Marshal(f.rules)
	if err != nil {
		return err
	}
	if len(rules) > MaxScoreRules {
		return overLimit("Without its pictures, a definition may hold %d KiB at most.", MaxScoreRules>>10)
	}
	ch.exec(store.SQL(`INSERT INTO score_files (campaign, hash, rules, icon, banner) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		ch.caller.Campaign.ID, f.tile.File, string(rules), f.icon, f.banner))
	return nil
}

// sweepScoreFiles deletes the files that no tile or game names once the earlier statements have run.
func (ch *change) sweepScoreFiles() {
	ch.exec(store.SQL(`DELETE FROM score_files WHERE campaign = $1
		AND NOT EXISTS (SELECT 1 FROM score_tiles t WHERE t.campaign = $1 AND t.file = score_files.hash)
		AND NOT EXISTS (SELECT 1 FROM score_games g WHERE g.campaign = $1 AND g.file = score_files.hash)`, ch.caller.Campaign.ID))
}

// bundledScores reads the definitions of the campaign's bundle.
func (c *Caller) bundledScores(ctx context.Context) ([]*scoreFile, error) {
	book, err := c.Rulebook(ctx)
	if err != nil || book == nil {
		return nil, err
	}
	files := make([]*scoreFile, len(book.Scores))
	for i, data := range book.Scores {
		d, _ := score.Parse("", data) // its warnings were the build's to show
		if d == nil {
			return nil, BadInput("", "The bundle holds a score definition that cannot be played. Build it again.")
		}
		if files[i], err = newScoreFile(d); err != nil {
			return nil, err
		}
		files[i].tile.Bundled = true
	}
	return files, nil
}

// ScorePicture returns the "icon" or the "banner" of a file that one of the caller's tiles or games names.
func (c *Caller) ScorePicture(ctx context.Context, file, which string) (score.Image, error) {
	var f scoreFile
	query := store.SQL(`SELECT icon, banner FROM score_files WHERE campaign = $1 AND hash = $4 AND (
		EXISTS (SELECT 1 FROM score_tiles WHERE campaign = $1 AND file = $4 AND keeper IN ($2, $3)) OR
		EXISTS (SELECT 1 FROM score_games WHERE campaign = $1 AND file = $4 AND keeper IN ($2, $3)))`, c.keepers(storable(file))...)
	found, err := store.Get(ctx, c.service.store, query, &f.icon, &f.banner)
	if err == nil && !found {
		var bundled []*scoreFile
		bundled, err = c.bundledScores(ctx)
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
		return score.Image{}, notFound("picture")
	}
	return score.DecodeImage(uri)
}
