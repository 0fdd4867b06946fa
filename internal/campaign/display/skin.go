package display

import (
	"context"
	"fmt"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// skinOverhead is how many times more memory a merged skin takes than its JSON.
const skinOverhead = 24

// A Skin is a rulebook's, with the stored layers over it.
type Skin struct {
	*skin.Stack
	Rulebook *rulebook.Rulebook // nil if the campaign has none

	revision int64 // the campaign's, when the layers were read
	weight   int
}

func layerFile(layer skin.Layer, presets string) skin.File {
	return skin.File{Name: layer.String(), Data: []byte(`{"presets":` + presets + `}`)}
}

// bundledSkin cannot fail, since loading the bundle has checked its skin.
func bundledSkin(book *rulebook.Rulebook) *skin.Skin {
	if book == nil || book.Skin == nil {
		return new(skin.Skin)
	}
	parsed, _ := skin.Parse(skin.File{Name: skin.Bundled.String(), Data: book.Skin})
	return parsed
}

// Skin returns the campaign's skin as it was when the caller entered, or later. It reads
// the store only after a change. What a layer holds that the rulebook has no place for is left out.
func (s *Service) Skin(ctx context.Context, c *campaign.Caller) (*Skin, error) {
	revision := c.Revision()
	key := fmt.Sprint(c.Campaign.ID, c.Campaign.Bundle, revision.Imported)
	if kept := s.skins.Get(key); kept != nil && kept.revision >= revision.Changes {
		return kept, nil
	}
	book, err := c.Rulebook(ctx)
	if err != nil {
		return nil, err
	} else if book == nil {
		stack, _ := bundledSkin(nil).Stack(skin.File{}, skin.File{})
		return &Skin{Stack: stack}, nil
	}
	merged, err := s.mergeSkin(ctx, book, c.Campaign.ID)
	if err != nil {
		return nil, err
	}
	merged.revision = revision.Changes
	s.skins.Put(key, &merged, merged.weight)
	return &merged, nil
}

// mergeSkin merges the same layers once, however many campaigns have them and streams ask together.
func (s *Service) mergeSkin(ctx context.Context, book *rulebook.Rulebook, id string) (Skin, error) {
	team, err := store.GetTeamLayer(ctx, s.annex.Store, book.ID, id)
	if err != nil {
		return Skin{}, err
	}
	site, err := store.GetLayer(ctx, s.annex.Store, id)
	if err != nil {
		return Skin{}, err
	}
	key := campaign.Hash(book.Hash + team.Presets + site.Presets)
	unlock, err := s.locks.Lock(ctx, "skin "+key)
	if err != nil {
		return Skin{}, err
	}
	defer unlock()
	merged := s.skins.Get(key)
	if merged == nil {
		stack, _ := bundledSkin(book).Stack(layerFile(skin.Team, team.Presets), layerFile(skin.Site, site.Presets))
		size := len(key) + len(book.Skin) + len(team.Presets) + len(site.Presets)
		merged = &Skin{Stack: stack, Rulebook: book, weight: skinOverhead * size}
		s.skins.Put(key, merged, merged.weight)
	}
	return *merged, nil
}
