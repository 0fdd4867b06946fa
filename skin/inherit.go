package skin

import (
	"iter"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

// inherit finds each definition's parent, and then each preset's settings.
// Parents given by name are linked first, so that one given by mode can pass over a default that would make a loop.
func (k *Stack) inherit(defaults [2][]*preset, diags *diag.List) {
	for _, byMode := range []bool{false, true} {
		for layer := Bundled; layer <= Site; layer++ {
			for _, p := range k.presets {
				i := slices.IndexFunc(p.defs, func(def *definition) bool { return def.layer == layer })
				if i < 0 || p.defs[i].extends == "" || k.extendsMode(p, i) != byMode {
					continue
				}
				candidates := []*preset{k.byName[p.defs[i].extends]}
				if byMode {
					candidates = defaults[Mode(p.defs[i].extends).index()]
				}
				k.adopt(p, i, candidates, diags)
			}
		}
	}
	for _, p := range k.presets {
		k.flatten(p)
	}
}

func (k *Stack) extendsMode(p *preset, i int) bool {
	name := p.defs[i].extends
	named := k.byName[name]
	return isMode(name) && (named == nil || named == p && i == 0)
}

func isMode(name string) bool { return Mode(name) == Light || Mode(name) == Dark }

// adopt gives a definition the first of the candidates that does not descend from its preset.
// So a new default that extends its own mode extends the default that it replaces.
func (k *Stack) adopt(p *preset, i int, candidates []*preset, diags *diag.List) {
	def := p.defs[i]
	var loop []string
	for _, parent := range candidates {
		if parent == nil {
			break
		}
		if parent == p && i > 0 {
			return // its own lower layer, which it is laid over anyway
		}
		loop = parent.pathTo(p, map[*preset]bool{})
		if loop == nil {
			if !slices.Contains(p.parents[:i], parent) {
				p.parents[i] = parent
			}
			return
		}
	}
	if len(*diags) >= maxMistakes && diags.HasErrors() {
		return
	}
	if loop == nil {
		diags.Errorf(codeExtends, def.at("_extends"),
			"There is no preset %s for %s to extend.", quote(def.extends), quote(p.name)).
			Suggest(def.extends, k.names()).Advise("Name another preset, or light or dark for that mode's default.")
		return
	}
	slices.Reverse(loop)
	chain := prose.Cut(p.name+" -> "+strings.Join(loop, " -> "), longestChain)
	diags.Errorf(codeExtends, def.at("_extends"), "The preset %s extends itself: %s.", quote(p.name), chain).
		Advise("Take _extends out of one of them.")
}

// pathTo returns the names from an ancestor down to p, or nil if p does not descend from it.
func (p *preset) pathTo(ancestor *preset, seen map[*preset]bool) []string {
	if p == ancestor {
		return []string{p.name}
	}
	seen[p] = true
	for _, parent := range p.parents {
		if parent == nil || seen[parent] {
			continue
		}
		if path := parent.pathTo(ancestor, seen); path != nil {
			return append(path, p.name)
		}
	}
	return nil
}

// flatten lays each layer's definition, with what it inherits, over those below.
func (k *Stack) flatten(p *preset) {
	if p.settings != nil {
		return
	}
	p.settings = make([]*setting, len(k.skin.slots))
	for i, def := range p.defs {
		if parent := p.parents[i]; parent != nil {
			k.flatten(parent)
			for slot, set := range parent.settings {
				if set != nil {
					p.settings[slot] = set
				}
			}
		}
		for _, set := range def.settings {
			p.settings[set.slot] = set
		}
	}
}

// settingsOf yields a preset's settings in the schema's order. Where a team or
// site preset leaves a slot unset, it has that of the bundled choice for its mode.
func (k *Stack) settingsOf(p *preset, asked Mode) iter.Seq[*setting] {
	var bundled *preset
	if p.defs[len(p.defs)-1].layer != Bundled {
		bundled = k.skin.choices[p.shownIn(asked).index()]
	}
	return func(yield func(*setting) bool) {
		for slot, set := range p.settings {
			if set == nil && bundled != nil {
				set = bundled.settings[slot]
			}
			if set != nil && !yield(set) {
				return
			}
		}
	}
}

func (k *Stack) valuesOf(p *preset, asked Mode) map[string]any {
	values := map[string]any{}
	for set := range k.settingsOf(p, asked) {
		values[set.key] = set.value
	}
	return values
}

// names lists what may be asked for or extended.
func (k *Stack) names() []string {
	names := []string{string(Light), string(Dark)}
	for _, p := range k.presets {
		names = append(names, p.name)
	}
	return names
}
