package campaign

import (
	"context"
	"fmt"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// topicSkin is the Topic of the event that follows a saved skin layer.
const topicSkin = "skin"

const (
	skinCacheBytes = 64 << 20
	skinOverhead   = 24 // how many times more memory a merged skin takes than its JSON
)

// A Skin is a rulebook's, with the stored layers over it.
type Skin struct {
	*skin.Stack
	Rulebook *rulebook.Rulebook // nil if the campaign has none

	revision int64 // of the campaign's roster, when the layers were read
	weight   int
}

// layerKey is the same for all layers that were never saved, so their campaigns share one merged skin.
func layerKey(l store.Layer) string { return fmt.Sprint(l.Scope, "@", l.Version) }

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
func (c *Caller) Skin(ctx context.Context) (*Skin, error) {
	s, key := c.service, c.Campaign.ID+c.Campaign.Bundle
	if kept := s.skins.get(key); kept != nil && kept.revision >= c.roster.revision {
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
	merged.revision = c.roster.revision
	s.skins.put(key, &merged, merged.weight)
	return &merged, nil
}

// mergeSkin merges each version of the layers once, however many streams ask together.
func (s *Service) mergeSkin(ctx context.Context, book *rulebook.Rulebook, campaign string) (Skin, error) {
	team, err := store.GetTeamLayer(ctx, s.store, book.ID, campaign)
	if err != nil {
		return Skin{}, err
	}
	site, err := store.GetLayer(ctx, s.store, campaign)
	if err != nil {
		return Skin{}, err
	}
	key := book.Hash + " " + layerKey(team) + " " + layerKey(site)
	unlock, err := s.locks.lock(ctx, "skin "+key)
	if err != nil {
		return Skin{}, err
	}
	defer unlock()
	merged := s.skins.get(key)
	if merged == nil {
		stack, _ := bundledSkin(book).Stack(layerFile(skin.Team, team.Presets), layerFile(skin.Site, site.Presets))
		size := len(key) + len(book.Skin) + len(team.Presets) + len(site.Presets)
		merged = &Skin{Stack: stack, Rulebook: book, weight: skinOverhead * size}
		s.skins.put(key, merged, merged.weight)
	}
	return *merged, nil
}
