package skin

import "slices"

// A Preset is how one preset of a stack looks in one mode, and why.
type Preset struct {
	Name    string
	Theme   Mode    // Light, Dark or Any
	Default bool    // it is the mode's choice
	Layers  []Layer // those that define it, from the lowest
	Values  []Value // in the schema's order; an unset slot has none
}

// A Value is a slot's value, and where it was written.
type Value struct {
	Slot   string
	Value  any
	Layer  Layer
	Preset string // another preset's name if the value is inherited
}

// Presets lists the presets that suit a mode, as first declared from the bundled
// layer up. One for Any is listed under both modes.
func (k *Stack) Presets(mode Mode) []Preset {
	mode = modes[mode.index()]
	var list []Preset
	for _, p := range k.presets {
		if !p.suits(mode) {
			continue
		}
		view := Preset{Name: p.name, Theme: p.theme, Default: p == k.choices[mode.index()]}
		for _, def := range p.defs {
			view.Layers = append(view.Layers, def.layer)
		}
		for set := range k.settingsOf(p, mode) {
			view.Values = append(view.Values, Value{set.key, set.value, set.def.layer, set.def.name})
		}
		list = append(list, view)
	}
	return list
}

// Uploads lists, sorted, the [Asset.Name] of each upload that a layer names,
// even where a higher layer hides it. They are what must be stored with that layer.
func (k *Stack) Uploads(layer Layer) []string {
	var names []string
	for _, set := range assets(k.layers[layer], Upload) {
		names = append(names, set.asset.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
