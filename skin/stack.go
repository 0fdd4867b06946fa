package skin

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"fabled.example/fabledc/diag"
)

// A Stack is a skin with its override layers, merged. Keep it for as long as the
// layers stay the same: resolving from it costs the same for any number of presets.
type Stack struct {
	skin    *Skin
	presets []*preset // as first declared, from the bundled layer up
	byName  map[string]*preset
	choices [2]*preset // for each mode; nil where there is no preset at all
	origins []string
	layers  [][]*definition
}

// A preset is every layer's definition of one name.
type preset struct {
	name   string
	defs   []*definition // from the lowest layer up
	theme  Mode          // that of the highest layer to give one, or else Any
	marker *definition   // the highest to write _default, or nil

	parents  []*preset  // what each of defs extends, or nil
	settings []*setting // by slot, with nil for an unset one
	values   [2]func() map[string]any
}

// Stack lays a team's and a site's presets over the skin. A File without Data is no layer.
//
// Refuse to save a layer if the list has errors. The Stack is usable even then: it leaves
// out what is at fault, so a stored layer outlives a slot or a parent that has since gone.
func (s *Skin) Stack(team, site File) (*Stack, diag.List) {
	var diags diag.List
	layers := [][]*definition{s.presets, nil, nil}
	for layer, file := range []File{Team: team, Site: site} {
		if file.Data == nil {
			continue
		}
		if r, content := open(file, Layer(layer), &diags); r != nil {
			layers[layer] = r.presets(s, r.sections(content))
		}
	}
	return s.merge(layers, &diags), diags.Sorted()
}

func (s *Skin) merge(layers [][]*definition, diags *diag.List) *Stack {
	k := &Stack{skin: s, layers: layers, byName: map[string]*preset{}}
	var defaults [2][]*preset // for each mode, its choice before each further layer, from the top down
	for top, defs := range layers {
		for _, def := range defs {
			k.add(def)
		}
		for m := range modes {
			k.choices[m] = cmp.Or(k.choose(layers[:top+1], m), k.choose(layers[:top+1], 1-m))
			if k.choices[m] != nil {
				defaults[m] = slices.Insert(defaults[m], 0, k.choices[m])
			}
		}
	}
	k.inherit(defaults, diags)
	origins := map[string]bool{}
	for _, p := range k.presets {
		for m, mode := range modes {
			p.values[m] = sync.OnceValue(func() map[string]any { return k.valuesOf(p, mode) })
			for set := range k.settingsOf(p, mode) {
				if set.asset.Kind == Link {
					origins[set.asset.Origin] = true
				}
			}
		}
	}
	k.origins = slices.Clip(slices.Sorted(maps.Keys(origins)))
	return k
}

func (k *Stack) add(def *definition) {
	p := k.byName[def.name]
	if p == nil {
		p = &preset{name: def.name, theme: Any}
		k.byName[def.name] = p
		k.presets = append(k.presets, p)
	}
	p.defs, p.parents = append(p.defs, def), append(p.parents, nil)
	p.theme = cmp.Or(def.theme, p.theme)
	if def.mark != nil {
		p.marker = def
	}
}

// choose returns the first eligible preset that is marked default, going by the
// highest layer's marks first; else the first eligible one; else nil.
func (k *Stack) choose(layers [][]*definition, m int) *preset {
	for _, defs := range slices.Backward(layers) {
		for _, def := range defs {
			if p := k.byName[def.name]; p.marker == def && def.mark[m] && p.suits(modes[m]) {
				return p
			}
		}
	}
	for _, p := range k.presets {
		if p.suits(modes[m]) {
			return p
		}
	}
	return nil
}

func (p *preset) suits(mode Mode) bool { return p.shownIn(mode) == mode }

// shownIn is the preset's own mode, or the one asked for if it suits both.
func (p *preset) shownIn(asked Mode) Mode {
	if p.theme != Any {
		return p.theme
	}
	return asked
}
