// Package display is how a campaign's sheets are shown: its skin layers, their uploads, and share links.
// What a member or a link's holder may see of a sheet is for package campaign to say.
package display

import (
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/locks"
	"fabled.example/fabledc/internal/campaign/lru"
)

const (
	skinCacheBytes   = 64 << 20
	uploadCacheBytes = 64 << 20
)

// A Service serves the campaigns of one store. It is safe for concurrent use.
type Service struct {
	annex     campaign.Annex
	campaigns *campaign.Service

	skins   *lru.Cache[*Skin]
	uploads *lru.Cache[[]byte]
	locks   locks.Set
}

// New makes a Service, which lasts as long as the campaigns'.
func New(campaigns *campaign.Service) *Service {
	return &Service{
		annex:     campaigns.Annex(),
		campaigns: campaigns,
		skins:     lru.New[*Skin](skinCacheBytes),
		uploads:   lru.New[[]byte](uploadCacheBytes),
	}
}
