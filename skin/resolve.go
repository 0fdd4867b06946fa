package skin

import (
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// maxInlineBytes is the length of the longest skin attribute that is read.
const maxInlineBytes = 64 << 10

// attributeName stands for a file's name in warnings about a skin attribute.
const attributeName = "skin attribute"

// A Resolved is the look of one mount. Its map and slice may be shared: do not change them.
type Resolved struct {
	Preset  string         `json:"preset"` // empty if no layer has a preset
	Theme   Mode           `json:"theme"`  // Light or Dark
	Values  map[string]any `json:"values"` // by slot; an unset one is absent
	Origins []string       `json:"origins"`
}

// Resolve picks the look for a mount. The attribute is empty, a preset's name, a mode
// or an inline JSON object; without one the visitor's preference decides.
// It never fails: what it cannot use, it drops with a warning.
//
// Origins are sorted, and are those of the links in every preset and in the inline object.
func (k *Stack) Resolve(attribute string, prefers Mode) (Resolved, diag.List) {
	mode := modes[prefers.index()]
	if attribute == "" {
		return k.resolved(nil, mode), nil
	}
	if p, mode, ok := k.find(attribute, mode); ok {
		return k.resolved(p, mode), nil
	}
	var warnings diag.List
	look := k.resolved(nil, mode)
	switch {
	case len(attribute) > maxInlineBytes:
		warnings.Warnf(source.CodeTooLarge, diag.Place{Path: attributeName},
			"The skin attribute is longer than the limit of %d KiB.", maxInlineBytes>>10).
			Advise("Store it as a preset, and give that preset's name.")
	case strings.HasPrefix(strings.TrimSpace(attribute), "{"):
		look = k.inline(attribute, mode, &warnings)
	default:
		k.warnUnknown(attribute, diag.Place{Path: attributeName}, &warnings)
	}
	for _, w := range warnings {
		w.Severity = diag.Warning
	}
	return look, warnings
}

// find tries a name as a preset's, then as a mode. A nil preset stands for the mode's choice.
func (k *Stack) find(name string, mode Mode) (*preset, Mode, bool) {
	if p := k.byName[name]; p != nil {
		return p, mode, true
	}
	if isMode(name) {
		return nil, Mode(name), true
	}
	return nil, mode, false
}

func (k *Stack) warnUnknown(name string, at diag.Place, warnings *diag.List) {
	warnings.Warnf(codeBadPreset, at, "There is no preset %s, so the mode's default is used.", quote(name)).
		Suggest(name, k.names())
}

func (k *Stack) resolved(p *preset, mode Mode) Resolved {
	if p == nil {
		p = k.choices[mode.index()]
	}
	if p == nil {
		return Resolved{Theme: mode, Values: map[string]any{}}
	}
	mode = p.shownIn(mode)
	return Resolved{Preset: p.name, Theme: mode, Values: p.values[mode.index()](), Origins: k.origins}
}

// inline lays an object over the preset that it extends, or else over its mode's choice.
func (k *Stack) inline(attribute string, mode Mode, warnings *diag.List) Resolved {
	r, keys := open(File{Name: attributeName, Data: []byte(attribute)}, Site, warnings)
	def := &definition{reader: r}
	def.read(k.skin, keys)
	if isMode(string(def.theme)) {
		mode = def.theme
	}
	p, mode, found := k.find(def.extends, mode)
	if !found && def.extends != "" {
		k.warnUnknown(def.extends, def.at("_extends"), warnings)
	}
	look := k.resolved(p, mode)
	look.Values = maps.Clone(look.Values)
	for _, set := range def.settings {
		look.Values[set.key] = set.value
		if i, listed := slices.BinarySearch(look.Origins, set.asset.Origin); set.asset.Kind == Link && !listed {
			look.Origins = slices.Insert(slices.Clip(look.Origins), i, set.asset.Origin)
		}
	}
	return look
}
