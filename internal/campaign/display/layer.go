package display

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// A Layer is the presets that the operator (skin.Team) or a campaign's GMs (skin.Site) lay over a
// rulebook's skin. There is one team layer for each rulebook, whatever its version.
type Layer struct {
	Version int64          `json:"version" doc:"How many times it has been saved."`
	Presets jsontext.Value `json:"presets"`
	Faults  []Fault        `json:"faults" doc:"What is left out when the layer is used."`
}

// A Draft is a layer as it would be if it were saved, over the layers below it.
type Draft struct {
	Skin
	Layer
	Slots []skin.Slot

	base string // the scope of the stored layer that it replaces, if any
}

// A layerPlace is where a caller may edit a layer.
type layerPlace struct {
	book     *rulebook.Rulebook
	campaign string
	scope    string
}

// placeOf checks the caller's right. Outside a campaign, the rulebook is that of new campaigns.
func (s *Service) placeOf(ctx context.Context, c *campaign.Caller, layer skin.Layer) (at layerPlace, err error) {
	switch {
	case layer == skin.Team && !c.Operator:
		return at, c.MustOperate()
	case layer != skin.Team && (c.Member == nil || c.Member.Role != campaign.GM):
		return at, campaign.Problemf(http.StatusForbidden, "forbidden", "Only the campaign's GMs may do this.")
	case c.Campaign.ID == "":
		at.book = s.campaigns.Rulebook()
	default:
		at.book, err = c.Rulebook(ctx)
	}
	if err != nil {
		return at, err
	} else if at.book == nil {
		return at, campaign.Problemf(http.StatusNotFound, "not-found", "There is no rulebook here, and so no skin.")
	}
	at.campaign, at.scope = c.Campaign.ID, c.Campaign.ID
	if layer == skin.Team {
		at.scope = store.TeamScope(at.book.ID)
	}
	return at, nil
}

// Draft tries presets in place of a layer's, and saves nothing. With none, it takes the stored ones.
func (s *Service) Draft(ctx context.Context, c *campaign.Caller, layer skin.Layer, presets jsontext.Value) (*Draft, error) {
	at, err := s.placeOf(ctx, c, layer)
	if err != nil {
		return nil, err
	}
	return s.draft(ctx, at, layer, presets)
}

func (s *Service) draft(ctx context.Context, at layerPlace, layer skin.Layer, presets jsontext.Value) (*Draft, error) {
	stored, err := store.GetTeamLayer(ctx, s.annex.Store, at.book.ID, at.campaign)
	if err != nil {
		return nil, err
	}
	var files [skin.Site + 1]skin.File
	if layer == skin.Site {
		files[skin.Team] = layerFile(skin.Team, stored.Presets)
		if stored, err = store.GetLayer(ctx, s.annex.Store, at.scope); err != nil {
			return nil, err
		}
	}
	if presets == nil {
		presets = jsontext.Value(stored.Presets)
	}
	presets = presets.Clone()
	if presets.Kind() != '{' || presets.Format() != nil {
		return nil, campaign.BadInput("presets",
			`The presets must be an object that holds each by its name, as in {"day": {"primary": "#2f6640"}}.`)
	}
	bundled := bundledSkin(at.book)
	d := &Draft{Skin{Rulebook: at.book}, Layer{Version: stored.Version, Presets: presets}, bundled.Slots(), stored.Scope}
	_, known := tryLayer(bundled, files, layer, stored.Presets)
	stack, faults := tryLayer(bundled, files, layer, string(presets))
	d.Stack, d.Faults = stack, markOld(faults, known, layer)
	return d, nil
}

// SaveLayer replaces a layer, or refuses the presets and leaves it whole. If version is
// given, the layer must still be at it. A fault that the stored layer has already, as when an upgrade
// took a slot away, may stay: other campaigns can be on a rulebook that has the slot.
func (s *Service) SaveLayer(
	ctx context.Context, c *campaign.Caller, layer skin.Layer, presets jsontext.Value, version *int64,
) (Layer, error) {
	at, err := s.placeOf(ctx, c, layer)
	if err != nil {
		return Layer{}, err
	} else if presets == nil {
		return Layer{}, campaign.BadInput("presets", `The presets are missing. To empty the layer, send {"presets": {}}.`)
	}
	announce := campaign.Announce[Layer]
	if layer == skin.Team {
		announce = campaign.AnnounceToAll[Layer]
	}
	return announce(ctx, c, "skin", func(batch *store.Batch) (Layer, error) {
		d, err := s.draft(ctx, at, layer, presets)
		if err != nil {
			return Layer{}, err
		}
		if version != nil && *version != d.Version {
			return Layer{}, campaign.Problemf(http.StatusConflict, "skin-changed",
				"Someone else has saved this layer since you read it. Read it again first.")
		}
		if err := refusal(d.Faults); err != nil {
			return Layer{}, err
		}
		if err := s.checkUploads(ctx, at.scope, d, layer); err != nil {
			return Layer{}, err
		}
		if d.base == store.ImportedScope(at.campaign) {
			batch.Add(store.CopyUploads(d.base, at.scope))
		}
		batch.Add(store.SaveLayer(at.scope, d.Version, string(d.Presets)))
		batch.Add(store.SweepUploads(at.scope, s.annex.Now().Add(-uploadGrace).UnixMilli()))
		d.Version++
		return d.Layer, nil
	})
}
