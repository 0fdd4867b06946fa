package skin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
)

const maxNameLength = 200 // code points

// A definition is a preset as one layer wrote it, less what was refused.
type definition struct {
	*reader
	name     string
	path     []any
	theme    Mode     // or empty
	mark     *[2]bool // the modes that _default claims; nil if it is not written
	extends  string
	settings []*setting
}

// A setting is one slot's value in one definition.
type setting struct {
	def   *definition
	slot  int // its place in the schema
	key   string
	value any
	asset Asset
}

// assets lists the settings of some definitions that name an asset of one kind.
func assets(defs []*definition, kind AssetKind) (found []*setting) {
	for _, def := range defs {
		for _, set := range def.settings {
			if set.asset.Kind == kind {
				found = append(found, set)
			}
		}
	}
	return found
}

func (d *definition) at(key string) diag.Place { return d.reader.at(d.pathTo(key)...) }

func (d *definition) pathTo(key string) []any { return append(slices.Clip(d.path), key) }

func (r *reader) presets(s *Skin, content ordered.Map[any]) []*definition {
	var defs []*definition
	for name, value := range r.section(content, "presets", maxPresets).All() {
		def := &definition{reader: r, name: name, path: []any{"presets", name}}
		isTooLong := utf8.RuneCountInString(name) > maxNameLength
		if strings.TrimSpace(name) == "" || isTooLong || strings.ContainsFunc(name, diag.IsControl) {
			r.keyError(codeBadPreset, def.path, "%s cannot be the name of a preset.", quote(name)).
				Advise("Give it a name of up to %d characters, on one line.", maxNameLength)
			continue
		}
		def.read(s, r.object(value, def.path...))
		defs = append(defs, def)
	}
	return defs
}

func (d *definition) read(s *Skin, keys ordered.Map[any]) {
	for key, value := range keys.All() {
		switch key {
		case "_theme":
			d.readTheme(value)
		case "_default":
			d.readMark(value)
		case "_extends":
			d.extends, _ = value.(string)
			if d.extends == "" {
				d.valueError(codeExtends, d.pathTo(key), "_extends names one preset, or light or dark, in double quotes.")
			}
		default:
			d.set(s, key, value)
		}
	}
}

func (d *definition) readTheme(value any) {
	word, _ := value.(string)
	if mode := Mode(word); mode == Light || mode == Dark || mode == Any {
		d.theme = mode
		return
	}
	d.valueError(codeBadPreset, d.pathTo("_theme"), `_theme is "light", "dark" or "any", not %s.`, quote(value))
}

func (d *definition) readMark(value any) {
	switch value {
	case true, false, "light", "dark":
		d.mark = &[2]bool{value == true || value == "light", value == true || value == "dark"}
	default:
		d.valueError(codeBadPreset, d.pathTo("_default"), `_default is true, false, "light" or "dark", not %s.`, quote(value))
	}
}

func (d *definition) set(s *Skin, key string, value any) {
	i, declared := s.index[key]
	if !declared {
		if !d.slotsUnknown && d.mistakes < maxMistakes {
			advice := "The slots are those that the bundled skin declares."
			if d.layer == Bundled {
				advice = `Declare it under "schema", or take it out.`
			}
			d.keyError(CodeUnknownSlot, d.pathTo(key), "The skin has no slot %s.", quote(key)).
				Suggest(key, append(s.SlotNames(), "_theme", "_default", "_extends")).Hint = advice
		}
		return
	}
	if d.doc.Faulty(slices.Concat(d.root, d.pathTo(key))...) {
		return
	}
	asset, err := s.slots[i].accept(value, d.layer)
	if err != nil {
		text, _ := value.(string)
		d.valueError(codeBadValue, d.pathTo(key), "The slot %s cannot be %s: %v.", quote(key), quote(value), err).
			Suggest(text, s.slots[i].Values)
	} else if s.slots[i].Type != "" {
		d.settings = append(d.settings, &setting{def: d, slot: i, key: key, value: value, asset: asset})
	}
}
