package campaign

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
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
func (c *Caller) placeOf(ctx context.Context, layer skin.Layer) (at layerPlace, err error) {
	switch {
	case layer == skin.Team && !c.Operator:
		return at, c.mustOperate()
	case layer != skin.Team && !c.isGM():
		return at, forbidden("Only the campaign's GMs may do this.")
	case c.Campaign.ID == "":
		at.book = c.service.Rulebook()
	default:
		at.book, err = c.Rulebook(ctx)
	}
	if err != nil {
		return at, err
	} else if at.book == nil {
		return at, Problemf(http.StatusNotFound, "not-found", "There is no rulebook here, and so no skin.")
	}
	at.campaign, at.scope = c.Campaign.ID, c.Campaign.ID
	if layer == skin.Team {
		at.scope = store.TeamScope(at.book.ID)
	}
	return at, nil
}

// Draft tries presets in place of a layer's, and saves nothing. With none, it takes the stored ones.
func (c *Caller) Draft(ctx context.Context, layer skin.Layer, presets jsontext.Value) (*Draft, error) {
	at, err := c.placeOf(ctx, layer)
	if err != nil {
		return nil, err
	}
	return c.service.draft(ctx, at, layer, presets)
}

func (s *Service) draft(ctx context.Context, at layerPlace, layer skin.Layer, presets jsontext.Value) (*Draft, error) {
	stored, err := store.GetTeamLayer(ctx, s.store, at.book.ID, at.campaign)
	if err != nil {
		return nil, err
	}
	var files [skin.Site + 1]skin.File
	if layer == skin.Site {
		files[skin.Team] = layerFile(skin.Team, stored.Presets)
		if stored, err = store.GetLayer(ctx, s.store, at.scope); err != nil {
			return nil, err
		}
	}
	if presets == nil {
		presets = jsontext.Value(stored.Presets)
	}
	presets = presets.Clone()
	if presets.Kind() != '{' || presets.Format() != nil {
		return nil, BadInput("presets", `The presets must be an object that holds each by its name, as in {"day": {"primary": "#2f6640"}}.`)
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
func (c *Caller) SaveLayer(ctx context.Context, layer skin.Layer, presets jsontext.Value, version *int64) (Layer, error) {
	at, err := c.placeOf(ctx, layer)
	if err != nil {
		return Layer{}, err
	} else if presets == nil {
		return Layer{}, BadInput("presets", `The presets are missing. To empty the layer, send {"presets": {}}.`)
	}
	if layer == skin.Team {
		c = c.outsideCampaign(ctx)
		defer c.service.store.Broadcast()
	}
	return write(ctx, c, func(ch *change) (Layer, error) {
		d, err := c.service.draft(ctx, at, layer, presets)
		if err != nil {
			return Layer{}, err
		}
		if version != nil && *version != d.Version {
			return Layer{}, Problemf(http.StatusConflict, "skin-changed", "Someone else has saved this layer since you read it. Read it again first.")
		}
		if err := refusal(d.Faults); err != nil {
			return Layer{}, err
		}
		if err := c.service.checkUploads(ctx, at.scope, d, layer); err != nil {
			return Layer{}, err
		}
		if d.base == store.ImportedScope(at.campaign) {
			ch.exec(store.CopyUploads(d.base, at.scope))
		}
		ch.exec(store.SaveLayer(at.scope, d.Version, string(d.Presets)))
		ch.exec(store.SweepUploads(at.scope, c.service.now()-uploadGrace.Milliseconds()))
		d.Version++
		if layer == skin.Team {
			notice, err := json.Marshal(&record{Format: recordFormat, Kind: KindNotice, Topic: topicSkin, Time: c.service.now()})
			ch.exec(store.NoticeToAll(string(notice))...)
			return d.Layer, err
		}
		ch.append(&record{Kind: KindNotice, Topic: topicSkin})
		ch.exec(store.NextRoster(c.Campaign.ID))
		return d.Layer, nil
	})
}

// outsideCampaign gives an operator no campaign, so that their commit locks none before the team layer.
func (c *Caller) outsideCampaign(ctx context.Context) *Caller {
	outside := &Caller{service: c.service, Operator: true, Key: c.Key, Request: c.Request}
	for _, token := range c.tokens {
		if found, _ := outside.enterAsOperator(ctx, token); found { // one that cannot be checked is not taken along
			outside.tokens = []string{token}
		}
	}
	return outside
}

// Sample makes an element of the draft's rulebook to try a skin on, and does not store it.
// It returns nil if none can be made from a preset or from the defaults.
func (c *Caller) Sample(ctx context.Context, d *Draft) (view *runtime.View, err error) {
	book, err := c.service.book(ctx, c.service.store, d.Rulebook.Hash)
	entry := d.Rulebook.Framework(d.Rulebook.Entry)
	if err != nil || entry == nil {
		return nil, err
	}
	creation := runtime.Creation{Dice: dice.Seeded(1)}
	if len(entry.Content) > 0 {
		creation.Preset = entry.Content[0].ID
	} else if _, named := entry.Inputs.Get("name"); named {
		creation.Parameters = map[string]any{"name": entry.Name}
	}
	err = c.runRules(ctx, func() error {
		if sample, _, err := book.Create(creation); err == nil {
			view = sample.View()
		}
		return nil
	})
	return view, err
}
