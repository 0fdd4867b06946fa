package server

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/server/internal/sheet"
	"fabled.example/fabledc/skin"
)

type (
	previewRequest struct {
		Presets jsontext.Value `json:"presets,omitempty" doc:"By default, the stored ones."`
		Mode    skin.Mode      `json:"mode,omitempty" enum:"light,dark"`
		Preset  string         `json:"preset,omitempty" doc:"By default, the mode's."`
		Element string         `json:"element,omitempty" doc:"The one to draw. By default, a new one that is not stored."`
	}
	// A preview is all that the Skin tab shows of a layer that may not be saved yet.
	preview struct {
		Faults   []display.Fault  `json:"faults"`
		Light    []listedPreset   `json:"light"`
		Dark     []listedPreset   `json:"dark"`
		Preset   string           `json:"preset"`
		Mode     skin.Mode        `json:"mode" enum:"light,dark"`
		Slots    []previewSlot    `json:"slots"`
		Origins  []string         `json:"origins"`
		Sheet    *sheet.Sheet     `json:"sheet,omitzero"`
		Contrast []sheet.Contrast `json:"contrast" doc:"The colours that are hard to read together."`
	}
	listedPreset struct {
		Name    string    `json:"name"`
		Theme   skin.Mode `json:"theme" enum:"light,dark,any"`
		Default bool      `json:"default"`
		Layers  []string  `json:"layers" enum:"bundled,team,site"`
	}
	previewSlot struct {
		Key         string    `json:"key"`
		Type        skin.Type `json:"type" enum:"color,image,audio,video,boolean,number,range,list"`
		Name        string    `json:"name"`
		Description string    `json:"description,omitempty"`
		Min         float64   `json:"min"`
		Max         float64   `json:"max"`
		Step        float64   `json:"step,omitzero"`
		Values      []string  `json:"values,omitempty"`
		Formats     []string  `json:"formats,omitempty"`
		MaxBytes    int       `json:"maxBytes,omitzero"`

		Value   any    `json:"value"`
		Address string `json:"address,omitempty" doc:"Of a file that this server has."`
		Layer   string `json:"layer,omitempty" enum:"bundled,team,site" doc:"Where the value was written."`
		Preset  string `json:"preset,omitempty"`
	}
)

func previewLayer(c *call, layer skin.Layer, in previewRequest) (*preview, error) {
	d, err := c.display.Draft(c.ctx, c.Caller, layer, in.Presets)
	if err != nil {
		return nil, err
	}
	look, _ := d.Resolve(in.Preset, in.Mode)
	p := &preview{Faults: d.Faults, Preset: look.Preset, Mode: look.Theme, Origins: look.Origins}
	var values []skin.Value
	for mode, list := range map[skin.Mode]*[]listedPreset{skin.Light: &p.Light, skin.Dark: &p.Dark} {
		for _, preset := range d.Stack.Presets(mode) {
			listed := listedPreset{Name: preset.Name, Theme: preset.Theme, Default: preset.Default}
			for _, each := range preset.Layers {
				listed.Layers = append(listed.Layers, each.String())
			}
			*list = append(*list, listed)
			if preset.Name == look.Preset && mode == look.Theme {
				values = preset.Values
			}
		}
	}
	for _, slot := range d.Slots {
		p.Slots = append(p.Slots, describeSlot(slot, values, d.Rulebook))
	}
	pen := c.glancePen(&d.Skin, look)
	pen.Clearance, pen.Explains = ledger.Owner, true
	pen.ID = func(ledger.ID) string { return "" } // its buttons are drawn, and do nothing
	view, err := previewed(c, d, in.Element)
	if view != nil {
		p.Sheet = pen.Draw(view)
	}
	p.Contrast = pen.PoorContrasts()
	return p, err
}

func describeSlot(slot skin.Slot, values []skin.Value, book *rulebook.Rulebook) previewSlot {
	described := previewSlot{
		Key: slot.Key, Type: slot.Type, Name: cmp.Or(slot.Name, rulebook.Humanize(slot.Key)), Description: slot.Description,
		Min: slot.Min, Max: slot.Max, Step: slot.Step, Values: slot.Values,
		Formats: slot.Type.Extensions(), MaxBytes: slot.Type.MaxBytes(),
	}
	i := slices.IndexFunc(values, func(v skin.Value) bool { return v.Slot == slot.Key })
	if i < 0 {
		return described
	}
	described.Value, described.Layer, described.Preset = values[i].Value, values[i].Layer.String(), values[i].Preset
	if slot.Type.IsAsset() {
		if asset, _ := skin.ParseAsset(values[i].Value.(string)); asset.Kind != skin.Link {
			described.Address = skinAddress(book)(asset)
		}
	}
	return described
}

// previewed returns the element to draw, or nil if there is none and the rulebook cannot make one unasked.
func previewed(c *call, d *display.Draft, element string) (view *runtime.View, err error) {
	if element == "" {
		return c.Sample(c.ctx, d.Rulebook)
	}
	shown, err := c.View(c.ctx, element)
	if err != nil || shown.Rulebook.Hash != d.Rulebook.Hash {
		return nil, err
	}
	return shown.Tree, nil
}
