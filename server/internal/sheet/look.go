package sheet

import (
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// properties turns the skin's documented slots into the custom properties that sheet.css reads.
// A slot of the right name and another type is left to the layouts.
func (p *Pen) properties() map[string]string {
	look := map[string]string{}
	for _, slot := range []string{"primary", "on_primary", "surface", "panel", "text", "muted", "border"} {
		if color := p.color(slot); color != "" {
			look["--"+strings.ReplaceAll(slot, "_", "-")] = color
		}
	}
	if ratio, ok := skin.Contrast("#fff", look["--primary"], p.Look.Theme); ok && look["--on-primary"] == "" {
		look["--on-primary"] = "#fff"
		if ratio < skin.MinContrast {
			look["--on-primary"] = "#000"
		}
	}
	if radius := p.length("radius"); radius != "" {
		look["--radius"] = radius
	}
	if font := p.Look.Values["font"]; font == "serif" || font == "sans" || font == "mono" {
		look["--heading"] = "var(--" + font.(string) + ")"
	}
	return look
}

func (p *Pen) nodeLook(layout *rulebook.Node) map[string]string {
	if layout.Color == "" && layout.Background == "" && layout.Size == "" {
		return nil
	}
	look := map[string]string{}
	if color := p.color(layout.Color); color != "" {
		for _, property := range []string{"color", "--muted", "--fill"} {
			look[property] = color
		}
	}
	if color := p.color(layout.Background); color != "" {
		look["background-color"] = color
	} else if address, _ := p.asset(layout.Background); address != "" {
		look["background-image"] = `url("` + address + `")`
	}
	if size := p.length(layout.Size); size != "" {
		look["--size"] = size
	}
	return look
}

func (p *Pen) media(n *Node, layout *rulebook.Node) bool {
	address, kind := p.asset(layout.Slot)
	n.Source, n.Style, n.Label = address, string(kind), layout.Alt
	return address != ""
}

func (p *Pen) slot(reference string) any {
	name, _ := rulebook.SkinSlot(reference)
	return p.Look.Values[name]
}

func (p *Pen) color(reference string) string {
	color, _ := p.slot(reference).(string)
	if (skin.Slot{Type: skin.Color}).Check(color, skin.Bundled) != nil {
		return ""
	}
	return color
}

func (p *Pen) length(reference string) string {
	if pixels, ok := p.slot(reference).(float64); ok && pixels >= 0 {
		return rulebook.Show(pixels) + "px"
	}
	return ""
}

func (p *Pen) asset(reference string) (address string, kind skin.Type) {
	value, ok := p.slot(reference).(string)
	if !ok {
		return "", ""
	}
	asset, err := skin.ParseAsset(value)
	switch {
	case err != nil:
		return "", ""
	case asset.Kind == skin.Link || asset.Kind == skin.Data:
		return value, skin.Type(asset.Format.Kind())
	}
	return p.Address(asset), skin.Type(asset.Format.Kind())
}
