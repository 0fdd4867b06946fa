package campaign

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/dice"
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
}

// A layerPlace is where a caller may edit a layer.
type layerPlace struct {
	book  *rulebook.Rulebook
	scope string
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
	if err == nil && at.book == nil {
		err = Problemf(http.StatusNotFound, "not-found", "There is no rulebook here, and so no skin.")
	}
	if at.scope = c.Campaign.ID; err == nil && layer == skin.Team {
		at.scope = teamPrefix + at.book.ID
	}
	return at, err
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
	stored, err := s.storedLayer(ctx, at.scope)
	if err != nil {
		return nil, err
	}
	var files [skin.Site + 1]skin.File
	if layer == skin.Site {
		team, err := s.storedLayer(ctx, teamPrefix+at.book.ID)
		if err != nil {
			return nil, err
		}
		files[skin.Team] = team.file(skin.Team)
	}
	if presets == nil {
		presets = jsontext.Value(stored.presets)
	}
	if presets = presets.Clone(); presets.Kind() != '{' || presets.Format() != nil {
		return nil, BadInput("presets", `The presets must be an object that holds each by its name, as in {"day": {"primary": "#2f6640"}}.`)
	}
	bundled := bundledSkin(at.book)
	d := &Draft{Skin{Rulebook: at.book}, Layer{Version: stored.version, Presets: presets}, bundled.Slots()}
	_, known := tryLayer(bundled, files, layer, stored.presets)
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
		ch.exec(store.SQL(`INSERT INTO skins (scope, version, presets) VALUES ($1, 1, $3) ON CONFLICT (scope)
			DO UPDATE SET presets = $3, version = CASE WHEN skins.version = $2 THEN skins.version + 1 END`, at.scope, d.Version, string(d.Presets)),
			c.service.sweepUploads(at.scope))
		if d.Version++; layer == skin.Team {
			notices, err := c.service.teamNotices("")
			ch.exec(notices...)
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

// teamNotices tell every campaign but one that a team layer has changed.
func (s *Service) teamNotices(except string) ([]store.Statement, error) {
	body, err := json.Marshal(&record{Format: recordFormat, Kind: KindNotice, Topic: topicSkin, Time: s.now()})
	return []store.Statement{
		store.SQL(`UPDATE campaigns SET seq = seq + 1, roster = roster + 1 WHERE id <> $1`, except),
		store.SQL(`INSERT INTO entries (campaign, seq, kind, body) SELECT id, seq, 'notice', $2 FROM campaigns WHERE id <> $1 AND seq > 0`, except, string(body)),
	}, err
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
	err = c.service.runRules(ctx, c.Campaign.ID, func() error {
		if sample, _, err := book.Create(creation); err == nil {
			view = sample.View()
		}
		return nil
	})
	return view, err
}
